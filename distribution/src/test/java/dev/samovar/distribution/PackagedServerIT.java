package dev.samovar.distribution;

import static dev.samovar.distribution.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.variable.Passwords;
import dev.samovar.api.variable.Variables;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The server as a process, started from the unpacked archive. */
class PackagedServerIT {
    private static final Pattern ADDRESS = Pattern.compile("Listening on (\\S+),");

    @TempDir
    Path folder;

    private final List<Process> processes = new ArrayList<>();
    private Path install;
    private Product product;

    @BeforeEach
    void unpack() throws Exception {
        Path archive = Product.INSTALL.resolveSibling("samovar.tar.gz");
        org.junit.jupiter.api.Assumptions.assumeTrue(Files.exists(archive), "a quick build makes no archive");
        assertThat(new ProcessBuilder("tar", "-xzf", archive.toString(), "-C", folder.toString())
                        .inheritIO()
                        .start()
                        .waitFor())
                .isZero();
        install = folder.resolve("samovar");
        product = new Product(folder).installedIn(install);
    }

    @AfterEach
    void endProcesses() {
        processes.forEach(Process::destroyForcibly);
    }

    private Product.Started start(String script, Object... arguments) throws Exception {
        Product.Started started = product.start(script, arguments);
        processes.add(started.process());
        eventually(
                "it listens",
                () -> ADDRESS.matcher(Files.readString(started.log())).find()
                        || !started.process().isAlive());
        return started;
    }

    private static String find(Pattern pattern, Product.Started started) throws IOException {
        String log = Files.readString(started.log());
        return pattern.matcher(log)
                .results()
                .findFirst()
                .orElseThrow(() -> new AssertionError(log))
                .group(1);
    }

    /** A job that writes the helper's version to NAME.txt, once there is a file called NAME. */
    private void job(String name) throws IOException {
        Ktr.chain(
                folder.resolve(name + ".ktr"),
                Ktr.rows(1),
                Ktr.script("Packages.acme.Helper.version()", ""),
                Ktr.write(name + ".txt"));
        Kjb.chain(
                folder.resolve(name + ".kjb"),
                Kjb.say("before the wait"),
                Kjb.waitFor(folder.resolve(name)),
                Kjb.call("Write", name + ".ktr", ""));
    }

    @Test
    void survivesAJarChangeAKillAndARestart() throws Exception {
        Jars jars = new Jars(folder.resolve("build"));
        Files.write(install.resolve("lib/helper.jar"), jars.plain(Jars.helper("Helper", "old")));
        for (String name : List.of("slow", "quick", "cut", "drained", "stopped")) {
            job(name);
        }
        Files.createFile(folder.resolve("quick"));
        Product.Started first = start("samovar", "serve", "--port", 0);
        String password = find(Pattern.compile("shown only once: (\\S+)"), first);
        Api api = new Api(URI.create(find(ADDRESS, first))).as("admin", password);
        assertThat(api.address()).hasHost("127.0.0.1");

        String slow = api.start("slow.kjb");
        Files.write(install.resolve("lib/helper.jar"), jars.plain(Jars.helper("Helper", "new")));
        eventually(
                "the new jar is in service",
                () -> api.get("/api/plugins").at("/runsOnOldVersions/0").equals(slow));
        String quick = api.get("/kettle/executeJob/?job=quick.kjb").xml().text("id");
        assertThat(api.await(quick)).isEqualTo("SUCCEEDED");
        Files.createFile(folder.resolve("slow"));
        assertThat(api.await(slow)).isEqualTo("SUCCEEDED");
        assertThat(folder.resolve("quick.txt")).hasContent("new");
        assertThat(folder.resolve("slow.txt")).hasContent("old");

        String cut = api.start("cut.kjb");
        String last = api.run("quick.kjb", Map.of()).at("/id");
        Map<String, String> before = new HashMap<>();
        for (String id : List.of(slow, quick, last)) {
            before.put(id, api.get("/api/runs/" + id).body() + api.log(id));
        }
        first.process().destroyForcibly().waitFor();

        Path config = Files.writeString(
                folder.resolve("carte.xml"),
                "<slave_config><slaveserver><hostname>127.0.0.1</hostname><port>0</port>"
                        + "<username>etl</username><password>" + Passwords.obfuscate("from-config", new Variables())
                        + "</password></slaveserver></slave_config>");
        Product.Started second = start("carte.sh", config, "--drain-seconds", 3);
        Api again = new Api(URI.create(find(ADDRESS, second))).as("admin", password);
        for (String id : before.keySet()) {
            assertThat(again.get("/api/runs/" + id).body() + again.log(id))
                    .isEqualTo(before.get(id))
                    .contains("helper", "before the wait");
        }
        assertThat(again.status(cut)).isEqualTo("INTERRUPTED");

        sendsALocalJob(again.address());

        String drained = again.start("drained.kjb");
        again.start("stopped.kjb");
        second.process().destroy();
        eventually("it drains", () -> again.get("/health").status() == 503);
        Files.createFile(folder.resolve("drained"));
        assertThat(again.await(drained)).isEqualTo("SUCCEEDED");
        assertThat(second.await().output()).contains("Stopped.").doesNotContain(password, "ERROR");
        assertThat(folder.resolve("drained.txt")).hasContent("new");
        assertThat(folder.resolve("stopped.txt")).doesNotExist();
    }

    private void sendsALocalJob(URI server) throws Exception {
        Path local = Files.createDirectories(folder.resolve("laptop/jobs"));
        // The server's own libraries must not be among the classes that a script sees.
        Ktr.chain(
                local.resolveSibling("look-x.ktr"),
                Ktr.rows(1),
                Ktr.script(
                        "[typeof Packages.com.fasterxml.jackson.databind.ObjectMapper, typeof Packages.io.javalin.Javalin, typeof Packages.acme.Helper].join(' ')",
                        ""),
                Ktr.write("seen.txt"));
        Path job = Kjb.chain(
                local.resolve("sent.kjb"),
                Kjb.parameters("WHICH"),
                Kjb.entry("Look", "TRANS", "<filename>" + local.getParent() + "/look-${WHICH}.ktr</filename>"),
                Kjb.say("running in ${Internal.Entry.Current.Directory}"),
                Kjb.entry("Fail", "ABORT", ""));

        Product.Ended ended = product.with("SAMOVAR_USER", "etl")
                .with("SAMOVAR_PASSWORD", "from-config")
                .samovar("run", job, "-p", "WHICH=x", "--server", server);

        assertThat(ended.output()).containsPattern("running in \\S+/submissions/\\w+/jobs");
        assertThat(ended.exitCode()).isEqualTo(1);
        assertThat(folder.resolve("seen.txt")).hasContent("object object function");
    }
}
