package dev.samovar.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.Counter;
import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JobEngineTest {
    @TempDir
    Path folder;

    private Harness harness;

    @BeforeEach
    void createHarness() {
        harness = new Harness(folder);
    }

    static String entry(String name, String type, String settings) {
        return "<entry><name>" + name + "</name><type>" + type + "</type>" + settings + "</entry>";
    }

    static String visit(String name, String outcome) {
        return entry(name, "Visit", "<outcome>" + outcome + "</outcome>");
    }

    private Launch job(String file, String entries, String... hops) {
        return new Launch(harness.save(file, jobXml(entries, hops)));
    }

    /** Each hop is "from to when", where when is Y, N or *. */
    static String jobXml(String entries, String... hops) {
        StringBuilder xml = new StringBuilder(
                "<job><entries>" + entry("start", "Begin", "<start>Y</start>") + entries + "</entries><hops>");
        for (String hop : hops) {
            String[] parts = hop.split(" ", -1);
            xml.append(
                    "<hop><from>%s</from><to>%s</to><evaluation>%s</evaluation><unconditional>%s</unconditional></hop>"
                            .formatted(parts[0], parts[1], parts[2], parts[2].equals("*") ? "Y" : "N"));
        }
        return xml + "</hops></job>";
    }

    private List<String> visited() {
        return visited(harness);
    }

    static List<String> visited(Harness harness) {
        return harness.log.stream()
                .filter(line -> line.contains("visited "))
                .map(line -> line.substring(line.lastIndexOf(' ') + 1))
                .toList();
    }

    @Test
    void followsMatchingHopsDepthFirst() {
        Outcome outcome = harness.run(job(
                "j.kjb",
                visit("a", "false") + visit("b", "") + visit("c", "") + visit("d", "") + visit("e", "false"),
                "start a *",
                "a b N",
                "a c Y",
                "a e *",
                "b d Y"));

        assertThat(visited()).containsExactly("a", "b", "d", "e");
        assertThat(outcome.succeeded()).isFalse();
    }

    @Test
    void aFailureHopHandlesAnError() {
        Outcome outcome = harness.run(job("j.kjb", visit("a", "throw") + visit("b", ""), "start a *", "a b N"));

        assertThat(harness.errors()).singleElement().asString().contains("j.kjb, entry 'a': it broke");
        assertThat(outcome.succeeded()).isTrue();
    }

    @Test
    void anUnsupportedSettingIsNotHandledByAFailureHop() {
        Outcome outcome = harness.run(
                job("j.kjb", entry("a", "Visit", "<colour>red</colour>") + visit("b", ""), "start a *", "a b *"));

        assertThat(visited()).isEmpty();
        assertThat(outcome.succeeded()).isFalse();
    }

    @Test
    void anUnsupportedCalledFileIsNotHandledByAFailureHop() {
        job("inner.kjb", entry("a", "Unheard", ""), "start a *");

        Outcome outcome = harness.run(job(
                "j.kjb", entry("call", "Run", "<file>inner.kjb</file>") + visit("b", ""), "start call *", "call b N"));

        assertThat(visited()).isEmpty();
        assertThat(outcome.succeeded()).isFalse();
    }

    @Test
    void onlyAnUnconditionalHopLeavesAnEntryThatDoesNotEvaluate() {
        harness.run(job("j.kjb", visit("a", "") + visit("b", ""), "start a Y", "start b *"));

        assertThat(visited()).containsExactly("b");
    }

    @Test
    void aLoopNeedsNoStack() {
        Outcome outcome = harness.run(job("j.kjb", entry("a", "Repeat", "<times>50000</times>"), "start a *", "a a Y")
                .level(LogLevel.ERROR));

        assertThat(outcome.result().count(Counter.READ)).isEqualTo(50_000);
    }

    @Test
    void anErrorInOneParallelBranchFailsTheJob() {
        Outcome outcome = harness.run(job(
                "j.kjb",
                entry("fork", "Visit", "<parallel>Y</parallel>") + visit("a", "throw") + visit("b", ""),
                "start fork *",
                "fork a *",
                "fork b *"));

        assertThat(visited()).containsExactlyInAnyOrder("fork", "a", "b");
        assertThat(outcome.succeeded()).isFalse();
    }

    @Test
    void aVariableReachesAsFarAsItsScope() {
        job(
                "inner.kjb",
                entry("a", "Set", "<variable>NEAR</variable><scope>NEAREST_JOB</scope>")
                        + entry("b", "Set", "<variable>FAR</variable><scope>CALLING_JOB</scope>"),
                "start a *",
                "a b *");

        harness.run(job(
                "outer.kjb",
                entry("call", "Run", "<file>inner.kjb</file>")
                        + entry("say", "Say", "<text>${NEAR} ${FAR} ${Internal.Job.Name}</text>"),
                "start call *",
                "call say Y"));

        assertThat(harness.log).anyMatch(line -> line.endsWith("${NEAR} set outer"));
    }

    @Test
    void endlessMutualCallsStopAtTheLimit() {
        job("b.kjb", entry("call", "Run", "<file>a.kjb</file>"), "start call *");

        Outcome outcome = harness.run(job("a.kjb", entry("call", "Run", "<file>b.kjb</file>"), "start call *"));

        assertThat(outcome.succeeded()).isFalse();
        assertThat(harness.errors()).singleElement().asString().contains("nested more than 64 deep");
    }

    @Test
    void aMissingPluginStopsTheJobBeforeItBegins() {
        Outcome outcome = harness.run(job("j.kjb", visit("a", "") + entry("b", "Unknown", ""), "start a *", "a b Y"));

        assertThat(visited()).isEmpty();
        assertThat(outcome.stage()).isEqualTo(Outcome.Stage.LOADING);
    }
}
