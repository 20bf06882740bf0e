package dev.samovar.distribution;

import static dev.samovar.distribution.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.xml.XmlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HotDeploymentIT {
    /** A driver that registers itself, as all do, and whose databases tell its version. */
    private static final String DRIVER = """
            package acme;
            import java.sql.*;
            public class AcmeDriver extends org.h2.Driver {
                static {
                    %s
                    try { DriverManager.registerDriver(new AcmeDriver()); } catch (SQLException e) { throw new IllegalStateException(e); }
                }
                public boolean acceptsURL(String url) { return url.startsWith("jdbc:acme:"); }
                public Connection connect(String url, java.util.Properties properties) throws SQLException {
                    return super.connect("jdbc:h2:mem:;INIT=CREATE TABLE driver AS SELECT '%s' AS version", properties);
                }
            }""";

    private static final String CONNECTION = """
            <connection><name>db</name><type>GENERIC</type><access>Native</access><attributes>
            <attribute><code>CUSTOM_URL</code><attribute>%s</attribute></attribute>
            <attribute><code>CUSTOM_DRIVER_CLASS</code><attribute>%s</attribute></attribute>
            </attributes></connection>""";

    @TempDir
    Path folder;

    private Jars jars;

    @BeforeEach
    void prepare() throws IOException {
        jars = new Jars(folder.resolve("build"));
    }

    @Test
    void aRunUnderWayEndsOnTheOldVersion() throws Exception {
        Path reached = folder.resolve("reached");
        Path go = folder.resolve("go");
        // The old run loads Helper and Late only after they have been replaced.
        String waits =
                "(function() { new java.io.File('%s').createNewFile(); while (!new java.io.File('%s').exists()) java.lang.Thread.sleep(10); return Packages.acme.Helper.version(); })()"
                        .formatted(reached, go);
        Path slow = Ktr.chain(
                folder.resolve("slow.ktr"),
                Ktr.rows(1),
                Ktr.script(waits, ""),
                Ktr.step("1", "Acme", ""),
                Ktr.write("${OUT}"));
        Path quick = Ktr.chain(
                folder.resolve("quick.ktr"),
                Ktr.rows(1),
                Ktr.script("Packages.acme.Helper.version()", ""),
                Ktr.step("1", "Acme", ""),
                Ktr.write("${OUT}"));

        try (RunningKernel running = new RunningKernel(folder)) {
            deployStepAndHelper(running, "old");
            Callable<String> underWay = running.start(slow);
            eventually("the run is under way", () -> Files.exists(reached));

            deployStepAndHelper(running, "new");
            assertThat(running.run(quick)).isEqualTo("new,new");

            Files.createFile(go);
            assertThat(underWay.call()).isEqualTo("old,old");
        }
    }

    private void deployStepAndHelper(RunningKernel running, String version) throws IOException {
        running.deploy("helper.jar", jars.plain(Jars.helper("Helper", version)));
        running.deploy("step.jar", jars.plain(Jars.helper("Late", version), Jars.step("Acme", "Late.version()")));
    }

    @Test
    void fiveHundredReplacementsFailNoRunAndLeaveNoClassLoader() throws Exception {
        List<byte[]> versions = new ArrayList<>();
        for (String version : List.of("a", "b")) {
            versions.add(jars.plain(
                    Jars.helper("Helper", version),
                    Jars.step("Acme", "\"" + version + "\""),
                    DRIVER.formatted(Loaders.note("AcmeDriver"), version)));
        }
        Path file = Ktr.chain(
                folder.resolve("t.ktr"),
                XmlReader.parse(CONNECTION.formatted("jdbc:acme:db", "acme.AcmeDriver")),
                Ktr.step("Read", "TableInput", "<connection>db</connection><sql>SELECT version FROM driver</sql>"),
                Ktr.step("1", "Acme", ""),
                Ktr.script("Packages.acme.Helper.version()", ""),
                Ktr.java("acme.Helper.version()"),
                Ktr.write("${OUT}"));
        Set<String> results = ConcurrentHashMap.newKeySet();
        AtomicInteger runs = new AtomicInteger();
        AtomicBoolean replacing = new AtomicBoolean(true);
        ExecutorService clients = Executors.newFixedThreadPool(2);

        try (Loaders loaders = new Loaders();
                RunningKernel running = new RunningKernel(folder)) {
            running.deploy("acme.jar", versions.get(0));
            // H2 keeps exceptions from its first use in static fields, and with them the classes then on the stack.
            assertThat(running.run(file)).isEqualTo("a,a,a,a");
            running.deploy("acme.jar", versions.get(0));
            loaders.forget();
            Callable<Void> client = () -> {
                while (replacing.get()) {
                    results.add(running.run(file));
                    runs.incrementAndGet();
                }
                return null;
            };
            List<Future<Void>> busy = List.of(clients.submit(client), clients.submit(client));
            try {
                for (int replacement = 1; replacement <= 500; replacement++) {
                    running.deploy("acme.jar", versions.get(replacement % 2));
                    int atLeast = replacement / 2;
                    eventually("runs keep pace", () -> runs.get() >= atLeast);
                }
            } finally {
                replacing.set(false);
                clients.shutdown();
            }
            for (Future<Void> done : busy) {
                done.get();
            }
            Files.delete(folder.resolve("plugins/acme.jar"));
            running.kernel.plugins().refresh();

            assertThat(results).containsExactlyInAnyOrder("a,a,a,a", "b,b,b,b");
            assertThat(loaders.seen()).isGreaterThan(500);
            eventually("all old class loaders are collected", () -> loaders.aliveAfterCollection() == 0);
        }
    }

    @Test
    void aRealDriverIsCollectedOnceRemoved() throws Exception {
        Path h2 = Path.of(Class.forName("org.h2.Driver")
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path file = Ktr.chain(
                folder.resolve("t.ktr"),
                XmlReader.parse(CONNECTION.formatted("jdbc:h2:mem:dropped", "org.h2.Driver")),
                Ktr.step("Read", "TableInput", "<connection>db</connection><sql>SELECT 'read' AS text</sql>"),
                Ktr.write("${OUT}"));

        try (RunningKernel running = new RunningKernel(folder)) {
            java.lang.ref.WeakReference<ClassLoader> shipped = driverLoader(running);
            running.deploy("h2.jar", Files.readAllBytes(h2));
            assertThat(running.run(file)).isEqualTo("read");
            java.lang.ref.WeakReference<ClassLoader> dropped = driverLoader(running);
            assertThat(dropped.refersTo(shipped.get()))
                    .as("the user's jar wins")
                    .isFalse();

            Files.delete(folder.resolve("plugins/h2.jar"));
            running.kernel.plugins().refresh();

            eventually("the driver's class loader is collected", () -> {
                System.gc();
                return dropped.refersTo(null);
            });
        }
    }

    private static java.lang.ref.WeakReference<ClassLoader> driverLoader(RunningKernel running)
            throws ClassNotFoundException {
        try (var lease = running.kernel.plugins().lease()) {
            return new java.lang.ref.WeakReference<>(
                    lease.catalog().userClasses("").loadClass("org.h2.Driver").getClassLoader());
        }
    }
}
