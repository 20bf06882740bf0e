package dev.samovar.plugins.database.write;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.library.database.Database;
import dev.samovar.plugins.database.common.DatabaseStep;
import dev.samovar.plugins.database.common.Handlers;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

@Step(
        id = "CombinationLookup",
        summary = "Gives each combination of some fields a technical key, and stores the new ones.")
@NoEffect(
        value = "fields/return/use_autoinc",
        inject = "AUTO_INC",
        because = "in Kettle too, only creation_method counts")
public record CombinationLookup(
        @Setting(value = "connection", inject = "CONNECTIONNAME")
        String connection,

        @Setting(value = "schema", expand = Expand.DEFINED_VARIABLES, inject = "SCHEMA_NAME")
        String schema,

        @Setting(value = "table", expand = Expand.DEFINED_VARIABLES, inject = "TABLE_NAME")
        String table,

        @Setting("fields/key") List<Part> parts,

        @Setting(value = "fields/return/name", inject = "TECHNICAL_KEY_FIELD")
        String keyColumn,

        @Setting(value = "fields/return/creation_method", inject = "TECHNICAL_KEY_CREATION")
        KeySource keySource,

        @Setting(value = "sequence", expand = Expand.VARIABLES, inject = "SEQUENCE_FROM")
        String sequence,

        @Setting(
                value = "replace",
                inject = "REPLACE_FIELDS",
                help = "Removes the combination's fields from the stream.")
        boolean removesParts,

        @Setting(value = "crc", inject = "USE_HASH") boolean hashes,
        @Setting(value = "crcfield", inject = "HASH_FIELD") String hashColumn,

        @Setting(value = "last_update_field", inject = "LAST_UPDATE_FIELD")
        String timeColumn,

        @Setting(value = "commit", inject = "COMMIT_SIZE", help = "In rows; 0 commits each.")
        int commitSize,

        @Setting(
                value = "cache_size",
                inject = "CACHE_SIZE",
                help = "In combinations; 0 for no limit, -1 for no cache.")
        int cacheSize,

        @Setting(value = "preloadCache", inject = "PRELOAD_CACHE")
        boolean preloads)
        implements DatabaseStep {

    public record Part(
            @Setting(value = "name", inject = "KEY_FIELDS") String field,

            @Setting(value = "lookup", inject = "KEY_LOOKUP")
            String column) {}

    public CombinationLookup {
        if (parts.isEmpty() || keyColumn.isEmpty()) {
            throw SamovarException.invalid(parts.isEmpty() ? "fields/key" : "fields/return/name", "is missing");
        }
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(input -> withKey(input).project(kept(input)));
    }

    int[] partFields(Schema input) {
        return input.indexesOf(parts.stream().map(Part::field).toList());
    }

    Schema withKey(Schema input) {
        return input.append(Field.of(keyColumn, ValueType.INTEGER).withSize(10, 0));
    }

    /** The positions in {@link #withKey} that are passed on. */
    int[] kept(Schema input) {
        int[] removed = partFields(input);
        return IntStream.rangeClosed(0, input.size())
                .filter(i -> !removesParts || Arrays.stream(removed).noneMatch(part -> part == i))
                .toArray();
    }

    @Override
    public Task open(StepContext context) {
        Database database = Database.open(context, connection);
        return Handlers.onFirstBatch(input ->
                new Loader(context, database, new Combinations(this, context, database, input), "CBL001", commitSize));
    }
}
