package dev.samovar.kernel;

import dev.samovar.api.run.Log;
import dev.samovar.api.step.MemoryBudget;
import dev.samovar.kernel.model.Documents;
import dev.samovar.kernel.plugin.Installation;
import dev.samovar.kernel.plugin.PluginHost;
import dev.samovar.kernel.plugin.ProcessFolder;
import dev.samovar.kernel.run.Engine;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.ProcessServices;
import dev.samovar.kernel.run.Session;
import java.util.function.Function;

/**
 * Samovar, running: the plugins, and any number of runs at once. Thread-safe.
 *
 * <pre>{@code
 * try (Kernel kernel = new Kernel(Installation.at(Path.of("/opt/samovar")), log)) {
 *     Outcome outcome = kernel.start(new Launch("nightly.kjb")).await();
 * }
 * }</pre>
 */
public final class Kernel implements AutoCloseable {
    /** The part of the heap that steps may fill with rows. The rest is for hops, buffers and garbage. */
    private static final double ROW_SHARE = 0.4;

    private final ProcessFolder folder;
    private final PluginHost plugins;
    private final ProcessServices services;

    /** {@code log} gets the kernel's own lines, about plugins. Each run has a log of its own. */
    public Kernel(Installation installation, Log log) {
        folder = ProcessFolder.create(installation.state());
        try {
            plugins = new PluginHost(installation, folder, log);
        } catch (RuntimeException e) {
            folder.close();
            throw e;
        }
        services = new ProcessServices(
                new Documents(),
                new MemoryBudget((long) (Runtime.getRuntime().maxMemory() * ROW_SHARE)),
                folder::track);
    }

    public PluginHost plugins() {
        return plugins;
    }

    /** The parsed files that runs share. */
    public Documents documents() {
        return services.documents();
    }

    /** Starts a run on the plugins of this moment, and returns at once. */
    public Run start(Launch launch) {
        return start(launch, Engines::run);
    }

    public Run start(Launch launch, Engine engine) {
        PluginHost.Lease lease = plugins.lease();
        return new Run(new Session(services, lease.catalog(), engine, launch), lease);
    }

    /** Lends the plugins of this moment, and the launch's variables, for looking at files. Nothing is run or fetched. */
    public <T> T inspect(Launch launch, Function<Session, T> work) {
        try (PluginHost.Lease lease = plugins.lease();
                Session session = new Session(
                        services,
                        lease.catalog(),
                        run -> {
                            throw new IllegalStateException("Nothing may run");
                        },
                        launch.offline())) {
            return work.apply(session);
        }
    }

    /** Like {@link #close}, for a process that is about to exit: it does not spend time on unloading classes. */
    public void closeForExit() {
        try (folder) {
            plugins.closePools();
        }
    }

    /** No run may be under way. */
    @Override
    public void close() {
        try (folder) {
            plugins.close();
        }
    }
}
