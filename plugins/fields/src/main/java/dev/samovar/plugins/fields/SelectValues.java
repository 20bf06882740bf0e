package dev.samovar.plugins.fields;

import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Binding;
import dev.samovar.api.step.PureStep;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepEnvironment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

@Step(
        id = "SelectValues",
        summary = "Chooses, orders, renames and removes fields, and changes their types and formats.")
public record SelectValues(
        @Setting(value = "fields/field", inject = "FIELDS") List<Selected> selected,

        @Setting(
                value = "fields/select_unspecified",
                inject = "SELECT_UNSPECIFIED",
                help = "Adds the other fields, in the order of their names.")
        boolean keepOthers,

        @Setting(value = "fields/remove", inject = "REMOVES")
        List<Removed> removed,

        @Setting(value = "fields/meta", inject = "METAS") List<FieldChange> changes)
        implements PureStep {

    /** The length or precision that means "as it is". */
    static final int UNCHANGED = -2;

    public record Selected(
            @Setting(value = "name", inject = "FIELD_NAME") String name,

            @Setting(value = "rename", inject = "FIELD_RENAME")
            String rename,

            @Setting(value = "length", byDefault = "-2", inject = "FIELD_LENGTH")
            int length,

            @Setting(value = "precision", byDefault = "-2", inject = "FIELD_PRECISION")
            int precision) {}

    public record Removed(
            @Setting(value = "name", inject = "REMOVE_NAME") String name) {}

    private record Conversion(int index, @Nullable ValueConverter converter) {}

    @Override
    public Binding bind(Schema input, StepEnvironment environment) {
        if (selected.isEmpty() && removed.isEmpty() && changes.isEmpty()) {
            throw SamovarException.invalid("fields", "names no field to select, remove or change");
        }
        List<Integer> sources = new ArrayList<>();
        Schema chosen = select(input, sources);
        int[] kept = keptAfterRemoval(chosen);
        Schema projected = chosen.project(kept);
        int[] columns = new int[kept.length];
        Arrays.setAll(columns, i -> sources.get(kept[i]));

        List<Conversion> conversions = new ArrayList<>();
        Schema output = change(projected, conversions, environment);
        return Binding.mapping(output, (batch, rejects) -> {
            Column[] result = new Column[columns.length];
            Arrays.setAll(result, i -> batch.column(columns[i]));
            for (Conversion conversion : conversions) {
                Column column = result[conversion.index()].withSourceText(null);
                ValueConverter converter = conversion.converter();
                result[conversion.index()] =
                        converter == null ? column : converter.convert(column, rejects, "SELECT001");
            }
            return Batch.of(output, batch.size(), result);
        });
    }

    private Schema select(Schema input, List<Integer> sources) {
        if (selected.isEmpty()) {
            IntStream.range(0, input.size()).forEach(sources::add);
            return input;
        }
        List<Field> fields = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (Selected choice : selected) {
            int index = input.indexOf(choice.name());
            sources.add(index);
            fields.add(resized(input.field(index), choice.rename(), choice.length(), choice.precision()));
            requireNew(names, choice.rename().isEmpty() ? choice.name() : choice.rename(), "field");
        }
        if (keepOthers) {
            for (String name : new TreeSet<>(input.names())) {
                int index = input.indexOf(name);
                if (!sources.contains(index)) {
                    sources.add(index);
                    fields.add(input.field(index));
                }
            }
        }
        int[] indexes = new int[sources.size()];
        Arrays.setAll(indexes, sources::get);
        return Schema.EMPTY.append(fields).sortedOn(input.project(indexes).sortKeys());
    }

    private int[] keptAfterRemoval(Schema schema) {
        BitSet kept = new BitSet();
        kept.set(0, schema.size());
        for (Removed field : removed) {
            kept.clear(schema.indexOf(field.name()));
        }
        int[] indexes = new int[kept.cardinality()];
        for (int i = 0, index = -1; i < indexes.length; i++) {
            index = kept.nextSetBit(index + 1);
            indexes[i] = index;
        }
        return indexes;
    }

    private Schema change(Schema input, List<Conversion> conversions, StepEnvironment environment) {
        boolean resetsFormat =
                environment.variables().isOn("KETTLE_COMPATIBILITY_SELECT_VALUES_TYPE_CHANGE_USES_TYPE_DEFAULTS");
        Schema output = input;
        Set<String> names = new HashSet<>();
        for (FieldChange change : changes) {
            int index = input.indexOf(change.name());
            requireNew(names, input.field(index).name(), "meta");
            Field from = change.formatted(input.field(index));
            Field to = change.applyTo(input.field(index), resetsFormat);
            if (from.type() != to.type()) {
                conversions.add(new Conversion(index, environment.conversions().converter(from, to)));
                output = output.replace(index, to);
            } else {
                // The text of a lazy conversion is no longer what the field would print.
                if (change.storage() == FieldChange.Storage.NORMAL
                        || !to.format().equals(input.field(index).format())) {
                    conversions.add(new Conversion(index, null));
                }
                output = output.relabel(index, to);
            }
        }
        return changes.isEmpty() ? output : Schema.EMPTY.append(output.fields()).sortedOn(output.sortKeys());
    }

    static Field resized(Field field, String rename, int length, int precision) {
        Field changed = field.withName(rename.isEmpty() ? field.name() : rename)
                .withSize(
                        length == UNCHANGED ? field.length() : length,
                        precision == UNCHANGED ? field.precision() : precision);
        return changed.name().equals(field.name()) && length == UNCHANGED && precision == UNCHANGED
                ? changed
                : changed.withOrigin("");
    }

    private static void requireNew(Set<String> names, String name, String setting) {
        if (!names.add(name)) {
            throw SamovarException.invalid("fields/" + setting, "has the name '" + name + "' twice");
        }
    }
}
