package dev.samovar.kernel;

import dev.samovar.kernel.job.JobRun;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.transformation.TransformationRun;

/** Picks the engine for a file. */
public final class Engines {
    private Engines() {}

    public static Outcome run(FileRun run) {
        return run.file().isJob() ? JobRun.run(run) : TransformationRun.run(run);
    }
}
