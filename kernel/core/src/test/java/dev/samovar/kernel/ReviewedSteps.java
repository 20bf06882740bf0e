package dev.samovar.kernel;

import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.FileScheme;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.BatchStep;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Split;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Steps and job entries that tell a check, a preview or a test something about themselves. */
final class ReviewedSteps {
    private ReviewedSteps() {}

    /** Emits 1 to {@code to} in the field n, and changes nothing. */
    @Step(id = "Source", summary = "Counts.")
    record Source(
            @Setting(value = "to", expand = Expand.VARIABLES, help = "The last | number.")
            long to) implements TaskStep {
        @Override
        public Set<Trait> traits() {
            return Set.of(Trait.READ_ONLY);
        }

        @Override
        public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
            return Optional.of(TestSteps.NUMBERS);
        }

        @Override
        public Task open(StepContext context) {
            return new TestSteps.Count(to, "n").open(context);
        }
    }

    /** Adds the field "product". */
    @Step(id = "Times")
    record Times(
            @Setting(value = "field", byDefault = "n") String field,

            @Setting(value = "by", expand = Expand.VARIABLES, byDefault = "1")
            long by)
            implements PureStep {
        @Override
        public Binding bind(Schema input, StepEnvironment environment) {
            int column = input.indexOf(field);
            Schema output = input.append(Field.of("product", ValueType.INTEGER));
            return Binding.mapping(output, (batch, rejects) -> {
                ColumnBuilder products = new ColumnBuilder(ValueType.INTEGER, batch.size());
                batch.rows().forEach(row -> products.append(row.get(column) instanceof Long n ? n * by : null));
                return batch.append(output, products.build());
            });
        }
    }

    @Step(id = "Ordered")
    record Ordered() implements PureStep {
        @Override
        public Binding bind(Schema input, StepEnvironment environment) {
            Schema sorted = input.sortedOn(List.of(0));
            return Binding.mapping(sorted, (batch, rejects) -> batch.withSchema(sorted));
        }
    }

    @Step(id = "Runs")
    record Runs() implements BatchStep {
        @Override
        public Split split() {
            return Split.byConsecutiveKey(List.of("n"));
        }

        @Override
        public Binding bind(Schema input, StepEnvironment environment) {
            return Binding.mapping(input, (batch, rejects) -> batch);
        }
    }

    @Step(id = "Export")
    record Export(
            @Setting("variable") String variable,
            @Setting("host") String host) implements TaskStep {
        @Override
        public void check(Environment environment) {
            environment
                    .conversions()
                    .parser(Field.of("host", ValueType.INTERNET_ADDRESS))
                    .parse(host);
        }

        @Override
        public void review(Review review) {
            review.setsVariable(variable, Optional.empty());
            review.differs("It is another program");
        }

        @Override
        public Task open(StepContext context) {
            throw new AssertionError("A check must not run it");
        }
    }

    @JobEntry(id = "Launches")
    record Launches(
            @Setting("start") boolean start,

            @Setting(value = "file", expand = Expand.VARIABLES)
            String file,

            @Setting("pass") List<String> passed)
            implements EntryDefinition {
        @Override
        public List<FileReference> calledFiles() {
            return file.isEmpty() ? List.of() : List.of(FileReference.toFile(file.endsWith(".kjb"), file));
        }

        @Override
        public void review(Review review) {
            passed.forEach(name -> review.passesParameter(name, Optional.empty()));
        }

        @Override
        public Result execute(Result previous, EntryContext context) {
            throw new AssertionError("A check must not run it");
        }
    }

    record Remote() implements FileScheme {
        @Override
        public Path resolve(String url, Environment environment) {
            throw new AssertionError("A check must not connect");
        }
    }
}
