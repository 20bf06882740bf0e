package dev.samovar.kernel.server.history;

import dev.samovar.api.run.KettleFile;

public enum FileKind {
    TRANSFORMATION,
    JOB;

    public static FileKind of(KettleFile file) {
        return file.isJob() ? JOB : TRANSFORMATION;
    }
}
