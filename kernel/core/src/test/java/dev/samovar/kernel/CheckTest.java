package dev.samovar.kernel;

import static dev.samovar.kernel.Harness.hops;
import static dev.samovar.kernel.Harness.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.check.Checker;
import dev.samovar.kernel.check.FileReport;
import dev.samovar.kernel.check.Finding;
import dev.samovar.kernel.check.HtmlReport;
import dev.samovar.kernel.check.Report;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckTest {
    @TempDir
    Path folder;

    private Harness harness;

    @BeforeEach
    void start() {
        harness = new Harness(folder);
    }

    private void transformation(String name, String... parts) {
        harness.save(name, "<transformation>" + String.join("", parts) + "</transformation>");
    }

    /** A job whose entries, given by their settings, follow each other. */
    private void job(String name, String... entries) {
        StringBuilder xml =
                new StringBuilder("<job><entries><entry><name>0</name><type>Launches</type><start>Y</start></entry>");
        StringBuilder hops = new StringBuilder();
        for (int i = 1; i <= entries.length; i++) {
            xml.append("<entry><name>" + i + "</name><type>Launches</type>" + entries[i - 1] + "</entry>");
            hops.append("<hop><from>" + (i - 1) + "</from><to>" + i + "</to></hop>");
        }
        harness.save(name, xml + "</entries><hops>" + hops + "</hops></job>");
    }

    private Report check(Function<Checker, Report> work) {
        try (Session session = harness.open(new Launch("").offline(), Engines::run)) {
            return work.apply(new Checker(session));
        }
    }

    private Report checkFolder() {
        return check(checker -> checker.check(List.of(folder)));
    }

    private FileReport unsaved(String... parts) {
        KettleFile file = new KettleFile(
                folder.resolve("new.ktr"),
                XmlReader.parse("<transformation>" + String.join("", parts) + "</transformation>"));
        return check(checker -> checker.check(file)).files().get(0);
    }

    private List<String> found(Report report, String file) {
        return found(report.of(folder.resolve(file)).orElseThrow());
    }

    private static List<String> found(FileReport file) {
        return file.findings().stream()
                .map(finding -> finding.severity() + " " + finding.code() + " " + finding.step())
                .toList();
    }

    @Test
    void carriesLayoutsAlongHopsUntilOnlyARunCanTell() {
        FileReport file = unsaved(
                step("a", "Source", ""),
                step("b", "Times", ""),
                step("c", "Times", "<field>gone</field>"),
                step("d", "Concat", ""),
                step("e", "Times", "<field>unknown</field>"),
                hops("a>b", "b>c", "b>d", "d>e"));
        assertThat(found(file)).containsExactly("ERROR MISSING_FIELD c");
        assertThat(file.findings().get(0).line()).isEqualTo(3);
        assertThat(file.layouts().get("b").input().orElseThrow().names()).containsExactly("n");
        assertThat(file.layouts().get("b").output().orElseThrow().names()).containsExactly("n", "product");
        assertThat(file.layouts().get("e").input()).isEmpty();
        assertThat(file.supported()).isTrue();
        assertThat(file.ready()).isFalse();
    }

    @Test
    void anErrorHopCarriesTheInputAndTheErrorFields() {
        FileReport file = unsaved(
                step("a", "Source", ""),
                step("b", "Times", ""),
                step("c", "Pass", ""),
                hops("a>b", "b>c"),
                "<step_error_handling><error><source_step>b</source_step><target_step>c</target_step><is_enabled>Y</is_enabled><descriptions_valuename>why</descriptions_valuename></error></step_error_handling>");
        assertThat(file.layouts().get("c").input().orElseThrow().names()).containsExactly("n", "why");
    }

    @Test
    void anUndefinedVariableNeitherHidesNorMakesAnUnsupportedSetting() {
        FileReport honoured = unsaved(step("a", "Source", "<to>${LAST}</to>"));
        assertThat(found(honoured)).containsExactly("ERROR UNDEFINED_VARIABLE a");
        assertThat(honoured.supported()).isTrue();
        assertThat(honoured.layouts().get("a").output()).isPresent();

        FileReport refused = unsaved(step("a", "Source", "<to>${LAST}</to><backwards>${LAST}</backwards>"));
        assertThat(found(refused))
                .containsExactlyInAnyOrder("ERROR UNDEFINED_VARIABLE a", "ERROR UNSUPPORTED_SETTING a");
        assertThat(refused.supported()).isFalse();
    }

    @Test
    void ranksMissingStepsByTheFilesThatTheyBlock() {
        transformation("one.ktr", step("a", "Neo", ""), step("b", "Neo", ""), step("c", "Beam", ""));
        transformation("two.KTR", step("a", "Neo", ""));
        transformation("unused.ktr", step("a", "Beam", "<GUI><draw>N</draw></GUI>"));
        harness.save("broken.ktr", "<transformation>\n<step>");
        Report report = checkFolder();
        assertThat(report.gaps(ErrorCode.MISSING_PLUGIN))
                .containsExactly(new Report.Gap("Neo", 2, 1), new Report.Gap("Beam", 1, 0));
        assertThat(report.supported()).isEqualTo(1);
        assertThat(report.files().get(0).findings().get(0).line()).isEqualTo(2);
    }

    @Test
    void judgesACalledFileWithWhatItsCallersGiveIt() {
        transformation("sets.ktr", step("a", "Export", "<variable>LAST</variable>"));
        transformation(
                "reads.ktr",
                "<info><parameters><parameter><name>FACTOR</name><default_value>x</default_value></parameter></parameters></info>",
                step("a", "Source", "<to>${LAST}</to>"),
                step("b", "Times", "<by>${FACTOR}</by>"),
                step("c", "Source", "<to>${NEVER}</to>"),
                hops("a>b"));
        job(
                "main.kjb",
                "<file>sets.ktr</file>",
                "<file>reads.ktr</file><pass>FACTOR</pass><pass>TYPO</pass>",
                "<file>gone.ktr</file>",
                "<file>${LAST}.ktr</file>");
        Report report = checkFolder();
        assertThat(found(report, "reads.ktr")).containsExactly("NOTE UNDEFINED_VARIABLE c");
        assertThat(found(report, "main.kjb")).containsExactly("WARNING UNDECLARED_PARAMETER 2", "ERROR MISSING_FILE 3");
        assertThat(report.supported()).isEqualTo(3);
        assertThat(check(checker -> checker.check(List.of(folder.resolve("main.kjb"))))
                        .files())
                .hasSize(3);
    }

    @Test
    void endsOnFilesThatCallEachOther() {
        job("a.kjb", "<file>b.kjb</file>");
        job("b.kjb", "<file>a.kjb</file>");
        assertThat(checkFolder().files())
                .extracting(FileReport::calls)
                .containsExactly(List.of(folder.resolve("b.kjb")), List.of(folder.resolve("a.kjb")));
    }

    @Test
    void followsNoUrlAndLooksUpNoHost() {
        job("known.kjb", "<file>remote://host/a.ktr</file>");
        job("unknown.kjb", "<file>s3://bucket/a.ktr</file>");
        // Were it looked up, this would be refused as a malformed address, without a query.
        transformation("host.ktr", step("a", "Export", "<host>[no address]</host>"));
        Report report = checkFolder();
        assertThat(found(report, "known.kjb")).containsExactly("NOTE OFFLINE 1");
        assertThat(found(report, "unknown.kjb")).containsExactly("ERROR MISSING_PLUGIN 1");
        assertThat(found(report, "host.ktr")).containsExactly("NOTE DIFFERS_FROM_KETTLE a");
    }

    @Test
    void warnsOfWhatRunsAndMayBeWrong() {
        assertThat(found(unsaved(
                        step("a", "Source", ""),
                        step("b", "Runs", ""),
                        step("c", "Ordered", ""),
                        step("d", "Runs", ""),
                        hops("a>b", "a>c", "c>d"))))
                .containsExactly("WARNING UNSORTED_INPUT b");
        assertThat(found(unsaved(step("a", "Export", "<variable>V</variable>"), step("b", "Source", "<to>${V}</to>"))))
                .contains("WARNING VARIABLE_SET_AND_READ b");
        assertThat(found(unsaved(
                        step("a", "Source", ""),
                        step("b", "Count", "<field>m</field>"),
                        step("c", "Pass", ""),
                        hops("a>c", "b>c"))))
                .containsExactly("WARNING LAYOUT_MISMATCH c");
    }

    @Test
    void showsNoPartOfAPassword() {
        FileReport file = unsaved(
                step("a", "Source", "<password>x${secret}y</password><proxy_password>${PROXY}</proxy_password>"));
        assertThat(file.findings())
                .extracting(Finding::message)
                .noneMatch(message -> message.contains("secret"))
                .anyMatch(message -> message.contains("PROXY"));
    }

    @Test
    void markupInANameStaysText() {
        transformation("a.ktr", step("&lt;script&gt;", "&lt;b&gt;", ""));
        assertThat(HtmlReport.of(checkFolder(), Path::toString))
                .contains("&lt;script&gt;")
                .doesNotContain("<script>")
                .contains("<td class=\"\">&lt;b&gt;");
    }
}
