package dev.samovar.kernel;

import static dev.samovar.kernel.Harness.hops;
import static dev.samovar.kernel.Harness.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.golden.GoldenTests;
import dev.samovar.kernel.golden.JUnitReport;
import dev.samovar.kernel.golden.TestPlan;
import dev.samovar.kernel.golden.TestResult;
import dev.samovar.kernel.run.Launch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GoldenTestsTest {
    @TempDir
    Path folder;

    private Harness harness;
    private GoldenTests tests;
    private Path test;

    @BeforeEach
    void start() {
        harness = new Harness(folder);
        tests = new GoldenTests(() -> new Launch(""), harness::run);
        test = folder.resolve("a.test");
    }

    private void save(String... parts) {
        harness.save("a.ktr", "<transformation>" + String.join("", parts) + "</transformation>");
    }

    private void saveChain(String source, int to, int by) {
        save(
                step("in", source, to > 0 ? "<to>" + to + "</to>" : ""),
                step("b", "Times", "<by>" + by + "</by>"),
                step("out", "Write", "<file>out.txt</file>"),
                hops("in>b", "b>out"));
    }

    private TestResult record(String csv) {
        List<TestPlan.Input> inputs =
                csv.isEmpty() ? List.of() : List.of(new TestPlan.Input("in", harness.save("in.csv", csv)));
        return tests.record(
                test,
                new TestPlan(
                        folder.resolve("a.ktr").toString(),
                        List.of(),
                        inputs,
                        List.of(),
                        List.of(),
                        List.of(),
                        List.of()));
    }

    @Test
    void recordsWhatAnOutputWouldHaveGotAndShowsWhatChanges() {
        saveChain("Source", 2, 10);
        assertThat(record("").details()).containsExactly("'out': 2 rows in expected/out.csv", "'out' is switched off");
        assertThat(test.resolve("expected/out.csv")).hasContent("n:Integer,product:Integer\n1,10\n2,20\n");
        assertThat(tests.verify(test).verdict()).isEqualTo(TestResult.Verdict.PASSED);
        assertThat(GoldenTests.find(List.of(folder.resolve("a.ktr"), folder))).containsExactly(test);

        saveChain("Source", 3, 11);
        TestResult result = tests.verify(test);
        assertThat(result.details())
                .map(String::strip)
                .containsExactly(
                        "'out' differs from expected/out.csv",
                        "Rows: 2 expected, 3 found; 2 missing (-), 3 unexpected (+)",
                        "- line 2: n='1', product='10'",
                        "+ row 1: product is '11', not '10'",
                        "- line 3: n='2', product='20'",
                        "+ row 2: product is '22', not '20'",
                        "+ row 3: n='3', product='33'");
        Element suite = XmlReader.parse(JUnitReport.of(List.of(result), Path::toString));
        assertThat(suite.attributes()).containsEntry("failures", "1");
        assertThat(suite.text("testcase/failure")).contains("product is '11'");

        assertThat(record("").verdict()).isEqualTo(TestResult.Verdict.ERROR);
        tests.update(test);
        assertThat(tests.verify(test).verdict()).isEqualTo(TestResult.Verdict.PASSED);
        assertThat(folder.resolve("out.txt")).doesNotExist();
    }

    @Test
    void orderCountsUnlessStreamsMeet() throws IOException {
        saveChain("Source", 2, 1);
        record("");
        Files.writeString(test.resolve("expected/out.csv"), "n:Integer,product:Integer\r\n2,2\r\n1,1\r\n");
        assertThat(tests.verify(test).details()).anyMatch(line -> line.contains("their order is not"));

        test = folder.resolve("b.test");
        save(
                step("a", "Source", "<to>2</to>"),
                step("b", "Source", "<to>2</to>"),
                step("c", "Ordered", ""),
                hops("a>c", "b>c"));
        assertThat(record("").details()).containsExactly("'c': 4 rows, in any order, in expected/c.csv");
        assertThat(tests.verify(test).verdict()).isEqualTo(TestResult.Verdict.PASSED);
    }

    @Test
    void replacesAStepThatIsNotEvenThereAndKeepsEveryValue() {
        saveChain("NoSuchStep", 0, 2);
        record(
                "\uFEFFn:Integer,text,at:Timestamp\n1,\"a,\"\"b\"\"\n\",2024-02-29 13:05:00.000000001\n\n,\"\",\n3,,2024-03-01\n");
        assertThat(test.resolve("expected/out.csv"))
                .hasContent(
                        "n:Integer,text:String,at:Timestamp,product:Integer\n1,\"a,\"\"b\"\"\n\",2024-02-29T13:05:00.000000001,2\n,\"\",,\n3,,2024-03-01T00:00:00.000000000,6\n");
        assertThat(tests.verify(test).verdict()).isEqualTo(TestResult.Verdict.PASSED);
    }

    @Test
    void anInputTakesTheTypesOfTheStepThatItReplaces() {
        saveChain("Source", 0, 2);
        assertThat(record("n\nx\n").details()).singleElement().asString().contains("in.csv: Line 2", "'x'");
        assertThat(record("m\n1\n").details()).singleElement().asString().contains("field 'n'");
        assertThat(record("n;m\n1;2\n").details()).singleElement().asString().contains("commas");
        assertThat(test).doesNotExist();
        record("other,N\na,4\n");
        assertThat(test.resolve("expected/out.csv")).hasContent("n:Integer,product:Integer\n4,8\n");
    }

    @Test
    void aWriterThatWasAddedLaterDoesNotRun() {
        saveChain("Source", 1, 1);
        record("");
        save(
                step("in", "Source", ""),
                step("new", "Write", "<file>new.txt</file>"),
                step("out", "Pass", ""),
                hops("in>new", "new>out"));
        assertThat(tests.verify(test).details()).singleElement().asString().contains("Nothing was run", "'new'");
        assertThat(folder.resolve("new.txt")).doesNotExist();
    }
}
