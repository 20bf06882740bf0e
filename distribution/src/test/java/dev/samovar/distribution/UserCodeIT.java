package dev.samovar.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What users' code needs of the whole product: its libraries, and its way of stopping. */
class UserCodeIT {
    @TempDir
    Path folder;

    private Path scriptFile(String expression) throws IOException {
        return Ktr.chain(folder.resolve("t.ktr"), Ktr.rows(1), Ktr.script(expression, ""), Ktr.write("${OUT}"));
    }

    @Test
    void aUsersOwnVersionOfALibraryWins() throws Exception {
        Path file = scriptFile(
                "org.apache.commons.lang.StringUtils.reverse('ab') + org.apache.commons.io.FilenameUtils.getExtension('a.c')");
        try (RunningKernel running = new RunningKernel(folder)) {
            assertThat(running.run(file)).isEqualTo("bac");

            running.deploy("lang.jar", new Jars(folder.resolve("build")).plain("""
                    package org.apache.commons.lang;
                    public class StringUtils { public static String reverse(String text) { return "own"; } }"""));

            assertThat(running.run(file)).isEqualTo("ownc");
        }
    }

    @Test
    void codeThatUsedAJarDoesNotKeepItsClassLoader() throws Exception {
        Path file = Ktr.chain(
                folder.resolve("t.ktr"),
                Ktr.rows(1),
                Ktr.script("new Packages.acme.Tool().name() + <a>b</a>", ""),
                Ktr.java("java.util.Optional.of(new acme.Tool()).map(tool -> tool.name()).get()"),
                Ktr.write("${OUT}"));
        byte[] jar = new Jars(folder.resolve("build")).plain("""
                package acme;
                public class Tool { static { %s } public String name() { return "a"; } }""".formatted(Loaders.note("Tool")));
        try (Loaders loaders = new Loaders();
                RunningKernel running = new RunningKernel(folder)) {
            running.deploy("tool.jar", jar);
            assertThat(running.run(file)).isEqualTo("ab,a");

            Files.delete(folder.resolve("plugins/tool.jar"));
            running.kernel.plugins().refresh();

            assertThat(loaders.seen()).isOne();
            Product.eventually("the class loader is collected", () -> loaders.aliveAfterCollection() == 0);
        }
    }

    @Test
    void stopEndsAnEndlessScriptThatCatchesEverything() throws Exception {
        Path reached = folder.resolve("reached");
        Path file = scriptFile(
                "(function() { touch('%s'); for (;;) try { for (;;) {} } catch (e) {} })()".formatted(reached));
        Product.Started started = new Product(folder).with("OPT", "-DOUT=out").start("samovar", "run", file);
        Product.eventually("the script runs", () -> Files.exists(reached));

        started.process().destroy();

        assertThat(started.await().output()).contains("Finished processing").doesNotContainIgnoringCase("abandon");
    }

    @Test
    void aScriptSendsMail() throws Exception {
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
                RunningKernel running = new RunningKernel(folder)) {
            server.setSoTimeout(60_000);
            Callable<String> run = running.start(scriptFile(
                    "(sendMail('127.0.0.1:%d', 'a@example.invalid', 'b@example.invalid', 'Hi\\nBcc: c', 'Body'), 'sent')"
                            .formatted(server.getLocalPort())));

            List<String> heard = receiveMail(server);

            assertThat(run.call()).isEqualTo("sent");
            assertThat(heard)
                    .contains("RCPT TO:<b@example.invalid>", "Subject: Hi", "Body")
                    .doesNotContain("Bcc: c");
        }
    }

    private static List<String> receiveMail(ServerSocket server) throws IOException {
        List<String> heard = new ArrayList<>();
        try (Socket client = server.accept()) {
            BufferedReader in = new BufferedReader(new InputStreamReader(client.getInputStream(), UTF_8));
            client.getOutputStream().write("220 ready\r\n".getBytes(UTF_8));
            boolean inMessage = false;
            for (String line = in.readLine(); line != null && !line.equals("QUIT"); line = in.readLine()) {
                heard.add(line);
                inMessage = line.equals("DATA") || (inMessage && !line.equals("."));
                String reply = line.equals("DATA") ? "354 go on\r\n" : inMessage ? "" : "250 ok\r\n";
                client.getOutputStream().write(reply.getBytes(UTF_8));
            }
        }
        return heard;
    }
}
