package dev.samovar.plugins.text;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.DocumentOptions;
import dev.samovar.library.files.DocumentStep;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.TextEncoding;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@Step(id = "LoadFileInput", summary = "Reads each file whole into a field.")
public record LoadFileInput(
        @Setting(".") DocumentOptions options,

        @Setting(value = "encoding", expand = Expand.VARIABLES)
        String encoding,

        @Setting("IsIgnoreMissingPath") boolean skipsMissingFiles,
        @Setting("fields/field") List<LoadedField> fields)
        implements DocumentStep {

    enum Part {
        @Codes(value = "content", fallback = true)
        CONTENT,
        SIZE
    }

    record LoadedField(
            @Setting(".") InputField value,
            @Setting("element_type") Part part) {}

    @Override
    public List<InputField> valueFields() {
        return fields.stream()
                .map(field -> field.part() == Part.SIZE && field.value().type() == ValueType.NONE
                        ? field.value().withType(ValueType.INTEGER)
                        : field.value())
                .toList();
    }

    @Override
    public String errorCode() {
        return "LoadFileInput001";
    }

    @Override
    public boolean readsNamedFiles() {
        return true;
    }

    @Override
    public boolean needsFiles() {
        return false;
    }

    @Override
    public Parser start(StepContext context) {
        TextEncoding text = TextEncoding.of(encoding, context);
        boolean needsContent = fields.stream().anyMatch(field -> field.part() == Part.CONTENT);
        return (document, rows) -> {
            Path file = requireNonNull(document.file());
            if (skipsMissingFiles && !Files.exists(file)) {
                return;
            }
            byte[] content = needsContent ? load(file) : new byte[0];
            for (int i = 0; i < fields.size(); i++) {
                if (fields.get(i).part() == Part.SIZE) {
                    rows.text(i, Long.toString(needsContent ? content.length : FileFacts.size(file)));
                } else if (fields.get(i).value().type() == ValueType.BINARY) {
                    rows.value(i, content);
                } else {
                    rows.text(i, text.decode(content));
                }
            }
            rows.endRow();
        };
    }

    private static byte[] load(Path file) throws IOException {
        int limit = (int) Math.min(Integer.MAX_VALUE - 16, Runtime.getRuntime().maxMemory() / 8);
        try (InputStream in = Files.newInputStream(file)) {
            byte[] content = in.readNBytes(limit);
            if (in.read() >= 0) {
                throw new SamovarException(
                        ErrorCode.LIMIT,
                        file + " is larger than " + (limit >> 20)
                                + " MB, an eighth of the heap. Raise -Xmx to load it");
            }
            return content;
        }
    }
}
