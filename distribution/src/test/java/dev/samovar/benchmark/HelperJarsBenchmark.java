package dev.samovar.benchmark;

import dev.samovar.distribution.Ktr;
import dev.samovar.distribution.Product;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;

/** What 200 helper jars that a run does not use add to its time. Run with {@code -Dsamovar.install=FOLDER}. */
public final class HelperJarsBenchmark {
    private static final int JARS = 200;
    private static final int ROUNDS = 31;

    private HelperJarsBenchmark() {}

    public static void main(String[] arguments) throws Exception {
        Path folder =
                Files.createTempDirectory(Path.of("target"), "helper-jars").toAbsolutePath();
        Path helpers = Files.createDirectory(folder.resolve("helpers"));
        for (int number = 0; number < JARS; number++) {
            writeJar(helpers, number);
        }
        Path file = Ktr.chain(folder.resolve("trivial.ktr"), Ktr.rows(1), Ktr.write("out.txt"));
        Product product = new Product(folder).with("SAMOVAR_CLASS_ARCHIVE", "Y").with("PENTAHO_DI_JAVA_OPTIONS", "");
        time(product.with("SAMOVAR_PLUGINS", helpers), file);
        product.awaitClassArchive();
        double[] without = new double[ROUNDS];
        double[] with = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            without[round] = time(product.with("SAMOVAR_PLUGINS", ""), file);
            with[round] = time(product.with("SAMOVAR_PLUGINS", helpers), file);
        }
        Arrays.sort(without);
        Arrays.sort(with);
        System.out.printf(
                "Median of %d: %.3f s without, %.3f s with %d jars (%+.0f%%)%n",
                ROUNDS,
                without[ROUNDS / 2],
                with[ROUNDS / 2],
                JARS,
                100 * (with[ROUNDS / 2] / without[ROUNDS / 2] - 1));
    }

    /** 300 classes in 15 packages, as in a typical library. They are never loaded, so any class file will do. */
    private static void writeJar(Path folder, int number) throws IOException {
        try (InputStream in = Object.class.getResourceAsStream("Object.class");
                JarOutputStream jar = new JarOutputStream(
                        new BufferedOutputStream(Files.newOutputStream(folder.resolve("helper" + number + ".jar"))))) {
            byte[] content = in.readAllBytes();
            for (int entry = 0; entry < 300; entry++) {
                jar.putNextEntry(
                        new JarEntry("org/library%d/part%d/Class%d.class".formatted(number, entry % 15, entry)));
                jar.write(content);
            }
        }
    }

    private static double time(Product product, Path file) throws Exception {
        long start = System.nanoTime();
        Product.Ended ended = product.samovar("run", file);
        if (ended.exitCode() != 0 || !ended.errors().isEmpty()) {
            throw new IllegalStateException(ended.output());
        }
        return (System.nanoTime() - start) / 1e9;
    }
}
