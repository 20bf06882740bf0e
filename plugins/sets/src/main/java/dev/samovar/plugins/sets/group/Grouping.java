package dev.samovar.plugins.sets.group;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Environment;
import dev.samovar.api.step.Input;
import dev.samovar.api.xml.Element;
import dev.samovar.plugins.sets.aggregate.Accumulator;
import dev.samovar.plugins.sets.aggregate.Aggregate;
import dev.samovar.plugins.sets.aggregate.Aggregates;
import dev.samovar.plugins.sets.aggregate.Concatenation;
import dev.samovar.plugins.sets.aggregate.Count;
import dev.samovar.plugins.sets.aggregate.Deviation;
import dev.samovar.plugins.sets.aggregate.DistinctCount;
import dev.samovar.plugins.sets.aggregate.Percentile;
import dev.samovar.plugins.sets.aggregate.Pick;
import dev.samovar.plugins.sets.aggregate.Sum;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The keys and aggregates of Group by or Memory group by, fitted to an input. */
final class Grouping {
    private final Variant variant;
    private final Schema input;
    private final int[] keyFields;
    private final List<? extends Measure> measures;
    private final Environment environment;

    /** Kettle's three ways of grouping describe their results differently, and that shows when they become text. */
    enum Variant {
        SUMMARY,
        ALL_ROWS,
        MEMORY
    }

    Grouping(
            Variant variant,
            Schema input,
            List<String> keys,
            List<? extends Measure> measures,
            Environment environment) {
        this.variant = variant;
        this.input = input;
        this.keyFields = input.indexesOf(keys);
        this.measures = measures;
        this.environment = environment;
    }

    /** Files from before the setting existed give a row for an empty input if they count something. */
    static boolean givesRow(String setting, List<? extends Measure> measures) {
        return setting.isBlank()
                ? measures.stream().anyMatch(measure -> measure.function().counts())
                : Element.isYes(setting);
    }

    /** The layout of an input without rows, which may be unknown, with a text for each field that it lacks. */
    static Schema assumedLayout(Input input, List<String> keys, List<? extends Measure> measures) {
        Schema layout = input.schema().orElse(Schema.EMPTY);
        List<String> names = new ArrayList<>(keys);
        measures.forEach(measure -> names.add(measure.subject()));
        for (String name : names) {
            layout = layout.find(name) < 0 ? layout.append(Field.of(name, ValueType.STRING)) : layout;
        }
        return layout;
    }

    static void check(List<? extends Measure> measures) {
        for (Measure measure : measures) {
            if (measure.function() == GroupFunction.PERCENTILE
                    || measure.function() == GroupFunction.PERCENTILE_NEAREST_RANK) {
                measure.percentile();
            }
        }
    }

    int[] keyFields() {
        return keyFields;
    }

    Schema keys() {
        return input.project(keyFields);
    }

    List<Field> results() {
        List<Field> fields = new ArrayList<>();
        measures.forEach(measure -> fields.add(result(measure)));
        return fields;
    }

    Aggregates aggregates(Workspace workspace) {
        List<Aggregate> aggregates = new ArrayList<>();
        for (Measure measure : measures) {
            // A cumulative aggregate has no result for a whole group.
            Aggregate aggregate = measure.function().isCumulative()
                    ? new Aggregate(
                            result(measure),
                            batch -> new int[0],
                            values(measure),
                            runningSum(measure),
                            column -> column)
                    : new Aggregate(result(measure), values(measure), accumulator(measure, workspace));
            aggregates.add(aggregate.withNullSwitch(environment.variables()));
        }
        return new Aggregates(aggregates);
    }

    Sum runningSum(Measure measure) {
        return sum(measure, runningKind(measure));
    }

    private static Sum.Kind runningKind(Measure measure) {
        return measure.function() == GroupFunction.CUM_AVG ? Sum.Kind.FRACTIONAL_AVERAGE : Sum.Kind.TOTAL;
    }

    Function<Batch, Column> values(Measure measure) {
        if (measure.function() == GroupFunction.COUNT_ANY) {
            return Aggregate::everyRow;
        }
        int field = input.indexOf(measure.subject());
        return measure.function().counts() || measure.function().picks()
                ? batch -> batch.column(field)
                : Aggregate.values(input, field, valueType(measure), environment.conversions());
    }

    private Field subject(Measure measure) {
        return measure.function() == GroupFunction.COUNT_ANY && input.find(measure.subject()) < 0
                ? Field.of(measure.name(), ValueType.INTEGER)
                : input.field(input.indexOf(measure.subject()));
    }

    /** The type that the subject is aggregated in. */
    private ValueType valueType(Measure measure) {
        ValueType type = subject(measure).type();
        boolean alwaysNumber = variant == Variant.MEMORY
                && environment.variables().isOn("KETTLE_COMPATIBILITY_MEMORY_GROUP_BY_SUM_AVERAGE_RETURN_NUMBER_TYPE");
        return switch (measure.function()) {
            case SUM, AVERAGE, CUM_AVG -> type.isNumeric() && !alwaysNumber ? type : ValueType.NUMBER;
            case CUM_SUM -> type.isNumeric() || variant == Variant.ALL_ROWS ? type : ValueType.NUMBER;
            case MEDIAN, PERCENTILE, PERCENTILE_NEAREST_RANK, STD_DEV, STD_DEV_SAMPLE -> ValueType.NUMBER;
            case CONCAT_COMMA, CONCAT_STRING -> ValueType.STRING;
            default -> type;
        };
    }

    private Field result(Measure measure) {
        Field subject = subject(measure);
        boolean counts = measure.function().counts();
        ValueType type = counts ? ValueType.INTEGER : Sum.resultType(valueType(measure), runningKind(measure));
        Field result = Field.of(measure.name(), type);
        if (variant != Variant.ALL_ROWS) {
            boolean adds = measure.function() == GroupFunction.SUM || measure.function() == GroupFunction.AVERAGE;
            if (measure.function().picks() || (variant == Variant.MEMORY && adds && type == subject.type())) {
                return subject.withName(measure.name()).withOrigin("");
            }
            return counts ? result : result.withSize(subject.length(), subject.precision());
        }
        // Kettle hands on a date's mask too, and then prints a count as "yyyy-MM-dd3".
        boolean fits = !subject.type().isTemporal() || !type.isNumeric();
        result = fits ? result.withMask(subject.format().mask()) : result;
        return counts ? result.withSize(10, 0) : result;
    }

    private Accumulator accumulator(Measure measure, Workspace workspace) {
        return switch (measure.function()) {
            case SUM, CUM_SUM -> sum(measure, Sum.Kind.TOTAL);
            case AVERAGE, CUM_AVG -> sum(measure, Sum.Kind.AVERAGE);
            case MEDIAN -> new Percentile(workspace, Percentile.Method.INTERPOLATED, 50);
            case PERCENTILE -> new Percentile(workspace, Percentile.Method.INTERPOLATED, measure.percentile());
            case PERCENTILE_NEAREST_RANK ->
                new Percentile(workspace, Percentile.Method.NEAREST_RANK, measure.percentile());
            case STD_DEV -> new Deviation(false);
            case STD_DEV_SAMPLE -> new Deviation(true);
            case COUNT_ALL, COUNT_ANY -> new Count(environment.conversions());
            case COUNT_DISTINCT -> new DistinctCount(workspace, subject(measure));
            case CONCAT_COMMA -> new Concatenation(workspace, ", ", false);
            case CONCAT_STRING -> new Concatenation(workspace, measure.value(), false);
            case MIN -> pick(measure, Pick.min(environment.variables()));
            case MAX -> pick(measure, Pick.MAX);
            case FIRST -> pick(measure, Pick.FIRST);
            case LAST -> pick(measure, Pick.LAST);
            case FIRST_INCL_NULL -> pick(measure, Pick.FIRST_WITH_NULL);
            case LAST_INCL_NULL -> pick(measure, Pick.LAST_WITH_NULL);
        };
    }

    private Sum sum(Measure measure, Sum.Kind kind) {
        return new Sum(subject(measure), valueType(measure), kind, environment.conversions());
    }

    private Accumulator pick(Measure measure, Pick pick) {
        return pick.of(subject(measure), variant == Variant.MEMORY || pick == Pick.MAX, environment.conversions());
    }
}
