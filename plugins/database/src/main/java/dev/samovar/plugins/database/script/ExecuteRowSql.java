package dev.samovar.plugins.database.script;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Changes;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.RowByRow;
import dev.samovar.plugins.database.common.SqlFiles;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

@Step(id = "ExecSQLRow", summary = "Runs the SQL that a field of each row holds, or the file that it names.")
public record ExecuteRowSql(
        @Setting(value = "connection", inject = "CONNECTION_NAME")
        String connection,

        @Setting(value = "sql_field", inject = "SQL_FIELD_NAME")
        String field,

        @Setting(value = "sqlFromfile", inject = "READ_SQL_FROM_FILE")
        boolean namesFile,

        @Setting(
                value = "sendOneStatement",
                byDefault = "Y",
                inject = "SEND_SINGLE_STATEMENT",
                help = "Does not split at semicolons.")
        boolean whole,

        @Setting(value = "commit", inject = "COMMIT_SIZE", help = "In rows; 0 commits each statement.")
        int commitSize,

        @Setting(".") CountFields counts)
        implements DatabaseStep {

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(input -> input.append(counts.schema().fields()));
    }

    @Override
    public List<String> inputFields() {
        return List.of(field);
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        if (commitSize > 0) {
            database.begin();
        }
        return Handlers.onFirstBatch(input -> {
            int index = input.indexOf(field);
            RowByRow rows = new RowByRow(context, "ExecSQLRow001", input, counts.schema());
            AtomicLong done = new AtomicLong();
            return batch -> rows.run(batch, row -> {
                String text = Objects.toString(context.conversions().text(row, index), "");
                String sql = namesFile ? SqlFiles.read(text, context) : text;
                Supplier<Changes> script = () -> whole ? database.execute(sql) : database.executeScript(sql);
                Changes changes = context.outputs().handlesErrors() ? database.tentatively(script) : script.get();
                if (commitSize > 0 && done.incrementAndGet() % commitSize == 0) {
                    database.commit();
                }
                rows.add(row, counts.values(changes));
            });
        });
    }
}
