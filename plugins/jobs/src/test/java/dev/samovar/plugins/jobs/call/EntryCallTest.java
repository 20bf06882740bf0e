package dev.samovar.plugins.jobs.call;

import static dev.samovar.plugins.jobs.Xml.called;
import static dev.samovar.plugins.jobs.Xml.resultOf;
import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.run.Call;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Rows;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class EntryCallTest {
    private static final String DECLARED =
            tags("parameters", tags("parameter", tags("name", "A"), "parameter", tags("name", "B")));

    @TempDir
    Path folder;

    private final List<Call> calls = new ArrayList<>();

    private EntryRunner entry(boolean isJob, String settings, Function<Call, Result> ending) {
        String file = isJob ? called(folder, "c.kjb", DECLARED) : called(folder, "c.ktr", tags("info", DECLARED));
        return EntryRunner.of(isJob ? RunJob.class : RunTransformation.class)
                .folder(folder)
                .settings(file + settings)
                .previousResult(
                        resultOf(Rows.of("name:String").add("one").add("bad").add("three")))
                .onCall(call -> {
                    calls.add(call);
                    return ending.apply(call);
                });
    }

    private static String passing(Object... parameter) {
        return tags("parameters", tags("parameter", tags(parameter)));
    }

    @Test
    void runsForEachRowUntilOneFails() {
        Result result = entry(
                        false,
                        tags("exec_per_row", "Y") + passing("name", "A", "stream_name", "name"),
                        call -> call.parameters().get("A").equals("bad") ? Result.EMPTY.failed() : Result.EMPTY)
                .run()
                .result();

        assertThat(calls)
                .extracting(call -> call.previousResult().rows().get(0).get("name"))
                .containsExactly("one", "bad");
        assertThat(result.success()).isFalse();
    }

    @Test
    void theValueBeatsTheFieldForATransformationAndNotForAJob() {
        String both = tags("exec_per_row", "Y") + passing("name", "A", "stream_name", "name", "value", "fixed");
        entry(false, both, call -> Result.EMPTY.failed()).run();
        entry(true, both, call -> Result.EMPTY.failed()).run();

        assertThat(calls).extracting(call -> call.parameters().get("A")).containsExactly("fixed", "one");
    }

    @Test
    void onlyATransformationTakesAVariableForItsParameter() {
        entry(false, "", call -> Result.EMPTY).variable("B", "set").run();
        entry(true, "", call -> Result.EMPTY).variable("B", "set").run();

        assertThat(calls).extracting(call -> call.parameters().get("B")).containsExactly("set", null);
    }

    @Test
    void argumentsComeFromTheRowTheListOrTheCaller() {
        entry(false, tags("exec_per_row", "Y", "arg_from_previous", "Y"), call -> Result.EMPTY.failed())
                .arguments("outer")
                .run();
        entry(false, tags("argument0", "${B}", "argument1", "two"), call -> Result.EMPTY)
                .variable("B", "b")
                .arguments("outer")
                .run();
        entry(false, "", call -> Result.EMPTY).arguments("outer").run();

        assertThat(calls)
                .extracting(Call::arguments)
                .containsExactly(List.of("one"), List.of("b", "two"), List.of("outer"));
    }

    @Test
    void aFalseJobIsAnErrorAndLeavesTheRows() {
        Result result =
                entry(true, "", call -> Result.EMPTY.withSuccess(false)).run().result();

        assertThat(result.errors()).isOne();
        assertThat(result.rows()).hasSize(3);
    }

    @Test
    void writesALogFileOfItsOwn() {
        Result result = entry(
                        false,
                        tags(
                                "set_logfile",
                                "Y",
                                "logfile",
                                "logs/run",
                                "logext",
                                "txt",
                                "create_parent_folder",
                                "Y",
                                "loglevel",
                                "Debug"),
                        call -> {
                            call.logCopy()
                                    .orElseThrow()
                                    .accept("at "
                                            + call.logLevel().orElseThrow().label());
                            return Result.EMPTY.failed();
                        })
                .run()
                .result();

        assertThat(folder.resolve("logs/run.txt")).hasContent("at Debug");
        assertThat(result.files()).extracting(ResultFile::kind).containsExactly(ResultFile.Kind.LOG);
    }

    @Test
    void refusesToRunElsewhere() {
        assertThatThrownBy(entry(false, tags("run_configuration", "Spark"), call -> Result.EMPTY)::run)
                .hasMessageContaining("<run_configuration>");
        assertThatThrownBy(entry(true, tags("slave_server_name", "far"), call -> Result.EMPTY)::run)
                .hasMessageContaining("<slave_server_name>");
    }
}
