package dev.samovar.distribution;

import static dev.samovar.distribution.Product.eventually;
import static dev.samovar.distribution.RunningKernel.drop;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The five kinds of thing that can be dropped in. */
class DropInIT {
    @TempDir
    Path folder;

    private Jars jars;
    private Path usesAll;

    @BeforeEach
    void prepare() throws IOException {
        jars = new Jars(folder.resolve("build"));
        usesAll = Ktr.chain(
                folder.resolve("all.ktr"),
                Ktr.rows(1),
                Ktr.step("1", "InBundle", ""),
                Ktr.step("2", "InJar", ""),
                Ktr.java("acme.Helper.version()"),
                Ktr.script("Packages.acme.Helper.version()", ""),
                Ktr.step("4", "InFolder", ""),
                Ktr.step("5", "InSource", ""),
                Ktr.write("${OUT}"));
    }

    private void dropAll(String version) throws IOException {
        drop(folder, "helper.jar", jars.plain(Jars.helper("Helper", "helper" + version)));
        drop(
                folder,
                "bundle.jar",
                jars.bundle("InBundle", Map.of(), Jars.step("InBundle", "\"bundle" + version + "\"")));
        drop(folder, "plain.jar", jars.plain(Jars.step("InJar", "\"jar" + version + "\"")));
        drop(folder, "folder/lib/private.jar", jars.plain(Jars.helper("Private", "folder" + version)));
        drop(folder, "folder/step.jar", jars.plain(Jars.step("InFolder", "Private.version()")));
        drop(
                folder,
                "InSource.java",
                Jars.step("InSource", "\"source" + version + "-\" + Helper.version()")
                        .getBytes(UTF_8));
    }

    private static String expected(String version) {
        return "bundle#,jar#,helper#,helper#,folder#,source#-helper#".replace("#", version);
    }

    @Test
    void allLoadAtStartUp() throws Exception {
        dropAll("1");
        Files.writeString(folder.resolve("kettle.properties"), "OUT=out.txt");
        Product product = new Product(folder).with("SAMOVAR_PLUGINS", folder.resolve("plugins"));

        Product.Ended run = product.samovar("run", usesAll);

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(folder.resolve("out.txt")).hasContent(expected("1"));
        assertThat(product.samovar("plugins").output())
                .contains(
                        "bundle.jar 1.2.3  (bundle, active)",
                        "helper.jar  (helper-jar, active)",
                        "InSource.java  (java-file, active)",
                        "step: InFolder");
        assertThat(product.samovar("plugins", "--json").output()).contains("\"steps\" : [ \"InJar\" ]");
    }

    @Test
    void allAreAddedReplacedAndRemovedWhileRunning() throws Exception {
        try (RunningKernel running = new RunningKernel(folder)) {
            running.kernel.plugins().watch();
            assertThat(running.run(usesAll)).contains("No plugin provides the step type 'InBundle'");

            for (String version : List.of("1", "2")) {
                dropAll(version);
                eventually(
                        "version " + version + " is used",
                        () -> running.run(usesAll).equals(expected(version)));
            }

            Files.delete(folder.resolve("plugins/plain.jar"));
            eventually(
                    "the step has gone",
                    () -> running.run(usesAll).contains("No plugin provides the step type 'InJar'"));
        }
    }

    @Test
    void foldersKeepRivalVersionsApart() throws Exception {
        // The class has the name of one in a library that Samovar ships.
        String rival =
                "package org.h2.engine; public class Constants { public static String version() { return \"%s\"; } }";
        for (String name : List.of("Old", "New")) {
            drop(folder, name + "/library.jar", jars.plain(rival.formatted(name)));
            drop(folder, name + "/step.jar", jars.plain(Jars.step(name, "org.h2.engine.Constants.version()")));
        }
        Path file = Ktr.chain(
                folder.resolve("t.ktr"),
                Ktr.rows(1),
                Ktr.step("1", "Old", ""),
                Ktr.step("2", "New", ""),
                Ktr.script("Packages.org.h2.engine.Constants.version()", "<plugin_folder>Old</plugin_folder>"),
                Ktr.write("${OUT}"));

        try (RunningKernel running = new RunningKernel(folder)) {
            assertThat(running.run(file)).isEqualTo("Old,New,Old");
        }
    }

    @Test
    void aDroppedStepReplacesABuiltInOneAndTheFirstNameWins() throws Exception {
        try (RunningKernel running = new RunningKernel(folder)) {
            running.deploy("b.jar", jars.plain(Jars.step("Dummy", "\"b\"")));
            running.deploy("a.jar", jars.plain(Jars.step("Dummy", "\"a\"")));

            assertThat(running.run(Ktr.chain(
                            folder.resolve("t.ktr"), Ktr.rows(1), Ktr.step("1", "Dummy", ""), Ktr.write("${OUT}"))))
                    .isEqualTo("a");
            assertThat(running.log).anyMatch(line -> line.contains("a.jar replaces the built-in step 'Dummy'"));
            assertThat(running.plugin("b.jar").problems())
                    .singleElement()
                    .asString()
                    .contains("a.jar has the same id");
        }
    }

    @Test
    void aMissingClassSaysWhereItsJarGoes() throws Exception {
        try (RunningKernel running = new RunningKernel(folder)) {
            assertThat(running.run(Ktr.chain(folder.resolve("t.ktr"), Ktr.rows(1), Ktr.java("acme.Absent.version()"))))
                    .contains("step 'Java'", "acme.Absent", "lib");
        }
    }
}
