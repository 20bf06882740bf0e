package dev.samovar.plugins.database.read;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.Trait;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.database.ConnectionSettings;
import dev.samovar.library.database.Database;
import dev.samovar.library.database.Dialect;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.Placeholders;
import dev.samovar.plugins.database.common.Statements;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

@Step(id = "DBJoin", summary = "Joins each row with the rows of a query whose placeholders it fills.")
public record DatabaseJoin(
        @Setting("connection") String connection,
        @Setting("sql") String sql,
        @Setting("replace_vars") boolean replacesVariables,

        @Setting(value = "rowlimit", help = "The most rows for each input row, or 0 for all.")
        int limit,

        @Setting(value = "outer_join", help = "Keeps the rows that find nothing.")
        boolean outer,

        @Setting("parameter/field") List<Parameter> parameters)
        implements DatabaseStep {

    /** So few rows may each ask for a large result. Many rows are lookups, for which streaming costs too much. */
    private static final int FEW_ROWS = 100;

    @NoEffect(value = "type", because = "a value is bound as its field's type")
    public record Parameter(@Setting("name") String name) {}

    @Override
    public Set<Trait> traits() {
        return Statements.onlyReads(sql) ? Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER) : Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public void review(Review review) {
        Dialect dialect = ConnectionSettings.declaredDialect(connection, review.environment());
        String query = replacesVariables ? review.environment().variables().expand(sql) : sql;
        Placeholders.refuseForTable(query, dialect);
        if (Variables.firstReference(query).isEmpty()) {
            requireCount(query, dialect);
        }
    }

    private void requireCount(String query, Dialect dialect) {
        Placeholders.requireCount(
                query, dialect, parameters.size(), "List one field for each under the step's parameters");
    }

    @Override
    public List<String> inputFields() {
        return parameters.stream().map(Parameter::name).toList();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        String query = replacesVariables ? context.variables().expand(sql) : sql;
        return Handlers.onFirstBatch(input -> {
            requireCount(query, database.dialect());
            int[] fields =
                    input.indexesOf(parameters.stream().map(Parameter::name).toList());
            Schema given = input.project(fields);
            AtomicReference<@Nullable QueryJoin> bound = new AtomicReference<>();
            return batch -> {
                Batch values = batch.project(given, fields);
                if (bound.get() == null) {
                    bound.set(new QueryJoin(
                            context, database, "DBJOIN001", input, columns(database, query, values), outer));
                }
                QueryJoin join = requireNonNull(bound.get());
                join.run(
                        batch,
                        row -> join.join(
                                row,
                                () -> database.query(query, values.row(row.index()), limit, batch.size() <= FEW_ROWS)));
            };
        });
    }

    private static Schema columns(Database database, String query, Batch given) {
        try {
            return database.describe(query, given);
        } catch (SamovarException e) {
            throw Placeholders.explain(e, query, database.dialect());
        }
    }
}
