package dev.samovar.kernel;

import static dev.samovar.kernel.Harness.hops;
import static dev.samovar.kernel.Harness.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class TransformationTest {
    private static final String COPY = "<distribute>N</distribute>";

    @TempDir
    Path folder;

    private Harness harness;

    @BeforeEach
    void createHarness() {
        harness = new Harness(folder);
    }

    private static String count(long to) {
        return step("source", "Count", "<to>" + to + "</to>");
    }

    private static String errorHop(String from, String to, String more) {
        return "<step_error_handling><error><source_step>" + from + "</source_step><target_step>" + to
                + "</target_step><is_enabled>Y</is_enabled>" + more + "</error></step_error_handling>";
    }

    @Test
    void distributesRowByRowAcrossBatches() {
        harness.transformation(
                count(5001),
                step("a", "Pass", ""),
                step("b", "Pass", ""),
                step("c", "Pass", ""),
                hops("source>a", "source>b", "source>c"));

        assertThat(harness.values("b"))
                .isEqualTo(LongStream.iterate(2, n -> n <= 5001, n -> n + 3)
                        .boxed()
                        .toList());
    }

    @Test
    void joinsEqualCopiesPairwise() {
        harness.transformation(
                count(6),
                step("a", "Pass", "<copies>2</copies>"),
                step("b", "Pass", "<copies>2</copies>"),
                hops("source>a", "a>b"));

        assertThat(harness.values("b.1")).containsExactly(2L, 4L, 6L);
    }

    @Test
    void partitionsByRemainder() {
        harness.transformation(
                "<info><partitionschemas><partitionschema><name>s</name><partition><id>x</id></partition><partition><id>y</id></partition></partitionschema></partitionschemas></info>",
                count(5),
                step(
                        "a",
                        "Pass",
                        "<partitioning><method>ModPartitioner</method><schema_name>s</schema_name><field_name>n</field_name></partitioning>"),
                hops("source>a"));

        assertThat(harness.values("a.0")).containsExactly(2L, 4L);
        assertThat(harness.values("a.1")).containsExactly(1L, 3L, 5L);
    }

    @Test
    void randomGraphsThatSplitAndRejoinFinishWithEveryRow() {
        for (int seed = 0; seed < 40; seed++) {
            Random random = new Random(seed);
            Harness run = new Harness(folder);
            run.memory = seed % 2 == 0 ? 0 : 1 << 26;
            List<String> parts = new ArrayList<>(List.of(step("s0", "Count", COPY + "<to>16000</to>")));
            List<String> hops = new ArrayList<>();
            long[] expected = {16000, 0, 0, 0, 0, 0};
            for (int next = 1; next < expected.length; next++) {
                List<Integer> sources =
                        new ArrayList<>(IntStream.range(0, next).boxed().toList());
                Collections.shuffle(sources, random);
                for (int source : sources.subList(0, Math.min(next, 1 + random.nextInt(2)))) {
                    hops.add("s" + source + ">s" + next);
                    expected[next] += expected[source];
                }
                String type = List.of("Pass", "Concat", "Concat", "After").get(random.nextInt(4));
                parts.add(step(
                        "s" + next,
                        type,
                        COPY + (type.equals("After") ? "<step>s" + random.nextInt(next) + "</step>" : "")));
            }
            parts.add(hops(hops.toArray(new String[0])));

            assertThat(run.transformation(parts.toArray(new String[0])).succeeded())
                    .as("seed %d: %s", seed, run.errors())
                    .isTrue();
            for (int i = 0; i < expected.length; i++) {
                assertThat((long) run.rows.get("s" + i + ".0").size())
                        .as("seed %d, step %d", seed, i)
                        .isEqualTo(expected[i]);
            }
        }
    }

    @Test
    void stepsThatWaitForEachOtherFail() {
        harness.transformation(step("a", "After", "<step>b</step>"), step("b", "After", "<step>a</step>"));

        assertThat(harness.errors())
                .singleElement()
                .asString()
                .contains("a.0 waits for b to finish", "b.0 waits for a to finish");
    }

    @Test
    void rowsRejectedBeforeAFusedStepFailsAreKept() {
        harness.transformation(
                count(25),
                step("check", "Pass", "<reject>10</reject>"),
                step("fails", "Pass", "<reject>23</reject>"),
                step("bad", "Write", "<file>bad.txt</file>"),
                hops("source>check", "check>fails", "check>bad"),
                errorHop("check", "bad", ""));

        assertThat(folder.resolve("bad.txt")).hasContent("[n]\n10\n20\n");
    }

    @Test
    void aHopThatSpillsKeepsItsOrder() {
        harness.memory = 0;
        harness.transformation(
                step("source", "Count", COPY + "<to>50000</to>"),
                step("other", "Pass", ""),
                step("both", "Concat", ""),
                hops("source>other", "other>both", "source>both"));

        List<Long> once = LongStream.rangeClosed(1, 50000).boxed().toList();
        assertThat(harness.values("both"))
                .isEqualTo(Stream.concat(once.stream(), once.stream()).toList());
    }

    @Test
    void aFailureGivesOneMessageAndLeavesTheOldFile() throws IOException {
        Files.writeString(folder.resolve("out.txt"), "old");

        Outcome outcome = harness.transformation(
                count(100_000),
                step("first", "Pass", ""),
                step("check", "Pass", "<reject>30000</reject>"),
                step("write", "Write", "<file>out.txt</file>"),
                hops("source>first", "first>check", "check>write"));

        assertThat(outcome.result().errors()).isEqualTo(1);
        assertThat(harness.errors())
                .singleElement()
                .asString()
                .contains("test.ktr, step 'check': Row 30000: unlucky 30000");
        assertThat(harness.values("check")).hasSize(29_999);
        assertThat(folder.resolve("out.txt")).hasContent("old");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("out.txt", "test.ktr");
    }

    @Test
    void rejectedRowsTakeTheErrorHopWithTheirReason() {
        harness.transformation(
                count(4),
                step("check", "Pass", "<reject>2</reject>"),
                step("good", "Pass", ""),
                step("bad", "Pass", ""),
                hops("source>check", "check>good", "check>bad"),
                errorHop(
                        "check",
                        "bad",
                        "<descriptions_valuename>why</descriptions_valuename><codes_valuename>code</codes_valuename>"));

        assertThat(harness.values("good")).containsExactly(1L, 3L);
        assertThat(harness.rows.get("bad.0"))
                .containsExactly(List.of(2L, "unlucky 2", "T1"), List.of(4L, "unlucky 4", "T1"));
    }

    @Test
    void theFileOfRejectedRowsOutlivesAFailure() {
        Outcome outcome = harness.transformation(
                count(100),
                step("check", "Pass", "<reject>10</reject>"),
                step("good", "Write", "<file>good.txt</file>"),
                step("bad", "Write", "<file>bad.txt</file>"),
                hops("source>check", "check>good", "check>bad"),
                errorHop("check", "bad", "<max_errors>2</max_errors>"));

        assertThat(outcome.succeeded()).isFalse();
        assertThat(folder.resolve("bad.txt")).hasContent("[n]\n10\n20\n30\n");
        assertThat(folder.resolve("good.txt")).doesNotExist();
    }

    @Test
    void aStreamWithoutRowsStillHasItsLayout() {
        harness.transformation(
                count(0),
                step("a", "Pass", ""),
                step("b", "Pass", ""),
                step("write", "Write", "<file>out.txt</file>"),
                hops("source>a", "a>b", "b>write"));

        assertThat(folder.resolve("out.txt")).hasContent("[n]\n");
    }

    @Test
    void refusesStreamsOfDifferentLayouts() {
        harness.transformation(
                count(1),
                step("other", "Count", "<to>1</to><field>m</field>"),
                step("both", "Pass", ""),
                hops("source>both", "other>both"));

        assertThat(harness.errors())
                .singleElement()
                .asString()
                .contains("step 'both'", "different layouts", "[m Integer] from 'other'");
    }

    @Test
    void aSlowStepsRowArrivesAndAStopRollsBack() {
        harness.onRows = harness::stop;

        Outcome outcome = harness.transformation(
                step("slow", "Trickle", ""), step("write", "Write", "<file>out.txt</file>"), hops("slow>write"));

        assertThat(harness.values("slow")).containsExactly(1L);
        assertThat(outcome.result().stopped()).isTrue();
        assertThat(folder.toFile().list()).containsExactly("test.ktr");
    }

    @Test
    void anEarlyEndStopsTheSourceAndKeepsTheOutput() {
        Outcome outcome = harness.transformation(
                count(Long.MAX_VALUE),
                step("enough", "Enough", ""),
                step("write", "Write", "<file>out.txt</file>"),
                hops("source>enough", "enough>write"));

        assertThat(outcome.succeeded()).isTrue();
        assertThat(folder.resolve("out.txt")).hasContent("[n]\n1\n");
    }

    @Test
    void whatDoesNotRunIsNotJudged() {
        Outcome outcome = harness.transformation(
                count(1),
                step("a ", "Pass", ""),
                step("off", "Unknown", ""),
                hops("source>a ", "source>a ", "source>gone")
                        .replace("</order>", "<hop><from>a </from><to>off</to><enabled>N</enabled></hop></order>"));

        assertThat(outcome.succeeded()).isTrue();
        assertThat(harness.values("a ")).containsExactly(1L);
    }

    @Test
    void namesWhatStopsAFileFromStarting() {
        assertThat(harness.transformation(step("x", "Unknown", "")).stage()).isEqualTo(Outcome.Stage.LOADING);
        assertThat(harness.transformation(step("y", "Pass", "<colour>red</colour>"))
                        .stage())
                .isEqualTo(Outcome.Stage.INITIALISING);
        harness.transformation(step("a", "Pass", ""), step("b", "Pass", ""), hops("a>b", "b>a"));
        harness.transformation("\n<step>");
        harness.run(new Launch("nowhere.ktr"));

        assertThat(harness.errors())
                .satisfiesExactly(
                        line -> assertThat(line).contains("step 'x': No plugin provides the step type 'Unknown'"),
                        line -> assertThat(line).contains("step 'y'", "<colour>"),
                        line -> assertThat(line).contains("form a loop"),
                        line -> assertThat(line).contains("test.ktr, line 2: not well-formed XML"),
                        line -> assertThat(line).contains("nowhere.ktr: no such file"));
    }

    @Test
    void aParameterBeatsAVariableAndAnEmptyOneMeansTheDefault() {
        String file = harness.save(
                "p.ktr",
                "<transformation><info><parameters><parameter><name>N</name><default_value>2</default_value></parameter>"
                        + "</parameters></info>" + step("source", "Count", "<to>${N}</to>") + "</transformation>");

        harness.run(new Launch(file).variables(Map.of("N", "9")).parameters(Map.of("N", "")));
        harness.run(new Launch(file).parameters(Map.of("N", "1")));

        assertThat(harness.values("source")).containsExactly(1L, 2L, 1L);
    }
}
