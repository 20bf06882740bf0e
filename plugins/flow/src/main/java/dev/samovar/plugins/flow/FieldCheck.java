package dev.samovar.plugins.flow;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.Patterns;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.convert.ValueConverter;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;

/** One {@link Validation} fitted to a layout. Its rules are in the order in which Kettle reports them. */
final class FieldCheck {
    /** @param number of Kettle's error code */
    private record Rule(int number, String complaint, java.util.function.BiPredicate<Object, String> isBroken) {}

    private final Validation settings;
    private final Conversions conversions;
    private final int index;
    private final Field field;
    private final Field constants;
    private final ValueFormatter formatter;
    private final List<Rule> rules = new ArrayList<>();

    FieldCheck(Validation settings, Schema schema, List<Batch> allowedRows, Conversions conversions) {
        this.settings = settings;
        this.conversions = conversions;
        index = schema.indexOf(settings.field());
        field = schema.field(index);
        formatter = conversions.formatter(field);
        constants = Field.of(field.name(), settings.type())
                .withFormat(TextFormat.DEFAULT
                        .withMask(settings.mask())
                        .withSymbols(settings.decimal(), settings.grouping(), ""));
        addLengths();
        addLimit(5, "is less than ", settings.minimum(), -1);
        addLimit(6, "is more than ", settings.maximum(), 1);
        addList(allowedRows);
        if (settings.onlyDigits() && !field.type().isNumeric()) {
            rules.add(new Rule(
                    8, "holds more than digits", (value, text) -> !text.chars().allMatch(c -> c >= '0' && c <= '9')));
        }
        addText(9, "does not start with ", settings.start(), start -> text -> !text.startsWith(start));
        addText(10, "does not end with ", settings.end(), end -> text -> !text.endsWith(end));
        addText(11, "starts with ", settings.forbiddenStart(), start -> text -> text.startsWith(start));
        addText(12, "ends with ", settings.forbiddenEnd(), end -> text -> text.endsWith(end));
        addText(
                13,
                "does not match ",
                settings.regex(),
                regex -> Patterns.compile(regex, 0).asMatchPredicate().negate());
        addText(
                14,
                "matches ",
                settings.forbiddenRegex(),
                regex -> Patterns.compile(regex, 0).asMatchPredicate());
    }

    private void addLengths() {
        if (settings.minLength() >= 0) {
            rules.add(new Rule(
                    3,
                    "is shorter than " + settings.minLength(),
                    (value, text) -> text.length() < settings.minLength()));
        }
        if (settings.maxLength() >= 0) {
            rules.add(new Rule(
                    2,
                    "is longer than " + settings.maxLength(),
                    (value, text) -> text.length() > settings.maxLength()));
        }
    }

    private void addLimit(int number, String complaint, String limit, int side) {
        if (!limit.isEmpty()) {
            Object bound = conversions.parser(constants).parse(limit);
            ValueComparator comparator = conversions.comparator(field, constants);
            rules.add(new Rule(
                    number,
                    complaint + limit,
                    (value, text) -> Integer.signum(comparator.compare(value, bound)) == side));
        }
    }

    private void addList(List<Batch> allowedRows) {
        if (!settings.readsAllowed() && settings.allowed().isEmpty()) {
            return;
        }
        Field listed = constants;
        List<Column> columns = new ArrayList<>();
        if (settings.readsAllowed()) {
            for (Batch batch : allowedRows) {
                int source = batch.schema().indexOf(settings.allowedField());
                listed = batch.schema().field(source);
                columns.add(batch.column(source));
            }
        } else {
            ValueParser parser = conversions.parser(constants);
            columns.add(Column.of(
                    constants.type(),
                    settings.allowed().stream().map(parser::parse).toArray()));
        }
        Field compared = field.withType(conversions.comparator(field, listed).type());
        ValueConverter fromList = conversions.converter(listed, compared);
        Set<Object> allowed = new TreeSet<>(conversions.comparator(compared, compared)::compare);
        for (Column column : columns) {
            for (int row = 0; row < column.size(); row++) {
                Optional.ofNullable(fromList.convertValue(column.get(row))).ifPresent(allowed::add);
            }
        }
        ValueConverter fromField = conversions.converter(field, compared);
        rules.add(new Rule(
                7,
                "is not among the allowed values",
                (value, text) -> !allowed.contains(fromField.convertValue(value))));
    }

    private void addText(int number, String complaint, String setting, Function<String, Predicate<String>> test) {
        if (!setting.isEmpty()) {
            Predicate<String> isBroken = test.apply(setting);
            rules.add(new Rule(number, complaint + "'" + setting + "'", (value, text) -> isBroken.test(text)));
        }
    }

    /** Adds what is wrong with the row. */
    void check(Batch batch, int row, List<Rejection> faults) {
        Column column = batch.column(index);
        boolean isNull = conversions.isNull(column, row);
        if (isNull && !settings.allowsNull()) {
            faults.add(fault(1, "is null"));
        }
        if (!isNull && settings.onlyNull()) {
            faults.add(fault(15, "is not null"));
        }
        if (settings.verifiesType() && settings.type() != ValueType.NONE && settings.type() != field.type()) {
            faults.add(fault(
                    4,
                    "is of type " + field.type().label() + ", not "
                            + settings.type().label()));
        }
        if (isNull || rules.isEmpty()) {
            return;
        }
        Object value = requireNonNull(column.get(row));
        String text = requireNonNull(formatter.format(value));
        for (Rule rule : rules) {
            if (rule.isBroken.test(value, text)) {
                faults.add(fault(rule.number, "has the value '" + text + "', which " + rule.complaint));
            }
        }
    }

    private Rejection fault(int number, String complaint) {
        return new Rejection(
                settings.code().isEmpty() ? (number < 10 ? "KVD00" : "KVD0") + number : settings.code(),
                settings.field(),
                settings.description().isEmpty()
                        ? "The field '" + settings.field() + "' " + complaint
                        : settings.description());
    }
}
