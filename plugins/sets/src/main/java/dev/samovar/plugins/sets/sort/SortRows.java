package dev.samovar.plugins.sets.sort;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Collation;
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
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.plugins.sets.Steps;
import dev.samovar.plugins.sets.key.KeyChanges;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.spill.BatchSource;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "SortRows", summary = "Sorts rows on one or more fields; rows with equal keys keep their order.")
@NoEffect(
        value = {"prefix", "sort_size", "free_memory", "compress", "compress_variable"},
        inject = {"SORT_FILE_PREFIX", "SORT_SIZE_ROWS", "FREE_MEMORY_TRESHOLD", "COMPRESS_TEMP_FILES"},
        because = "the memory budget decides when rows go to temporary files, which have no names")
public record SortRows(
        @Setting(value = "fields/field", inject = "FIELDS") List<Key> keys,

        @Setting(
                value = "unique_rows",
                inject = "ONLY_PASS_UNIQUE_ROWS",
                help = "Passes only the first row of each key.")
        boolean unique,

        @Setting(
                value = "directory",
                expand = Expand.VARIABLES,
                inject = "SORT_DIRECTORY",
                help = Workspace.DIRECTORY_HELP)
        String directory)
        implements TaskStep {

    public record Key(
            @Setting(value = "name", inject = "NAME") String name,

            @Setting(value = "ascending", inject = "SORT_ASCENDING")
            boolean ascending,
            // Kettle's key says the opposite of what it sets.
            @Setting(value = "case_sensitive", byDefault = "Y", inject = "IGNORE_CASE")
            boolean caseSensitive,

            @Setting(
                    value = "collator_enabled",
                    inject = "COLLATOR_ENABLED",
                    help = "Compares texts by the rules of the default locale.")
            boolean collated,

            @Setting(
                    value = "collator_strength",
                    byDefault = "2",
                    inject = "COLLATOR_STRENGTH",
                    help = "0 tells letters apart, 1 also accents, 2 also case, 3 every difference.")
            int strength,

            @Setting(
                    value = "presorted",
                    inject = "PRESORTED",
                    help = "The input comes in groups of this field, and each group is sorted by itself.")
            boolean presorted) {
        public Key {
            if (collated && (strength < 0 || strength > 3)) {
                throw SamovarException.invalid("collator_strength", "is " + strength + ", and must be from 0 to 3");
            }
        }
    }

    @Override
    public Set<Trait> traits() {
        return Steps.ORDERLY;
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::sorted);
    }

    private int[] keyFields(Schema input, boolean onlyPresorted) {
        List<String> names = new ArrayList<>();
        for (Key key : keys) {
            if (key.presorted() || !onlyPresorted) {
                names.add(key.name());
            }
        }
        return input.indexesOf(names);
    }

    private Schema sorted(Schema input) {
        Schema output = input;
        List<Integer> order = new ArrayList<>();
        for (Key key : keys) {
            int index = input.indexOf(key.name());
            Collation collation = new Collation(key.caseSensitive(), key.collated() ? key.strength() : -1);
            output = output.relabel(index, input.field(index).withOrdering(collation, !key.ascending()));
            order.add(index);
        }
        // Sorting within groups orders the whole stream only if the groups come in order.
        for (int i = 0; i < keys.size(); i++) {
            int field = order.get(i);
            if (keys.get(i).presorted()) {
                List<Integer> leading = order.subList(0, i + 1);
                boolean ordered = input.sortKeys().size() > i
                        && input.sortKeys().subList(0, i + 1).equals(leading)
                        && input.field(field).equals(output.field(field))
                        && (i == 0 || keys.get(i - 1).presorted());
                if (!ordered) {
                    return output.unsorted();
                }
            }
        }
        return output.sortedOn(order);
    }

    @Override
    public Task open(StepContext context) {
        return Steps.task(input -> sort(input, context));
    }

    private void sort(Schema input, StepContext context) {
        Schema output = sorted(input);
        Workspace workspace = new Workspace(context, directory);
        int[] fields = keyFields(input, false);
        int[] groupFields = keyFields(input, true);
        BatchSource given = context.input()::next;
        BatchSource source = given.map(batch -> Steps.converted(batch, fields));
        if (groupFields.length == 0) {
            KeyEncoder encoder = KeyEncoder.of(output, fields, context.conversions());
            BatchSource sorted = Sorter.sort(workspace, encoder, source);
            (unique ? sorted.map(new KeyChanges(encoder)::firstRows) : sorted)
                    .forEach(batch -> context.outputs().emit(batch.withSchema(output)));
            return;
        }
        // Many small groups are sorted at once, with the group's number as the first key.
        Schema numbered = output.append(Field.of("group", ValueType.INTEGER));
        int[] numberedKey = new int[fields.length + 1];
        numberedKey[0] = input.size();
        System.arraycopy(fields, 0, numberedKey, 1, fields.length);
        KeyEncoder encoder = KeyEncoder.of(numbered, numberedKey, context.conversions());
        KeyChanges groups = new KeyChanges(KeyEncoder.of(input, groupFields, context.conversions()));
        KeyChanges duplicatesInGroup = new KeyChanges(encoder);
        Sorter sorter = new Sorter(workspace, encoder);
        Runnable flush = () -> sorter.sorted()
                .forEach(batch -> context.outputs()
                        .emit((unique ? duplicatesInGroup.firstRows(batch) : batch)
                                .project(output, Steps.upTo(input.size()))));
        long groupCount = 0;
        for (Batch batch = source.next(); batch != null; batch = source.next()) {
            KeyChanges.Runs runs = groups.next(batch);
            Batch rows = batch.append(numbered, runs.numbered(groupCount, batch.size()));
            groupCount += runs.count();
            if (runs.count() > 0) {
                sorter.add(rows.slice(0, runs.lastStart()));
                flush.run();
                rows = rows.slice(runs.lastStart(), rows.size());
            }
            sorter.add(rows);
        }
        flush.run();
    }
}
