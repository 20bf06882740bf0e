package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged product, started as a user would start it, in a scratch folder. */
public final class Product {
    public static final Path INSTALL = Path.of(System.getProperty("samovar.install"));

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>();
    private Path install = INSTALL;

    /** {@code output} has standard output and standard error together. */
    public record Ended(int exitCode, String output) {
        public List<String> errors() {
            return output.lines().filter(line -> line.contains(" - ERROR (")).toList();
        }
    }

    public record Started(Process process, Path log) {
        public Ended await() throws IOException, InterruptedException {
            if (!process.waitFor(3, TimeUnit.MINUTES)) {
                process.destroyForcibly();
                throw new AssertionError("The process did not end: " + Files.readString(log));
            }
            return new Ended(process.exitValue(), Files.readString(log));
        }
    }

    public Product(Path folder) {
        this.folder = folder;
        environment.put("SAMOVAR_HOME", folder.resolve("state").toString());
        environment.put("KETTLE_HOME", folder.toString());
        // It is made in the background, which would outlive the test.
        environment.put("SAMOVAR_CLASS_ARCHIVE", "N");
        environment.put("PENTAHO_DI_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
        environment.put("LC_ALL", "C.UTF-8");
    }

    public Product with(String name, Object value) {
        environment.put(name, value.toString());
        return this;
    }

    public Product installedIn(Path other) {
        install = other;
        return this;
    }

    public Ended samovar(Object... arguments) throws IOException, InterruptedException {
        return start("samovar", arguments).await();
    }

    /** Starts one of the scripts in bin/. */
    public Started start(String script, Object... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(install.resolve("bin").resolve(script).toString()));
        Stream.of(arguments).map(Object::toString).forEach(command::add);
        Path log = Files.createTempFile(Files.createDirectories(folder.resolve("logs")), "run", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment().putAll(environment);
        return new Started(builder.start(), log);
    }

    /** Waits for the class archive that a first start has made in the background. */
    public void awaitClassArchive() throws Exception {
        File archives = new File(folder + "/state/cache/classes" + install.toRealPath());
        eventually(
                "the class archive is made",
                () -> archives.isDirectory()
                        && String.join(" ", archives.list()).matches("\\S+\\.jsa"));
    }

    /** Polls until the condition holds, and fails if it never does. */
    public static void eventually(String what, Callable<Boolean> condition) throws Exception {
        for (long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1); !condition.call(); Thread.sleep(20)) {
            assertThat(System.nanoTime()).as("waiting until " + what).isLessThan(deadline);
        }
    }
}
