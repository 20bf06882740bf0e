package dev.samovar.kernel.model;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.Element;

/** The settings of a whole transformation or job that would change a run, and that Samovar does not honour. */
public final class FileSettings {
    private FileSettings() {}

    public static void refuseUnsupported(KettleFile file) {
        Element info = file.info();
        if (!info.text("checkpoint-log-table/connection").isEmpty()
                && !info.text("checkpoint-log-table/table").isEmpty()) {
            throw SamovarException.unsupported(
                            "checkpoint-log-table",
                            "Samovar does not restart jobs from checkpoints; clear its connection")
                    .at(file.path().toString());
        }
    }
}
