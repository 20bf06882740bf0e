package dev.samovar.kernel;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.StagedFile;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Operator;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.variable.VariableScope;
import java.io.BufferedOutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;

/** Small steps and job entries that exercise the engines, which know none by name. */
final class TestSteps {
    static final Schema NUMBERS = Schema.of(Field.of("n", ValueType.INTEGER));

    private TestSteps() {}

    @Step(id = "Count")
    record Count(
            @Setting(value = "to", expand = Expand.VARIABLES)
            long to,

            @Setting(value = "field", byDefault = "n") String field)
            implements TaskStep {
        @Override
        public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
            return Optional.of(Schema.of(Field.of(field, ValueType.INTEGER)));
        }

        @Override
        public Task open(StepContext context) {
            Schema schema = outputSchema(null, context).orElseThrow();
            return unused -> {
                for (long n = 1; n <= to; n++) {
                    context.outputs().emitRow(schema, n);
                }
            };
        }
    }

    /** Rejects the multiples of a number, if one is given. */
    @Step(id = "Pass")
    record Pass(@Setting("reject") long reject) implements BatchStep {
        @Override
        public Binding bind(Schema input, StepEnvironment environment) {
            return Binding.mapping(input, (batch, rejects) -> {
                for (int row = 0; reject > 0 && row < batch.size(); row++) {
                    if (batch.column(0).getLong(row) % reject == 0) {
                        rejects.add(row, "T1", "n", "unlucky " + batch.column(0).getLong(row));
                    }
                }
                return batch;
            });
        }
    }

    /** Reads each input to its end before the next: the shape that deadlocks Kettle. */
    @Step(id = "Concat")
    record Concat() implements TaskStep {
        @Override
        public Task open(StepContext context) {
            return unused ->
                    context.inputSteps().forEach(step -> context.input(step).forEach(context.outputs()::emit));
        }
    }

    @Step(id = "After")
    record After(@Setting("step") String step) implements TaskStep {
        @Override
        public Task open(StepContext context) {
            return unused -> {
                context.awaitStep(step, -1);
                context.input().forEach(context.outputs()::emit);
            };
        }
    }

    /** Writes its field names, and then the first value of each row. */
    @Step(id = "Write")
    record Write(@Setting("file") String file) implements TaskStep {
        @Override
        public Task open(StepContext context) {
            StagedFile staged =
                    context.own(context.files().replace(context.files().resolve(file)));
            PrintStream out = new PrintStream(new BufferedOutputStream(staged.stream()), false, UTF_8);
            return new Operator() {
                @Override
                public void bind(Schema input) {
                    out.print(input.names() + "\n");
                }

                @Override
                public void accept(Batch batch) {
                    batch.rows().forEach(row -> out.print(row.get(0) + "\n"));
                }

                @Override
                public void finish() {
                    out.flush();
                }
            };
        }
    }

    /** Emits one row, and then waits for ever. */
    @Step(id = "Trickle")
    record Trickle() implements TaskStep {
        @Override
        public Task open(StepContext context) {
            return unused -> {
                context.outputs().emitRow(NUMBERS, 1L);
                context.sleep(Duration.ofDays(1));
            };
        }
    }

    /** Asks for an early end on its first batch. */
    @Step(id = "Enough")
    record Enough() implements TaskStep {
        @Override
        public Task open(StepContext context) {
            return unused -> {
                context.outputs().emit(context.input().next().slice(0, 1));
                context.stopSources();
            };
        }
    }

    @JobEntry(id = "Begin")
    record Begin(@Setting("start") boolean start) implements EntryDefinition {
        @Override
        public boolean evaluates() {
            return false;
        }

        @Override
        public Result execute(Result previous, EntryContext context) {
            return previous;
        }
    }

    /** Logs its name, and gives the result that it is told to. */
    @JobEntry(id = "Visit")
    record Visit(
            @Setting(value = "outcome", expand = Expand.VARIABLES)
            String outcome) implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            context.log().basic("visited " + context.name());
            if (outcome.equals("throw")) {
                throw new SamovarException(ErrorCode.IO, "it broke");
            }
            return previous.withSuccess(!outcome.equals("false"));
        }
    }

    @JobEntry(id = "GiveUp")
    record GiveUp() implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            context.endJob();
            return previous.failed();
        }
    }

    /** True until it has run so many times. */
    @JobEntry(id = "Repeat")
    record Repeat(@Setting("times") long times) implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            Result counted = previous.plus(Counter.READ, 1);
            return counted.withSuccess(counted.count(Counter.READ) < times);
        }
    }

    @JobEntry(id = "Run")
    record RunFile(@Setting("file") String file) implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            return context.run(new Call(context.load(FileReference.toFile(file.endsWith(".kjb"), file))));
        }
    }

    @JobEntry(id = "Set")
    record SetVariable(
            @Setting("variable") String name,
            @Setting("scope") VariableScope scope) implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            context.setVariable(name, "set", scope);
            return previous;
        }
    }

    @JobEntry(id = "Say")
    record Say(
            @Setting(value = "text", expand = Expand.VARIABLES)
            String text) implements EntryDefinition {
        @Override
        public Result execute(Result previous, EntryContext context) {
            context.log().basic(text);
            return previous;
        }
    }
}
