package dev.samovar.plugins.database.common;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.library.database.Condition;
import java.util.ArrayList;
import java.util.List;

/** Gives the values that a lookup compares the types of their columns. They get a batch of their own. */
public final class KeyValues {
    private final List<Integer> sources = new ArrayList<>();
    private final List<ValueConverter> converters = new ArrayList<>();
    private final List<Condition> conditions = new ArrayList<>();
    private final Schema schema;

    public KeyValues(List<Condition> given, Schema input, Conversions conversions) {
        List<Field> fields = new ArrayList<>();
        for (Condition condition : given) {
            List<Integer> positions = new ArrayList<>();
            for (int source : condition.fields()) {
                Field field = input.field(source);
                ValueType wanted = condition.column().field().type();
                // In a range, Kettle makes 1.6 the Integer 2, and then finds the wrong row.
                boolean rounds = wanted == ValueType.INTEGER
                        && field.type().isNumeric()
                        && !condition.comparison().isEquality();
                ValueType type = rounds ? field.type() : wanted;
                positions.add(fields.size());
                fields.add(field.type() == type ? field : field.withType(type).withSize(-1, -1));
                sources.add(source);
                converters.add(conversions.converter(field, type));
            }
            conditions.add(new Condition(condition.column(), condition.comparison(), positions));
        }
        schema = Schema.of(fields);
    }

    public Schema schema() {
        return schema;
    }

    /** The conditions, on the fields of {@link #schema}. */
    public List<Condition> conditions() {
        return conditions;
    }

    public Batch of(Batch input, Rejects rejects, String code) {
        Column[] columns = new Column[sources.size()];
        for (int i = 0; i < columns.length; i++) {
            Column column = input.column(sources.get(i));
            columns[i] = column.type() == schema.field(i).type()
                    ? column
                    : converters.get(i).convert(column, rejects, code);
        }
        return Batch.of(schema, input.size(), columns);
    }
}
