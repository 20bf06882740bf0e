package dev.samovar.library.files;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.StepEnvironment;
import java.nio.file.Path;
import java.util.Date;

/**
 * How a step names its output. Bind it to ".". Variables are expanded only when the name is used, since a step that
 * takes its names from a field keeps a stale one here.
 */
public record OutputName(
        @Setting(value = "file/name", inject = "FILENAME") String base,

        @Setting(
                value = {"file/extention", "file/extension"},
                inject = "EXTENSION")
        String extension,

        @Setting("file") NameStamp stamp,

        @Setting(
                value = "file/split",
                inject = "INC_STEPNR_IN_FILENAME,INCLUDE_STEPNR_IN_FILENAME,STEP_NR_IN_FILENAME",
                help = "Adds the number of the step's copy.")
        boolean copyNumber,

        @Setting(value = "file/haspartno", inject = "INC_PARTNR_IN_FILENAME")
        boolean partition) {

    /** Fixes the date, time, copy and partition for one run of a step. */
    public Resolved resolve(StepEnvironment step) {
        String suffix = stamp.text(new Date())
                + (copyNumber ? "_" + step.copy() : "")
                + (partition ? "_" + step.partitionId() : "");
        String ending = step.variables().expandDefined(extension);
        return new Resolved(step, base, suffix, ending.isEmpty() ? "" : "." + ending);
    }

    /** @param ending the extension with its dot, or "" */
    public record Resolved(Environment step, String base, String suffix, String ending) {
        public Resolved withBase(String base) {
            return new Resolved(step, base, suffix, ending);
        }

        /** The name of one of the numbered parts of a split output. */
        public Resolved part(int number) {
            return part(Integer.toString(number));
        }

        public Resolved part(String number) {
            return new Resolved(step, base, suffix + "_" + number, ending);
        }

        public Path path() {
            return path(Compression.NONE);
        }

        public Path path(Compression compression) {
            if (base.isBlank()) {
                throw new SamovarException(ErrorCode.INVALID_SETTING, "No file name is given");
            }
            return step.files().resolve(step.variables().expandDefined(base) + suffix + compression.ending(ending));
        }

        /** The name of the file inside a zip. */
        public String shortName() {
            return FileFacts.shortName(path());
        }
    }
}
