package dev.samovar.kernel;

import static dev.samovar.kernel.JobEngineTest.entry;
import static dev.samovar.kernel.JobEngineTest.visit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.kernel.resume.Bookmark;
import dev.samovar.kernel.resume.ResumeCodec;
import dev.samovar.kernel.resume.ResumePoint;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeTest {
    private static final String ABORT = entry("abort", "GiveUp", "");
    private static final String FLAKY = visit("flaky", "${OUTCOME}");

    @TempDir
    Path folder;

    private Harness harness;
    private Optional<ResumePoint> point = Optional.empty();

    @BeforeEach
    void createHarness() {
        harness = new Harness(folder);
    }

    private void job(String file, String entries, String... hops) {
        harness.save(file, JobEngineTest.jobXml(entries, hops));
    }

    /** Runs or resumes main.kjb, through the saved form of the point, and tells which entries it has visited. */
    private List<String> run(String outcomeOfFlaky) {
        harness.log.clear();
        Bookmark bookmark = new Bookmark(point);
        Outcome outcome = harness.run(new Launch("main.kjb")
                .variables(Map.of("OUTCOME", outcomeOfFlaky))
                .bookmark(bookmark));
        point = bookmark.failure().map(ResumeCodec::encode).map(ResumeCodec::decode);
        assertThat(point.isEmpty()).as(harness.log.toString()).isEqualTo(outcome.succeeded());
        return JobEngineTest.visited(harness);
    }

    @Test
    void goesOnAtTheEntryThatFailedAndNotAtItsHandlers() {
        job(
                "main.kjb",
                visit("a", "") + FLAKY + visit("mail", "throw") + visit("z", "") + visit("sibling", "") + ABORT,
                "start a *",
                "a flaky Y",
                "a sibling Y",
                "flaky z Y",
                "flaky mail N",
                "mail abort *");

        assertThat(run("throw")).containsExactly("a", "flaky", "mail");
        assertThat(run("throw")).containsExactly("flaky", "mail");
        assertThat(run("")).containsExactly("flaky", "z", "sibling");
    }

    @Test
    void anErrorThatWasMadeGoodIsNotReturnedTo() {
        job(
                "main.kjb",
                visit("a", "throw") + visit("fallback", "") + visit("load", "") + FLAKY + ABORT,
                "start a *",
                "a load Y",
                "a fallback N",
                "fallback load Y",
                "load flaky Y",
                "flaky abort N");

        assertThat(run("false")).containsExactly("a", "fallback", "load", "flaky");
        assertThat(run("")).containsExactly("flaky");
    }

    @Test
    void savesOnlyTheVariablesThatTheRunHasSet() {
        job(
                "main.kjb",
                entry("set", "Set", "<variable>MINE</variable><scope>NEAREST_JOB</scope>")
                        + FLAKY
                        + entry("say", "Say", "<text>visited ${MINE}</text>"),
                "start set *",
                "set flaky *",
                "flaky say Y");

        run("throw");

        assertThat(point.orElseThrow().variables()).containsOnlyKeys("MINE");
        assertThat(run("")).containsExactly("flaky", "set");
    }

    @Test
    void goesOnWithinANestedJob() {
        job("inner.kjb", visit("b", "") + FLAKY + visit("c", ""), "start b *", "b flaky Y", "flaky c Y");
        job(
                "main.kjb",
                visit("a", "") + entry("call", "Run", "<file>inner.kjb</file>") + visit("z", ""),
                "start a *",
                "a call Y",
                "call z Y");

        assertThat(run("throw")).containsExactly("a", "b", "flaky");
        assertThat(point.orElseThrow().entries()).containsExactly("call", "flaky");
        assertThat(run("")).containsExactly("flaky", "c", "z");
    }

    @Test
    void repeatsOnlyTheParallelBranchThatFailed() {
        job(
                "main.kjb",
                entry("fork", "Visit", "<parallel>Y</parallel>")
                        + visit("good", "")
                        + visit("before", "")
                        + FLAKY
                        + visit("after", ""),
                "start fork *",
                "fork good *",
                "fork before *",
                "before flaky Y",
                "flaky after Y");

        assertThat(run("throw")).containsExactlyInAnyOrder("fork", "good", "before", "flaky");
        assertThat(run("throw")).containsExactly("flaky");
        assertThat(run("")).containsExactly("flaky", "after");
    }

    @Test
    void aJobThatHasLostTheEntryRunsNothingAndKeepsItsPoint() {
        job("main.kjb", FLAKY, "start flaky *");
        run("throw");
        job("main.kjb", visit("renamed", ""), "start renamed *");

        assertThat(run("")).isEmpty();
        assertThat(harness.errors()).singleElement().asString().contains("cannot go on at the entry 'flaky'");
    }
}
