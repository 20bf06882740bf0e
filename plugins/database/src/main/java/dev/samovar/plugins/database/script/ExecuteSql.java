package dev.samovar.plugins.database.script;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Changes;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.SqlText;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.Placeholders;
import dev.samovar.plugins.database.common.RowByRow;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

@Step(id = "ExecSQL", summary = "Runs an SQL script, once before any row moves or once for each row.")
public final class ExecuteSql implements DatabaseStep {
    private final Script script;
    private Changes oneOff = Changes.NONE;

    public record Script(
            @Setting(value = "connection", inject = "CONNECTIONNAME")
            String connection,

            @Setting(value = "sql", inject = "SQL") String sql,

            @Setting(value = "replace_variables", inject = "REPLACE_VARIABLES")
            boolean replacesVariables,

            @Setting(value = "execute_each_row", inject = "EXECUTE_FOR_EACH_ROW")
            boolean forEachRow,

            @Setting(
                    value = "single_statement",
                    inject = "EXECUTE_AS_SINGLE_STATEMENT",
                    help = "Does not split at semicolons.")
            boolean whole,

            @Setting(
                    value = "set_params",
                    inject = "BIND_PARAMETERS",
                    help = "Binds the arguments; otherwise their text replaces the question marks.")
            boolean binds,

            @Setting(value = "quoteString", inject = "QUOTE_STRINGS")
            boolean quotesStrings,

            @Setting(value = "arguments/argument", inject = "PARAMETERS")
            List<Argument> arguments,

            @Setting(".") CountFields counts) {}

    public record Argument(
            @Setting(value = "name", inject = "PARAMETER_NAME")
            String field) {}

    public ExecuteSql(Script script) {
        this.script = script;
    }

    @Override
    public String connection() {
        return script.connection();
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        Schema counts = script.counts().schema();
        return script.forEachRow() ? inputs.main().map(input -> input.append(counts.fields())) : Optional.of(counts);
    }

    @Override
    public void prepare(StepContext context) {
        if (!script.forEachRow()) {
            oneOff = run(Database.open(context, connection()), sql(context), null);
        }
    }

    @Override
    public List<String> inputFields() {
        return script.forEachRow()
                ? script.arguments().stream().map(Argument::field).toList()
                : List.of();
    }

    @Override
    public Task open(StepContext context) {
        if (!script.forEachRow()) {
            return unused -> context.outputs()
                    .emit(Batch.ofRow(script.counts().schema(), script.counts().values(oneOff)));
        }
        Database database = Database.open(context, connection());
        return Handlers.onFirstBatch(input -> {
            int[] fields = input.indexesOf(
                    script.arguments().stream().map(Argument::field).toList());
            Function<Row, Changes> execution = execution(context, database, input.project(fields));
            RowByRow rows =
                    new RowByRow(context, "ExecSQL001", input, script.counts().schema());
            return batch -> {
                Batch arguments = batch.project(input.project(fields), fields);
                rows.run(
                        batch,
                        row -> rows.add(
                                row,
                                script.counts()
                                        .values(database.tentatively(
                                                () -> execution.apply(arguments.row(row.index()))))));
            };
        });
    }

    private Function<Row, Changes> execution(StepContext context, Database database, Schema arguments) {
        String sql = sql(context);
        if (!script.binds()) {
            PastedSql pasted =
                    new PastedSql(sql, arguments, script.quotesStrings(), database.dialect(), context.conversions());
            return row -> run(database, pasted.with(row), null);
        }
        for (String statement : script.whole() ? List.of(sql) : new SqlText(sql, database.dialect()).statements()) {
            Placeholders.requireCount(
                    statement,
                    database.dialect(),
                    arguments.size(),
                    "Every statement is given all the step's parameters, so list one field for each");
        }
        return row -> {
            try {
                return run(database, sql, arguments.size() == 0 ? null : row);
            } catch (SamovarException e) {
                throw Placeholders.explain(e, sql, database.dialect());
            }
        };
    }

    private String sql(Environment environment) {
        return script.replacesVariables() ? environment.variables().expand(script.sql()) : script.sql();
    }

    private Changes run(Database database, String sql, @Nullable Row values) {
        return script.whole() ? database.execute(sql, values) : database.executeScript(sql, values);
    }
}
