package dev.samovar.plugins.jobs.call;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;

/** How an entry or a step names the file that it runs. Bind it to ".". */
@NoEffect(
        value = {"trans_object_id", "job_object_id"},
        inject = "TRANS_OBJECT_ID",
        because = "the name and directory find the same file")
public record CalledFile(
        @Setting(
                value = "specification_method",
                inject = "TRANS_SEPECIFICATION_METHOD",
                help = "filename, or rep_name for a name and directory.")
        String method,

        @Setting(value = "filename", expand = Expand.VARIABLES, inject = "FILE_NAME")
        String fileName,

        @Setting(
                value = {"transname", "jobname", "trans_name", "job_name"},
                expand = Expand.VARIABLES,
                inject = "TRANS_NAME")
        String name,

        @Setting(
                value = {"directory", "directory_path"},
                expand = Expand.VARIABLES,
                inject = "DIRECTORY_PATH")
        String directory) {

    public CalledFile {
        if (method.equals("rep_ref") && fileName.isEmpty() && name.isEmpty()) {
            throw SamovarException.unsupported(
                    "specification_method", "name the file, since only a repository knows its ids");
        }
    }

    public FileReference transformation() {
        return reference(false);
    }

    public FileReference job() {
        return reference(true);
    }

    private FileReference reference(boolean isJob) {
        boolean byName = !name.isEmpty() && (fileName.isEmpty() || method.startsWith("rep_"));
        return byName ? FileReference.inRepository(isJob, directory, name) : FileReference.toFile(isJob, fileName);
    }
}
