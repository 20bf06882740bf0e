package dev.samovar.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.kernel.catalog.PluginInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whatever is wrong with a new version, the last good one stays, and the reason is given. */
class BrokenPluginIT {
    @TempDir
    Path folder;

    private Jars jars;
    private RunningKernel running;
    private Path file;

    @BeforeEach
    void deployAGoodVersion() throws IOException {
        jars = new Jars(folder.resolve("build"));
        running = new RunningKernel(folder);
        running.deploy("acme.jar", jars.plain(Jars.step("Acme", "\"good\"")));
        file = Ktr.chain(folder.resolve("t.ktr"), Ktr.rows(1), Ktr.step("1", "Acme", ""), Ktr.write("${OUT}"));
    }

    @AfterEach
    void stop() {
        running.close();
    }

    private void assertRefused(String name, byte[] content, String... reason) throws Exception {
        running.deploy(name, content);

        assertThat(running.plugin(name).state()).isEqualTo(PluginInfo.State.LAST_GOOD);
        assertThat(running.plugin(name).problems().get(0)).contains(reason);
        assertThat(String.join("\n", running.log)).contains(reason);
        assertThat(running.run(file)).isEqualTo("good");
    }

    @Test
    void halfCopied() throws Exception {
        byte[] jar = jars.plain(Jars.step("Acme", "\"new\""));
        assertRefused("acme.jar", Arrays.copyOf(jar, jar.length / 2), "still being copied");

        running.deploy("acme.jar", jar);
        assertThat(running.run(file)).isEqualTo("new");
    }

    @Test
    void corrupt() throws Exception {
        byte[] jar = jars.plain(Jars.step("Acme", "\"new\""));
        jar[jar.length / 2] ^= 0x55;
        assertRefused("acme.jar", jar, "damaged");
    }

    @Test
    void builtForANewerJava() throws Exception {
        Map<String, byte[]> classes = jars.compile(Jars.step("Acme", "\"new\""));
        classes.get("acme/Acme.class")[7] = 44 + 80;
        assertRefused("acme.jar", Jars.pack(classes, Map.of()), "needs Java 80");
    }

    @Test
    void lacksADependency() throws Exception {
        byte[] helper = jars.plain(Jars.helper("Helper", "helped"));
        assertRefused(
                "acme.jar", jars.plain(Jars.step("Acme", "Helper.version()")), "acme.Helper is missing", "lib folder");

        running.deploy("helper.jar", helper);
        assertThat(running.run(file)).isEqualTo("helped");
    }

    @Test
    void aBundleLacksAPackage() throws Exception {
        assertRefused(
                "acme.jar",
                jars.bundle("Acme", Map.of("Import-Package", "com.absent"), Jars.step("Acme", "\"new\"")),
                "needs the package com.absent");
    }

    @Test
    void aBundleIsBuiltForAnotherApi() throws Exception {
        assertRefused(
                "acme.jar",
                jars.bundle(
                        "Acme",
                        Map.of("Import-Package", "dev.samovar.api.step;version=\"[9,10)\""),
                        Jars.step("Acme", "\"new\"")),
                "another version of Samovar's API");
    }

    @Test
    void aPlainJarIsBuiltForAnotherApi() throws Exception {
        jars.compile(
                "package dev.samovar.api.variable; public class Passwords { public static String future() { return \"\"; } }");
        assertRefused(
                "acme.jar",
                jars.plain(Jars.step("Acme", "dev.samovar.api.variable.Passwords.future()")),
                "another version of Samovar's API",
                "Passwords.future");
    }

    @Test
    void aClassThrowsWhileStarting() throws Exception {
        String source = Jars.step("Acme", "\"new\"").replace("static {", "static { Integer.parseInt(\"no licence\");");
        assertRefused("acme.jar", jars.plain(source), "no licence", "while starting");
    }

    @Test
    void anActivatorThrows() throws Exception {
        String activator = """
                package acme;
                import org.osgi.framework.*;
                public class Activator implements BundleActivator {
                    public void start(BundleContext context) { throw new IllegalStateException("no licence"); }
                    public void stop(BundleContext context) {}
                }""";
        assertRefused(
                "acme.jar",
                jars.bundle(
                        "Acme", Map.of("Bundle-Activator", "acme.Activator"), Jars.step("Acme", "\"new\""), activator),
                "no licence",
                "while starting");
    }

    @Test
    void aJavaFileDoesNotCompile() throws Exception {
        Files.delete(folder.resolve("plugins/acme.jar"));
        running.deploy("Acme.java", Jars.step("Acme", "\"good\"").getBytes(UTF_8));

        assertRefused("Acme.java", Jars.step("Acme", "misspelt").getBytes(UTF_8), "Acme.java, line 10", "misspelt");
    }
}
