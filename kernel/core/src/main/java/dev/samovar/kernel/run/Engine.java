package dev.samovar.kernel.run;

/** Runs one file to its end. It throws {@code SamovarException} only if the file cannot be loaded. */
@FunctionalInterface
public interface Engine {
    Outcome run(FileRun run);
}
