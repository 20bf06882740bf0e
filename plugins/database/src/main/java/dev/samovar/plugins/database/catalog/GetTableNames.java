package dev.samovar.plugins.database.catalog;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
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
import dev.samovar.api.step.Trait;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import dev.samovar.plugins.database.common.RowByRow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

@Step(id = "GetTableNames", summary = "Lists a database's tables, views, schemas and other objects.")
public record GetTableNames(
        @Setting(value = "connection", inject = "CONNECTIONNAME")
        String connection,

        @Setting(value = "schemaname", expand = Expand.VARIABLES, inject = "SCHEMANAME")
        String schema,

        @Setting(value = "dynamicSchema", inject = "DYNAMICSCHEMA")
        boolean schemaInField,

        @Setting(
                value = {"schemaNameField", "schenameNameField"},
                inject = "SCHEMANAMEFIELD")
        String schemaField,

        @Setting(value = "includeCatalog", inject = "INCLUDECATALOG")
        boolean catalogs,

        @Setting(value = "includeSchema", inject = "INCLUDESCHEMA")
        boolean schemas,

        @Setting(value = "includeTable", inject = "INCLUDETABLE")
        boolean tables,

        @Setting(value = "includeView", inject = "INCLUDEVIEW")
        boolean views,

        @Setting(value = "includeProcedure", inject = "INCLUDEPROCEDURE")
        boolean procedures,

        @Setting(value = "includeSynonym", inject = "INCLUDESYNONYM")
        boolean synonyms,

        @Setting(value = "addSchemaInOutput", inject = "ADDSCHEMAINOUTPUT")
        boolean qualifies,

        @Setting(value = "tablenamefieldname", expand = Expand.VARIABLES, inject = "TABLENAMEFIELDNAME")
        String nameField,

        @Setting(value = "objecttypefieldname", expand = Expand.VARIABLES, inject = "OBJECTTYPEFIELDNAME")
        String kindField,

        @Setting(value = "issystemobjectfieldname", expand = Expand.VARIABLES, inject = "ISSYSTEMOBJECTFIELDNAME")
        String systemField,

        @Setting(
                value = "sqlcreationfieldname",
                expand = Expand.VARIABLES,
                inject = "SQLCREATIONFIELDNAME",
                help = "Gets a table's CREATE statement.")
        String sqlField)
        implements DatabaseStep {

    public GetTableNames {
        if (nameField.isEmpty()) {
            throw SamovarException.invalid("tablenamefieldname", "is empty");
        }
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (schemaInField ? inputs.main() : Optional.of(Schema.EMPTY)).map(input -> input.append(added().fields()));
    }

    private Schema added() {
        return Schema.of(
                Stream.of(text(nameField), text(kindField), Field.of(systemField, ValueType.BOOLEAN), text(sqlField))
                        .filter(field -> !field.name().isEmpty())
                        .toList());
    }

    private static Field text(String name) {
        return Field.of(name, ValueType.STRING).withSize(500, -1);
    }

    @Override
    public Task open(StepContext context) {
        DatabaseObjects objects = new DatabaseObjects(Database.open(context, connection));
        Function<Schema, Handlers.Handler> binder = input -> {
            int index = schemaInField ? input.indexOf(schemaField) : -1;
            RowByRow rows = new RowByRow(context, "", input, added());
            return batch -> rows.run(batch, row -> {
                String owner =
                        schemaInField ? Objects.toString(context.conversions().text(row, index), "") : schema;
                for (DatabaseObjects.Kind kind : kinds()) {
                    objects.list(kind, owner).forEach(object -> rows.add(row, values(objects, object)));
                }
            });
        };
        return schemaInField
                ? Handlers.onFirstBatch(binder)
                : unused -> binder.apply(Schema.EMPTY).accept(Batch.ofRow(Schema.EMPTY));
    }

    private List<DatabaseObjects.Kind> kinds() {
        return Arrays.stream(DatabaseObjects.Kind.values())
                .filter(kind -> switch (kind) {
                    case CATALOG -> catalogs;
                    case SCHEMA -> schemas;
                    case TABLE -> tables;
                    case VIEW -> views;
                    case PROCEDURE -> procedures;
                    case SYNONYM -> synonyms;
                })
                .toList();
    }

    private @Nullable Object[] values(DatabaseObjects objects, DatabaseObjects.Entry object) {
        List<@Nullable Object> values = new ArrayList<>();
        values.add(objects.name(object, qualifies));
        if (!kindField.isEmpty()) {
            values.add(object.kind().name());
        }
        if (!systemField.isEmpty()) {
            values.add(object.isSystem());
        }
        if (!sqlField.isEmpty()) {
            values.add(object.kind() == DatabaseObjects.Kind.TABLE ? objects.createStatement(object, qualifies) : null);
        }
        return values.toArray();
    }
}
