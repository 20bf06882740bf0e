package dev.samovar.plugins.text;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.AddedField;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.DocumentOptions;
import dev.samovar.library.files.DocumentStep;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.TextEncoding;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.List;
import java.util.Map;

@Step(id = "PropertyInput", summary = "Reads the keys and values of properties and INI files.")
public record PropertyInput(
        @Setting(".") DocumentOptions options,
        @Setting("file_type") FileType type,

        @Setting(value = "encoding", byDefault = "ISO-8859-1", expand = Expand.VARIABLES)
        String encoding,

        @Setting(value = "section", expand = Expand.VARIABLES, help = "The one section of an INI file to read.")
        String section,

        @Setting("ini_section") boolean includeSection,

        @Setting(value = "ini_section_field", expand = Expand.VARIABLES)
        String sectionField,

        @Setting("resetrownumber") boolean numbersByFile,
        @Setting("resolvevaluevariable") boolean expandsValues,
        @Setting("fields/field") List<PropertyField> fields)
        implements DocumentStep {

    enum FileType {
        @Codes(value = "property", fallback = true)
        PROPERTIES,
        INI
    }

    enum Part {
        @Codes(value = "key", fallback = true)
        KEY,
        VALUE
    }

    record PropertyField(
            @Setting(".") InputField value,
            @Setting("column") Part part) {}

    @Override
    public List<InputField> valueFields() {
        return fields.stream().map(PropertyField::value).toList();
    }

    @Override
    public List<AddedField> addedFields() {
        boolean named = includeSection && !sectionField.isEmpty();
        return options.addedFields(
                named
                        ? List.of(AddedField.part(
                                Field.of(sectionField, ValueType.STRING).withSize(500, -1)))
                        : List.of());
    }

    @Override
    public String errorCode() {
        return "PropertyInput001";
    }

    @Override
    public boolean readsNamedFiles() {
        return true;
    }

    @Override
    public Parser start(StepContext context) {
        TextEncoding text = TextEncoding.of(encoding, context);
        return (document, rows) -> {
            if (numbersByFile) {
                rows.restartNumbers();
            }
            for (var part : read(document, text).entrySet()) {
                rows.startPart(type == FileType.INI ? context.variables().expand(part.getKey()) : null);
                for (Map.Entry<String, String> entry : part.getValue().entrySet()) {
                    if (!rows.wantsMore()) {
                        return;
                    }
                    String value = expandsValues ? context.variables().expand(entry.getValue()) : entry.getValue();
                    for (int i = 0; i < fields.size(); i++) {
                        rows.text(i, fields.get(i).part() == Part.KEY ? entry.getKey() : value);
                    }
                    rows.endRow();
                }
            }
        };
    }

    private Map<String, Map<String, String>> read(Document document, TextEncoding text) throws IOException {
        try (BufferedReader in = new BufferedReader(document.reader(text))) {
            if (type == FileType.PROPERTIES) {
                return Map.of("", PropertyFiles.inKettleOrder(PropertyFiles.load(in, document.place())));
            }
            Map<String, Map<String, String>> sections = PropertyFiles.loadIni(in);
            if (!section.isEmpty() && !sections.containsKey(section)) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE, document.place() + " has no section [" + section + "]");
            }
            return section.isEmpty() ? sections : Map.of(section, sections.get(section));
        }
    }
}
