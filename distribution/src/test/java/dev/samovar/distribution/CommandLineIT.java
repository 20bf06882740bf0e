package dev.samovar.distribution;

import static dev.samovar.distribution.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineIT {
    @TempDir
    Path folder;

    private Product product;

    @BeforeEach
    void prepare() {
        product = new Product(folder);
    }

    private List<String> stagedFiles() {
        return Stream.of(folder.toFile().list())
                .filter(name -> name.endsWith(".tmp"))
                .toList();
    }

    private Product.Started startEndlessWrite() throws Exception {
        Files.writeString(folder.resolve("out.txt"), "old");
        Path file = Ktr.chain(
                folder.resolve("endless.ktr"),
                Ktr.rows(1),
                Ktr.script("(function() { while (true) {} })()", ""),
                Ktr.write("out.txt"));
        Product.Started started = product.start("samovar", "run", file);
        eventually("the output is open", () -> !stagedFiles().isEmpty());
        return started;
    }

    @Test
    void panTakesKettlesFlagsAndOptions() throws Exception {
        Ktr.chain(
                folder.resolve("t.ktr"),
                XmlReader.parse(
                        "<info><parameters><parameter><name>P</name><description>why</description></parameter></parameters></info>"),
                Ktr.rows(1),
                Ktr.script("getVariable('P', '') + getVariable('D', '')", ""),
                Ktr.write("out.txt"));
        product.with("PENTAHO_DI_JAVA_OPTIONS", "-Xmx200m -XX:+UseG1GC -DD=defined");

        Product.Ended run = product.start("pan.sh", "/file:t.ktr", "-param:P=a b=", "-logfile", "pan.log")
                .await();

        assertThat(run.exitCode()).as(run.output()).isZero();
        assertThat(folder.resolve("out.txt")).hasContent("a b=defined");
        assertThat(Files.readString(folder.resolve("pan.log")))
                .containsPattern(
                        "(?m)^\\d{4}/\\d\\d/\\d\\d \\d\\d:\\d\\d:\\d\\d - Write\\.0 - Finished processing \\(I=0, O=1, R=1, W=1, U=0, E=0\\)$");
        assertThat(product.start("pan.sh", "-file=t.ktr", "-listparam").await())
                .isEqualTo(new Product.Ended(7, "Parameter: P= : why\n"));
    }

    @Test
    void exitsWithKettlesCodes() throws Exception {
        assertThat(product.start("pan.sh").await().exitCode()).isEqualTo(9);
        assertThat(product.start("pan.sh", "-level=Basic").await().exitCode()).isEqualTo(7);
        assertThat(product.start("pan.sh", "-file=absent.ktr").await().exitCode())
                .isEqualTo(1);
        assertThat(product.start("kitchen.sh", "-file=absent.kjb").await().exitCode())
                .isEqualTo(7);
        assertThat(product.start("kitchen.sh", "-version").await().exitCode()).isEqualTo(6);
        assertThat(product.samovar("run", "t.ktr", "--levle", "Debug").exitCode())
                .isEqualTo(8);
        assertThat(product.samovar("run", Ktr.chain(folder.resolve("t.ktr"), Ktr.rows(1), Ktr.write("/dev/null/x")))
                        .exitCode())
                .isEqualTo(3);
    }

    @Test
    void runsFromAFileRepositoryWithAnEnvironmentFile() throws Exception {
        Ktr.chain(
                Files.createDirectories(folder.resolve("repo/loads")).resolve("daily.ktr"),
                Ktr.rows(1),
                Ktr.script("getVariable('STAGE', '')", ""),
                Ktr.write("out.txt"));
        Path kettle = Files.createDirectory(folder.resolve(".kettle"));
        Files.writeString(
                kettle.resolve("repositories.xml"),
                "<repositories><repository><id>KettleFileRepository</id><name>files</name><base_directory>repo</base_directory></repository></repositories>");
        Files.writeString(kettle.resolve("kettle.properties"), "\uFEFFSTAGE=test");
        Files.writeString(folder.resolve("live.properties"), "STAGE=live");

        product.start("pan.sh", "-rep=files", "-dir=/loads", "-trans=daily").await();
        assertThat(folder.resolve("out.txt")).hasContent("test");

        product.samovar("run", "repo/loads/daily.ktr", "--env", "live.properties");
        assertThat(folder.resolve("out.txt")).hasContent("live");
    }

    @Test
    void badInputGivesOneMessageAndNoOutput() throws Exception {
        Element connection =
                XmlReader.parse("<connection><name>db</name><type>H2</type><database>mem:</database></connection>");
        Map<Element, String> causes = Map.of(
                Ktr.step("Bad", "Unheard", ""), "'Unheard'",
                Ktr.step("Bad", "SelectValues", "<fields><field><name>absent</name></field></fields>"), "'absent'",
                Ktr.step(
                                "Bad",
                                "SelectValues",
                                "<fields><meta><name>script</name><type>Integer</type></meta></fields>"),
                        "Row 1",
                Ktr.script("(", "").withText("name", "Bad"), "line 1",
                Ktr.step("Bad", "ExecSQL", "<connection>db</connection><sql>SELEKT 1</sql>"), "SELEKT");

        for (Map.Entry<Element, String> cause : causes.entrySet()) {
            Product.Ended run = product.samovar(
                    "run",
                    Ktr.chain(
                            folder.resolve("t.ktr"),
                            connection,
                            Ktr.rows(1),
                            Ktr.script("'ten'", ""),
                            cause.getKey(),
                            Ktr.write("out.txt")));

            assertThat(run.exitCode()).isNotZero();
            assertThat(run.errors()).as(run.output()).singleElement().asString().contains("t.ktr, step 'Bad'");
            assertThat(run.output()).contains(cause.getValue()).doesNotContain("\tat ");
            assertThat(folder.resolve("out.txt")).doesNotExist();
            assertThat(stagedFiles()).isEmpty();
        }
    }

    @Test
    void sigtermRollsBack() throws Exception {
        Product.Started started = startEndlessWrite();

        started.process().destroy();

        assertThat(started.await().exitCode()).isEqualTo(143);
        assertThat(folder.resolve("out.txt")).hasContent("old");
        assertThat(stagedFiles()).isEmpty();
    }

    @Test
    void theNextRunClearsUpAfterSigkill() throws Exception {
        startEndlessWrite().process().destroyForcibly().waitFor();
        assertThat(stagedFiles()).isNotEmpty();

        product.samovar("plugins");

        assertThat(folder.resolve("out.txt")).hasContent("old");
        assertThat(stagedFiles()).isEmpty();
        assertThat(folder.resolve("state/run")).isEmptyDirectory();
    }
}
