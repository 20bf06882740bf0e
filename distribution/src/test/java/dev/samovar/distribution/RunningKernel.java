package dev.samovar.distribution;

import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.Kernel;
import dev.samovar.kernel.Run;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.plugin.Installation;
import dev.samovar.kernel.plugin.PluginHost;
import dev.samovar.kernel.run.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** A long-lived kernel on the packaged product's bundles, with a plugin folder of its own. */
final class RunningKernel implements AutoCloseable {
    final List<String> log = new CopyOnWriteArrayList<>();
    final Kernel kernel;
    private final Path folder;

    RunningKernel(Path folder) {
        this.folder = folder;
        this.kernel = new Kernel(
                new Installation(Product.INSTALL, folder.resolve("state"), List.of(folder.resolve("plugins"))),
                new KettleLog((level, line) -> log.add(line), LogLevel.BASIC, "kernel"));
    }

    /** Writes over the file in place, as cp does. */
    static void drop(Path folder, String name, byte[] content) throws IOException {
        Path file = folder.resolve("plugins").resolve(name);
        Files.createDirectories(file.getParent());
        Files.write(file, content);
    }

    void deploy(String name, byte[] content) throws IOException {
        drop(folder, name, content);
        kernel.plugins().refresh();
    }

    PluginInfo plugin(String name) {
        try (PluginHost.Lease lease = kernel.plugins().lease()) {
            return lease.catalog().plugins().stream()
                    .filter(plugin -> plugin.name().equals(name))
                    .findFirst()
                    .orElseThrow();
        }
    }

    /** Starts a file that writes to ${OUT}. The result is what it wrote or, if it failed, its errors. */
    Callable<String> start(Path file) {
        Path out = folder.resolve(UUID.randomUUID() + ".txt");
        List<String> errors = new CopyOnWriteArrayList<>();
        Run run = kernel.start(new Launch(file.toString())
                .variables(Map.of("OUT", out.toString()))
                .level(LogLevel.ERROR)
                .logTo((level, line) -> errors.add(line)));
        return () -> {
            String result = run.await().succeeded() ? Files.readString(out).strip() : String.join("\n", errors);
            Files.deleteIfExists(out);
            return result;
        };
    }

    String run(Path file) throws Exception {
        return start(file).call();
    }

    @Override
    public void close() {
        kernel.close();
    }
}
