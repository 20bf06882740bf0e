package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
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
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(
        id = "DimensionLookup",
        summary =
                "Finds the version of a slowly changing dimension that is valid at a date, or keeps its versions up to date.")
@NoEffect(value = "fields/return/use_autoinc", because = "in Kettle too, only creation_method counts")
@NoEffect(value = "useBatch", because = "changes are always sent in batches")
public record DimensionLookup(
        @Setting(value = "connection", inject = "CONNECTION_NAME")
        String connection,

        @Setting(value = "schema", expand = Expand.DEFINED_VARIABLES, inject = "TARGET_SCHEMA")
        String schema,

        @Setting(value = "table", expand = Expand.DEFINED_VARIABLES, inject = "TARGET_TABLE")
        String table,

        @Setting(value = "update", inject = "UPDATE_DIMENSION")
        boolean updates,

        @Setting(value = "fields/key", inject = "KEYS") List<NaturalKey> keys,
        @Setting(value = "fields/field", inject = "FIELDS") List<Attribute> attributes,

        @Setting(
                value = "fields/date/name",
                inject = "STREAM_DATE_FIELD",
                help = "Without it, the time at which the transformation started.")
        String dateField,

        @Setting(value = "fields/date/from", inject = "DATE_RANGE_START_FIELD")
        String fromColumn,

        @Setting(value = "fields/date/to", inject = "DATE_RANGE_END_FIELD")
        String toColumn,

        @Setting(value = "fields/return/name", inject = "TECHNICAL_KEY_FIELD")
        String keyColumn,

        @Setting(
                value = {"fields/return/rename", "fields/return/name"},
                inject = "TECHNICAL_KEY_NEW_NAME")
        String keyField,

        @Setting(value = "fields/return/version", inject = "VERSION_FIELD")
        String versionColumn,

        @Setting(value = "fields/return/creation_method", inject = "TECHNICAL_KEY_CREATION")
        KeySource keySource,

        @Setting(value = "sequence", expand = Expand.VARIABLES, inject = "TECHNICAL_KEY_SEQUENCE")
        String sequence,

        @Setting(value = "min_year", byDefault = "1900", inject = "MIN_YEAR")
        int firstYear,

        @Setting(value = "max_year", byDefault = "2199", inject = "MAX_YEAR")
        int lastYear,

        @Setting(value = "use_start_date_alternative", inject = "USE_ALTERNATIVE_START_DATE")
        boolean choosesStart,

        @Setting(value = "start_date_alternative", inject = "ALTERNATIVE_START_OPTION")
        Start chosenStart,

        @Setting(value = "start_date_field_name", inject = "ALTERNATIVE_START_COLUMN")
        String startField,

        @Setting(value = "commit", inject = "COMMIT_SIZE", help = "In rows; 0 commits each.")
        int commitSize,

        @Setting(
                value = "cache_size",
                byDefault = "-1",
                inject = "CACHE_SIZE",
                help = "For lookups only; 0 for no limit, -1 for no cache.")
        int cacheSize,

        @Setting(
                value = "preload_cache",
                inject = "PRELOAD_CACHE",
                help = "For lookups only: reads the whole table first.")
        boolean preloads)
        implements DatabaseStep {

    public record NaturalKey(
            @Setting(value = "name", inject = "KEY_STREAM_FIELDNAME")
            String field,

            @Setting(value = "lookup", inject = "KEY_DATABASE_FIELDNAME")
            String column) {}

    @NoEffect(
            value = {},
            inject = "TYPE_OF_RETURN_FIELD",
            because = "in Kettle too, a returned field has its column's type")
    public record Attribute(
            @Setting(value = "name", inject = "STREAM_FIELDNAME")
            String field,

            @Setting(value = "lookup", inject = "DATABASE_FIELDNAME")
            String column,

            @Setting(value = "update", inject = "UPDATE_TYPE")
            Role role) {}

    /** What an update does with an attribute. A lookup keeps a type's name in this place, and has no use for it. */
    public enum Role {
        @Codes(value = "Insert", fallback = true)
        NEW_VERSION,
        @Codes("Update")
        OVERWRITE,
        @Codes({"Punch through", "Y"})
        ALL_VERSIONS,
        @Codes({"DateInsertedOrUpdated", "Date of last insert or update (without stream field as source)"})
        TIME_WRITTEN,
        @Codes({"DateInserted", "Date of last insert (without stream field as source)"})
        TIME_INSERTED,
        @Codes({"DateUpdated", "Date of last update (without stream field as source)"})
        TIME_UPDATED,
        @Codes({"LastVersion", "Last version (without stream field as source)"})
        IS_LATEST;

        boolean hasField() {
            return this == NEW_VERSION || this == OVERWRITE || this == ALL_VERSIONS;
        }
    }

    /** When a version starts. */
    public enum Start {
        @Codes(value = "none", fallback = true)
        USUAL,
        @Codes("sysdate")
        AT_THE_DATE,
        @Codes("trans_start")
        WITH_THE_RUN,
        @Codes("null")
        OPEN,
        @Codes("column_value")
        FROM_A_FIELD
    }

    public DimensionLookup {
        if (keys.isEmpty() || keyColumn.isEmpty()) {
            throw SamovarException.invalid(keys.isEmpty() ? "fields/key" : "fields/return/name", "is missing");
        }
    }

    Start start() {
        return choosesStart ? chosenStart : Start.USUAL;
    }

    Field technicalKey() {
        return Field.of(keyField, ValueType.INTEGER).withSize(9, 0);
    }

    @Override
    public Set<Trait> traits() {
        return updates ? Set.of() : Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main()
                .filter(input -> updates || attributes.isEmpty())
                .map(input -> input.append(technicalKey()));
    }

    @Override
    public List<String> inputFields() {
        return keys.stream().map(NaturalKey::field).toList();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        return Handlers.onFirstBatch(input -> {
            DimensionRows dimension = new DimensionRows(this, context, database, input);
            if (!updates) {
                return dimension.reader();
            }
            DimensionVersions versions = new DimensionVersions(dimension, context, database, input);
            return new Loader(context, database, versions, "", commitSize).startingWith(versions::addUnknownRow);
        });
    }
}
