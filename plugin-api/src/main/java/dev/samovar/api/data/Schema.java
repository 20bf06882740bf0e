package dev.samovar.api.data;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The fields of a stream, and the keys that it is known to be sorted on. Immutable. */
public final class Schema {
    public static final Schema EMPTY = of();

    private final List<Field> fields;
    private final List<Integer> sortKeys;

    private Schema(List<Field> fields, List<Integer> sortKeys) {
        this.fields = List.copyOf(fields);
        this.sortKeys = List.copyOf(sortKeys);
    }

    public static Schema of(Field... fields) {
        return of(List.of(fields));
    }

    /** A schema of exactly these fields, even if names repeat. */
    public static Schema of(List<Field> fields) {
        return new Schema(fields, List.of());
    }

    public List<Field> fields() {
        return fields;
    }

    public Field field(int index) {
        return fields.get(index);
    }

    public int size() {
        return fields.size();
    }

    public List<String> names() {
        List<String> names = new ArrayList<>(fields.size());
        for (Field field : fields) {
            names.add(field.name());
        }
        return names;
    }

    /** The position of the first field with this name in any case, as in Kettle, or -1. */
    public int find(String name) {
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equalsIgnoreCase(name)) {
                return i;
            }
        }
        return -1;
    }

    /** Like {@link #find}, but a missing field is an error that lists the fields there are. */
    public int indexOf(String name) {
        int index = find(name);
        if (index < 0) {
            String present = fields.isEmpty() ? "none" : String.join(", ", names());
            throw new SamovarException(
                    ErrorCode.MISSING_FIELD,
                    "There is no field '" + name + "' in the input. Its fields are: " + present);
        }
        return index;
    }

    public int[] indexesOf(List<String> names) {
        int[] indexes = new int[names.size()];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = indexOf(names.get(i));
        }
        return indexes;
    }

    public Schema append(Field... added) {
        return append(List.of(added));
    }

    /** Adds fields at the end. As in Kettle, a name that is taken gets the suffix {@code _1}, {@code _2} and so on. */
    public Schema append(List<Field> added) {
        Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        taken.addAll(names());
        List<Field> all = new ArrayList<>(fields);
        for (Field field : added) {
            String name = field.name();
            for (int suffix = 1; !taken.add(name); suffix++) {
                name = field.name() + "_" + suffix;
            }
            all.add(field.withName(name));
        }
        return new Schema(all, sortKeys);
    }

    /** Puts a field with other values at this position. The stream is no longer sorted on it, or on later keys. */
    public Schema replace(int index, Field field) {
        int key = sortKeys.indexOf(index);
        return relabel(index, field).sortedOn(key < 0 ? sortKeys : sortKeys.subList(0, key));
    }

    /** Changes the name or formatting of a field whose values, and so their order, stay as they are. */
    public Schema relabel(int index, Field field) {
        List<Field> all = new ArrayList<>(fields);
        all.set(index, field);
        return new Schema(all, sortKeys);
    }

    /** The fields at these positions. The sort keys are kept up to the first one that is left out. */
    public Schema project(int... indexes) {
        List<Field> chosen = new ArrayList<>();
        List<Integer> positions = new ArrayList<>();
        for (int index : indexes) {
            chosen.add(fields.get(index));
            positions.add(index);
        }
        List<Integer> keys = new ArrayList<>();
        for (int key : sortKeys) {
            if (!positions.contains(key)) {
                break;
            }
            keys.add(positions.indexOf(key));
        }
        return new Schema(chosen, keys);
    }

    /**
     * The positions of the fields that a sort upstream has ordered the stream by, most significant first. Each field
     * carries its direction and collation.
     */
    public List<Integer> sortKeys() {
        return sortKeys;
    }

    public Schema sortedOn(List<Integer> keys) {
        return new Schema(fields, keys);
    }

    public Schema unsorted() {
        return sortKeys.isEmpty() ? this : of(fields);
    }

    /** Whether both have the same names, in any case, and the same types, in the same order. */
    public boolean hasLayoutOf(Schema other) {
        if (size() != other.size()) {
            return false;
        }
        for (int i = 0; i < size(); i++) {
            Field mine = field(i);
            Field theirs = other.field(i);
            if (mine.type() != theirs.type() || !mine.name().equalsIgnoreCase(theirs.name())) {
                return false;
            }
        }
        return true;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Schema schema && fields.equals(schema.fields) && sortKeys.equals(schema.sortKeys);
    }

    @Override
    public int hashCode() {
        return fields.hashCode();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
