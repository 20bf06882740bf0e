package dev.samovar.plugins.jobs.executor;

import static dev.samovar.plugins.jobs.Xml.called;
import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.Call;
import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExecutorTest {
    @TempDir
    Path folder;

    private List<Call> calls(boolean isJob, int batchSize, String settings) {
        List<Call> calls = new ArrayList<>();
        StepRunner.of(isJob ? JobExecutor.class : TransformationExecutor.class)
                .folder(folder)
                .settings(called(folder, isJob ? "c.kjb" : "c.ktr", "") + settings)
                .batchSize(batchSize)
                .input(Rows.of("key:String", "n:Integer")
                        .add(null, 1)
                        .add("a", 2)
                        .add("a", 3)
                        .add("a", 4)
                        .add("b", 5))
                .onCall(call -> {
                    calls.add(call);
                    return Result.EMPTY.failed();
                })
                .run();
        return calls;
    }

    private List<Integer> groupSizes(int batchSize, Object... settings) {
        return calls(false, batchSize, tags(settings)).stream()
                .map(call -> call.previousResult().rows().size())
                .toList();
    }

    @Test
    void groupsDoNotDependOnBatches() {
        for (int batchSize = 1; batchSize <= 5; batchSize++) {
            assertThat(groupSizes(batchSize, "group_size", 2)).containsExactly(2, 2, 1);
            assertThat(groupSizes(batchSize, "group_field", "key")).containsExactly(1, 3, 1);
            assertThat(groupSizes(batchSize, "group_size", 0, "group_field", "key"))
                    .containsExactly(5);
        }
    }

    @Test
    void aTransformationGetsTheLastRowsValueAndAJobTheFirsts() {
        String settings =
                tags("group_size", 3, "parameters", tags("variablemapping", tags("variable", "N", "field", "n")));

        assertThat(calls(false, 2, settings))
                .extracting(call -> call.parameters().get("N"))
                .containsExactly("3", "5");
        assertThat(calls(true, 2, settings))
                .extracting(call -> call.parameters().get("N"))
                .containsExactly("1", "4");
    }
}
