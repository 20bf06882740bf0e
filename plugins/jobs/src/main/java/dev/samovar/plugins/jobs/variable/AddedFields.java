package dev.samovar.plugins.jobs.variable;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Counter;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The shape of a step that adds fields to each row and, with no hop leading to it, makes one row of them. */
final class AddedFields {
    private static final Batch ONE_EMPTY_ROW = Batch.of(Schema.EMPTY, 1);

    private AddedFields() {}

    static Optional<Schema> layout(Layouts inputs, StepEnvironment environment, List<Field> added) {
        Optional<Schema> input = environment.inputSteps().isEmpty() ? Optional.of(Schema.EMPTY) : inputs.main();
        return input.map(schema -> schema.append(added));
    }

    /** {@code values} is asked once for each batch, and gives one value for each added field. */
    static void run(StepContext context, List<Field> added, Supplier<List<@Nullable Object>> values) {
        boolean isSource = context.inputSteps().isEmpty() && !context.input().hasMore();
        if (isSource) {
            context.counters().add(Counter.READ, 1);
        }
        Schema output = null;
        for (Batch batch : isSource ? List.of(ONE_EMPTY_ROW) : context.input()) {
            output = output == null ? batch.schema().append(added) : output;
            List<@Nullable Object> row = values.get();
            Column[] columns = new Column[added.size()];
            for (int i = 0; i < columns.length; i++) {
                columns[i] = Column.repeat(added.get(i).type(), row.get(i), batch.size());
            }
            context.outputs().emit(batch.append(output, columns));
        }
    }
}
