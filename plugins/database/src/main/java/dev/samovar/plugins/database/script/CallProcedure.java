package dev.samovar.plugins.database.script;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.RowByRow;
import java.sql.CallableStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

@Step(id = "DBProc", summary = "Calls a stored procedure or function for each row, or once if no step leads to it.")
public record CallProcedure(
        @Setting("connection") String connection,

        @Setting(value = "procedure", expand = Expand.DEFINED_VARIABLES)
        String procedure,

        @Setting("lookup/arg") List<Argument> arguments,

        @Setting(value = "result/name", help = "Empty for a procedure that returns nothing.")
        String result,

        @Setting("result/type") ValueType resultType,

        @Setting(value = "auto_commit", byDefault = "Y", help = "Otherwise all calls are one transaction.")
        boolean autoCommit)
        implements DatabaseStep {

    public enum Direction {
        IN,
        OUT,
        INOUT
    }

    public record Argument(
            @Setting("name") String field,
            @Setting(value = "direction", byDefault = "IN") Direction direction,
            @Setting("type") ValueType type) {}

    /** A value that comes back: from which placeholder, and into which field of the output. */
    private record Returned(int position, int field, ValueType type) {}

    public CallProcedure {
        if (procedure.isBlank()) {
            throw SamovarException.invalid("procedure", "is empty");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (environment.inputSteps().isEmpty() ? Optional.of(Schema.EMPTY) : inputs.main()).map(this::output);
    }

    private Schema output(Schema input) {
        List<Field> added = new ArrayList<>();
        if (!result.isEmpty()) {
            added.add(Field.of(result, resultType));
        }
        arguments.stream()
                .filter(argument -> argument.direction == Direction.OUT)
                .forEach(argument -> added.add(Field.of(argument.field, argument.type)));
        return input.unsorted().append(added);
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        if (!autoCommit) {
            database.begin();
        }
        if (context.inputSteps().isEmpty()) {
            return unused -> bind(context, database, Schema.EMPTY).accept(Batch.ofRow(Schema.EMPTY));
        }
        return Handlers.onFirstBatch(input -> bind(context, database, input));
    }

    private Handlers.Handler bind(StepContext context, Database database, Schema input) {
        Schema output = output(input);
        Map<Integer, Integer> given = new LinkedHashMap<>();
        List<Returned> returned = new ArrayList<>();
        int position = 1;
        int next = input.size();
        if (!result.isEmpty()) {
            returned.add(new Returned(position++, next++, resultType));
        }
        for (Argument argument : arguments) {
            int field = argument.direction == Direction.OUT ? next++ : input.indexOf(argument.field);
            if (argument.direction != Direction.OUT) {
                given.put(position, field);
            }
            if (argument.direction != Direction.IN) {
                returned.add(new Returned(position, field, output.field(field).type()));
            }
            position++;
        }
        String sql = "{" + (result.isEmpty() ? "" : "? = ") + "call " + procedure + "("
                + String.join(", ", Collections.nCopies(arguments.size(), "?")) + ")}";
        String action = "call the procedure " + procedure;
        CallableStatement call =
                context.own(database.call(action, () -> database.jdbc().prepareCall(sql)));
        return batch -> {
            for (Row row : batch.rows()) {
                try {
                    @Nullable Object[] values = Arrays.copyOf(row.values(), output.size());
                    database.tentatively(
                            () -> database.call(action, () -> call(database, call, row, given, returned, values)));
                    context.outputs().emitRow(output, values);
                } catch (SamovarException e) {
                    if (!context.outputs().handlesErrors() || !RowByRow.concernsOneRow(e)) {
                        throw e;
                    }
                    context.outputs().reject(batch, row.index(), new Rejection("DBP001", "", e.getMessage()));
                }
            }
        };
    }

    private static boolean call(
            Database database,
            CallableStatement call,
            Row row,
            Map<Integer, Integer> given,
            List<Returned> returned,
            @Nullable Object[] values)
            throws SQLException {
        for (Map.Entry<Integer, Integer> argument : given.entrySet()) {
            int field = argument.getValue();
            database.parameters()
                    .bind(
                            call,
                            argument.getKey(),
                            row.schema().field(field),
                            row.batch().column(field),
                            row.index());
        }
        for (Returned value : returned) {
            call.registerOutParameter(
                    value.position,
                    value.type == ValueType.BOOLEAN
                            ? Types.BOOLEAN
                            : database.parameters().sqlType(Field.of("", value.type)));
        }
        boolean hasRows = database.watch(call).execute();
        for (Returned value : returned) {
            values[value.field] = read(call, value);
        }
        // A failure late in a procedure shows only when its earlier results have been passed.
        while (hasRows || call.getUpdateCount() != -1) {
            hasRows = call.getMoreResults();
        }
        return true;
    }

    private static @Nullable Object read(CallableStatement call, Returned value) throws SQLException {
        Object read = switch (value.type) {
            case INTEGER -> call.getLong(value.position);
            case NUMBER -> call.getDouble(value.position);
            case BIG_NUMBER -> call.getBigDecimal(value.position);
            case BOOLEAN -> call.getBoolean(value.position);
            case DATE, TIMESTAMP -> call.getTimestamp(value.position);
            case BINARY -> call.getBytes(value.position);
            case SERIALIZABLE, INTERNET_ADDRESS -> call.getObject(value.position);
            case STRING, NONE -> call.getString(value.position);
        };
        return call.wasNull() ? null : read;
    }
}
