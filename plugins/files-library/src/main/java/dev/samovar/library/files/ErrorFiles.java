package dev.samovar.library.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.StepContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The folders in which a reader that ignores errors lists the bad lines and the missing files. */
@NoEffect(
        value = {"bad_line_files_destination_directory", "bad_line_files_extension"},
        inject = {"WARNING_FILES_TARGET_DIR", "WARNING_FILES_EXTENTION"},
        because = "Kettle never writes these files")
public record ErrorFiles(
        @Setting(
                value = "error_line_files_destination_directory",
                expand = Expand.VARIABLES,
                inject = "ERROR_FILES_TARGET_DIR")
        String missingFolder,

        @Setting(value = "error_line_files_extension", inject = "ERROR_FILES_EXTENTION")
        String missingExtension,

        @Setting(
                value = "line_number_files_destination_directory",
                expand = Expand.VARIABLES,
                inject = "LINE_NR_FILES_TARGET_DIR")
        String linesFolder,

        @Setting(value = "line_number_files_extension", inject = "LINE_NR_FILES_EXTENTION")
        String linesExtension) {

    public boolean areWritten() {
        return !missingFolder.isEmpty() || !linesFolder.isEmpty();
    }

    public Notes open(StepContext context) {
        return new Notes(this, context);
    }

    /** The files of one run of a step. */
    public static final class Notes {
        private final ErrorFiles settings;
        private final StepContext context;
        private final Map<String, OutputStream> open = new HashMap<>();
        private @Nullable String stamp;
        private @Nullable OutputStream last;

        private Notes(ErrorFiles settings, StepContext context) {
            this.settings = settings;
            this.context = context;
        }

        public void missing(Path file) {
            context.log().basic("The required file " + file + " is missing, and errors are ignored");
            note(
                    settings.missingFolder,
                    FileFacts.shortName(file),
                    settings.missingExtension,
                    "This file does not exist");
        }

        /** @param part the sheet, or "" */
        public void badLine(Path file, String part, long line) {
            String name = FileFacts.shortName(file) + (part.isEmpty() ? "" : "_" + part);
            note(settings.linesFolder, name, settings.linesExtension, Long.toString(line));
        }

        @SuppressWarnings("ReferenceEquality")
        private void note(String folder, String name, String extension, String text) {
            if (folder.isEmpty()) {
                return;
            }
            if (stamp == null) {
                stamp = new SimpleDateFormat("ddMMyyyy-HHmmss")
                        .format(Date.from(context.execution().startTime()));
            }
            String target = folder + "/" + name + "." + stamp + (extension.isEmpty() ? "" : "." + extension);
            OutputStream out = open.computeIfAbsent(target, this::start);
            try {
                if (last != null && last != out) {
                    last.close();
                }
                last = out;
                out.write((text + System.lineSeparator()).getBytes(UTF_8));
            } catch (IOException e) {
                throw SamovarException.io("write " + context.files().resolve(target), e);
            }
        }

        private OutputStream start(String name) {
            Path path = context.files().resolve(context.variables().expandDefined(name));
            return context.own(OutputFile.start(context, path, new OutputFile.Options(true, true, true))).stream();
        }
    }
}
