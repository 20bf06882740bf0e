package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManyProcessesIT {
    @TempDir
    Path folder;

    private static Map<Path, FileTime> snapshot(Path root) throws IOException {
        Map<Path, FileTime> times = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path path : paths.toList()) {
                times.put(path, Files.getLastModifiedTime(path));
            }
        }
        return times;
    }

    @Test
    void twentyStartAtOnceFromOneReadOnlyInstall() throws Exception {
        Path install = folder.resolve("read only");
        for (Path path : snapshot(Product.INSTALL).keySet()) {
            Files.copy(
                    path,
                    install.resolve(Product.INSTALL.relativize(path).toString()),
                    StandardCopyOption.COPY_ATTRIBUTES);
        }
        RunningKernel.drop(
                install, "acme.jar", new Jars(folder.resolve("build")).plain(Jars.step("Acme", "\"dropped\"")));
        Map<Path, FileTime> before = snapshot(install);
        before.keySet().forEach(path -> path.toFile().setWritable(false, false));
        Path temporary = Files.createDirectory(folder.resolve("tmp"));
        Product product = new Product(folder).installedIn(install).with("OPT", "-Djava.io.tmpdir=" + temporary);
        List<Product.Started> processes = new ArrayList<>();

        for (int i = 0; i < 20; i++) {
            processes.add(product.start(
                    "samovar",
                    "run",
                    Ktr.chain(
                            folder.resolve(i + ".ktr"),
                            Ktr.rows(1),
                            Ktr.step("1", "Acme", ""),
                            Ktr.write(i + ".txt"))));
        }

        for (int i = 0; i < 20; i++) {
            Product.Ended ended = processes.get(i).await();
            assertThat(ended.exitCode()).as(ended.output()).isZero();
            assertThat(folder.resolve(i + ".txt")).hasContent("dropped");
        }
        // Permissions do not hold root back, so this is what shows that nothing was written there.
        assertThat(snapshot(install)).isEqualTo(before);
        assertThat(temporary).isEmptyDirectory();
        assertThat(folder.resolve("state/run")).isEmptyDirectory();
        assertThat(snapshot(folder).keySet()).noneMatch(path -> path.toString().endsWith(".tmp"));
    }
}
