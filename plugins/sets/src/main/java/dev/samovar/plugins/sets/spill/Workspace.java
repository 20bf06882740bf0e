package dev.samovar.plugins.sets.spill;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.SpillFile;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.api.step.StepContext;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Executor;

/** What a step needs to hold any number of rows: a share of the memory budget, temporary files and workers. */
public final class Workspace {
    /** The help of the {@code directory} setting. */
    public static final String DIRECTORY_HELP =
            "The folder for rows that do not fit in memory. If it does not exist, the run's own is used.";

    private final StepContext context;
    private final String directory;
    private final MemoryBudget.Reservation reservation;

    public Workspace(StepContext context) {
        this(context, "");
    }

    public Workspace(StepContext context, String directory) {
        this.context = context;
        this.directory = directory;
        this.reservation = context.reserveMemory();
    }

    /** One with a share of its own, and so with the budget's minimum even while this one holds all the rest. */
    public Workspace another() {
        return new Workspace(context, directory);
    }

    public Conversions conversions() {
        return context.conversions();
    }

    public Executor workers() {
        return context.workers();
    }

    public void throwIfStopped() {
        context.throwIfStopped();
    }

    public Claim newClaim() {
        return new Claim();
    }

    SpillFile newSpillFile() {
        if (!directory.isBlank() && !directory.equals(System.getProperty("java.io.tmpdir"))) {
            Path folder = context.files().resolve(directory);
            if (Files.isDirectory(folder)) {
                return context.own(new SpillFile(folder));
            }
            // Kettle may never have needed the folder, so its absence must not fail the run.
            context.log().basic("There is no folder " + folder + ", so temporary rows go to the usual one");
        }
        return context.newSpillFile();
    }

    /** The memory of one of the step's structures. */
    public final class Claim {
        private long held;

        private Claim() {}

        /** Whether the budget lets the structure take this many bytes in all. */
        public boolean covers(long bytes) {
            if (bytes > held) {
                if (!reservation.tryReserve(bytes - held)) {
                    return false;
                }
                held = bytes;
            }
            return true;
        }

        public void release() {
            reservation.release(held);
            held = 0;
        }
    }
}
