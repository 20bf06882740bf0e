package dev.samovar.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** check, preview, test, graph, steps and completion, as a user types them. */
class InspectionIT {
    @TempDir
    Path folder;

    private Product product;

    private void saveChain(String greeting) throws IOException {
        Ktr.chain(
                folder.resolve("a.ktr"),
                Ktr.rows(30),
                Ktr.step(
                        "Greet",
                        "Constant",
                        "<fields><field><name>greeting</name><type>String</type><nullif>" + greeting
                                + "</nullif></field></fields>"),
                Ktr.write("out"));
    }

    @BeforeEach
    void start() throws IOException {
        product = new Product(folder);
        saveChain("hello");
    }

    @Test
    void checkExitsWithOneOnlyForErrors() throws Exception {
        assertThat(product.samovar("check", "a.ktr").exitCode()).isZero();
        Ktr.chain(folder.resolve("b.ktr"), Ktr.rows(1), Ktr.step("Graph", "Neo4JOutput", ""));
        Product.Ended ended = product.samovar("check", ".", "--json");
        assertThat(ended.exitCode()).isEqualTo(1);
        assertThat(ended.output())
                .containsSubsequence(
                        "\"a.ktr\"",
                        "\"supported\" : true",
                        "\"b.ktr\"",
                        "\"supported\" : false",
                        "MISSING_PLUGIN",
                        "\"Graph\"");
    }

    @Test
    void previewAndTestWriteNothing() throws Exception {
        assertThat(product.samovar("preview", "a.ktr", "--step", "Greet", "--rows", 2)
                        .output()
                        .lines())
                .containsExactly("greeting", "String", "--------", "hello", "hello", "(first 2 rows)");
        assertThat(product.samovar("preview", "a.ktr", "--step", "Write").output())
                .contains("'Write'", "--allow-writes");
        assertThat(product.samovar("test", "--record", "a.ktr").exitCode()).isZero();
        saveChain("goodbye");
        Product.Ended ended = product.samovar("test", ".", "--junit", "results.xml");
        assertThat(ended.exitCode()).isEqualTo(1);
        assertThat(ended.output()).contains("FAILED   a.test", "'hello'", "'goodbye'", "0 of 1 passed");
        assertThat(folder.resolve("results.xml")).content().contains("failures=\"1\"");
        assertThat(folder.resolve("out")).doesNotExist();
    }

    @Test
    void bashCompletesCommandsAndTheirOptions() throws Exception {
        String script = product.samovar("completion", "bash").output() + """
            COMP_WORDS=(samovar pre); COMP_CWORD=1; _samovar; echo "${COMPREPLY[@]}"
            COMP_WORDS=(samovar check --h); COMP_CWORD=2; _samovar; echo "${COMPREPLY[@]}"
            """;
        Process bash = new ProcessBuilder("bash", "-c", script)
                .redirectErrorStream(true)
                .start();
        assertThat(new String(bash.getInputStream().readAllBytes(), UTF_8).lines())
                .containsExactly("preview", "--html");
    }

    @Test
    void aPlainRunLoadsNoneOfThis() throws Exception {
        String loaded =
                product.with("OPT", "-verbose:class").samovar("run", "a.ktr").output();
        assertThat(loaded).contains("dev.samovar.kernel.transformation.");
        assertThat(loaded.lines())
                .noneMatch(line ->
                        line.matches(".*(kernel\\.(check|trial|golden|diagram|reference)|fastcsv\\.writer)\\..*"));
    }
}
