package dev.samovar.plugins.sets.join;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Review;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.StepContext;
import dev.samovar.plugins.sets.key.KeyEncoder;
import dev.samovar.plugins.sets.key.KeyRule;
import dev.samovar.plugins.sets.key.Keys;
import dev.samovar.plugins.sets.spill.KeyedBatch;
import dev.samovar.plugins.sets.spill.Sorter;
import dev.samovar.plugins.sets.spill.Workspace;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The inputs of a merging step, each in the order of its key. The first input that has rows decides the types, directions
 * and collations. An input that a sort has put in that order streams through, and is checked; any other is sorted here.
 */
final class SortedInputs {
    private final StepContext context;
    private final List<Side> sides = new ArrayList<>();
    private final List<Field> keyFields = new ArrayList<>();
    private final boolean trusting;

    /** An input step, and the names of its key's fields. */
    record Source(String step, List<String> key) {}

    private record Side(String step, Input input, Schema schema, boolean hasRows, int[] key) {}

    /** Waits for each input's first rows. Under {@code SAMOVAR_LENIENT}, all are taken as sorted, as in Kettle. */
    SortedInputs(StepContext context, List<Source> sources) {
        this(context, sources, schema -> schema, context.conversions().isLenient());
    }

    /** {@code ordering} may change the directions of the deciding input's fields. */
    SortedInputs(StepContext context, List<Source> sources, UnaryOperator<Schema> ordering, boolean trusting) {
        this.context = context;
        this.trusting = trusting;
        for (Source source : sources) {
            Input input = context.input(source.step());
            boolean hasRows = input.hasMore();
            Schema schema = input.schema().orElse(Schema.EMPTY);
            int[] key = hasRows ? fieldsOf(source, schema) : new int[0];
            for (int i = 0; i < key.length; i++) {
                if (keyFields.size() == i) {
                    keyFields.add(KeyEncoder.comparable(ordering.apply(schema).field(key[i])));
                } else {
                    Field field = keyFields.get(i);
                    keyFields.set(
                            i,
                            field.withType(context.conversions()
                                    .comparator(field, schema.field(key[i]))
                                    .type()));
                }
            }
            sides.add(new Side(source.step(), input, schema, hasRows, key));
        }
    }

    static int[] fieldsOf(Source source, Schema schema) {
        try {
            return schema.indexesOf(source.key());
        } catch (SamovarException e) {
            throw e.at("The rows from '" + source.step() + "'");
        }
    }

    static void requireTwo(String firstTag, String first, String secondTag, String second) {
        if (first.isEmpty() || second.isEmpty() || first.equalsIgnoreCase(second)) {
            throw SamovarException.invalid(firstTag, "and <" + secondTag + "> must name two different input steps");
        }
    }

    static void review(List<Source> sources, Review review) {
        List<String> unsorted = sources.stream()
                .filter(source -> review.input(source.step())
                        .filter(layout -> layout.sortKeys().stream()
                                .limit(source.key().size())
                                .toList()
                                .equals(source.key().stream().map(layout::find).toList()))
                        .isEmpty())
                .map(Source::step)
                .toList();
        if (!unsorted.isEmpty() && !review.environment().conversions().isLenient()) {
            review.differs(
                    "Kettle takes the rows from '" + String.join("' and '", unsorted)
                            + "' as sorted, and gives wrong rows if they are not. Here the step sorts them itself, unless Sort rows has");
        }
    }

    /** The fields of all inputs, if all are known. A key field that is missing is an error. */
    static Optional<Schema> joinedLayout(List<Source> sources, Layouts layouts) {
        Schema joined = Schema.EMPTY;
        for (Source source : sources) {
            Optional<Schema> layout = layouts.of(source.step());
            if (layout.isEmpty()) {
                return layout;
            }
            fieldsOf(source, layout.get());
            joined = joined.append(layout.get().fields());
        }
        return Optional.of(joined);
    }

    boolean hasRows(int input) {
        return sides.get(input).hasRows();
    }

    /** The layout of the first input that has rows, or else that of the first. It must be that of all that have rows. */
    Schema commonLayout() {
        Side first = sides.stream().filter(Side::hasRows).findFirst().orElse(sides.get(0));
        for (Side side : sides) {
            if (side.hasRows() && !side.schema().hasLayoutOf(first.schema())) {
                throw new SamovarException(
                        ErrorCode.LAYOUT_MISMATCH,
                        "The inputs must have the same fields in the same order, but '" + first.step() + "' gives "
                                + first.schema() + " and '" + side.step() + "' gives " + side.schema());
            }
        }
        return commonOrder(sides.indexOf(first));
    }

    /** The input's layout, sorted on no more than the key: the order that is left once other rows come in between. */
    Schema commonOrder(int input) {
        Schema layout = schema(input);
        int shared = trusting
                ? 0
                : Math.min(layout.sortKeys().size(), sides.get(input).key().length);
        return layout.sortedOn(layout.sortKeys().subList(0, shared));
    }

    /** The input's layout, with the order that its rows now have. */
    Schema schema(int input) {
        Side side = sides.get(input);
        if (trusting || isInOrder(side)) {
            return side.schema();
        }
        Schema schema = side.schema();
        List<Integer> order = new ArrayList<>();
        for (int i = 0;
                i < side.key().length
                        && schema.field(side.key()[i]).type()
                                == keyFields.get(i).type();
                i++) {
            Field field = schema.field(side.key()[i])
                    .withOrdering(keyFields.get(i).collation(), keyFields.get(i).descending());
            if (!rule(field).equals(rule(keyFields.get(i)))) {
                break;
            }
            schema = schema.relabel(side.key()[i], field);
            order.add(side.key()[i]);
        }
        return schema.sortedOn(order);
    }

    private KeyRule rule(Field field) {
        return KeyRule.of(field, context.conversions());
    }

    private boolean isInOrder(Side side) {
        List<Integer> claimed = side.schema().sortKeys();
        for (int i = 0; i < side.key().length; i++) {
            if (i >= claimed.size() || claimed.get(i) != side.key()[i]) {
                return false;
            }
            KeyRule own = rule(side.schema().field(side.key()[i]));
            KeyRule wanted = rule(keyFields.get(i));
            // Changing one kind of number into another keeps the order, but may make ties that a later field must
            // break.
            boolean castable = i == side.key().length - 1
                    && own.type().isNumeric()
                    && wanted.type().isNumeric();
            if (!wanted.equals(castable ? own.withType(wanted.type()) : own)) {
                return false;
            }
        }
        return true;
    }

    Cursor cursor(int input) {
        return new Cursor(schema(input), rows(input));
    }

    KeyedBatch.Source rows(int input) {
        Side side = sides.get(input);
        List<KeyEncoder.Part> parts = new ArrayList<>();
        for (int i = 0; i < side.key().length; i++) {
            Field own = side.schema().field(side.key()[i]);
            Field wanted = keyFields.get(i);
            boolean alike = rule(own).type() == rule(wanted).type();
            parts.add(new KeyEncoder.Part(
                    side.key()[i],
                    rule(wanted),
                    alike ? null : context.conversions().converter(own, wanted)::convert));
        }
        KeyEncoder encoder = new KeyEncoder(parts);
        if (trusting) {
            return KeyedBatch.source(side.input()::next, encoder);
        }
        if (isInOrder(side)) {
            return new Checked(side.step(), KeyedBatch.source(side.input()::next, encoder));
        }
        context.log()
                .detailed("Sorting the rows from '" + side.step() + "', which no step has put in the order of the key");
        return KeyedBatch.source(Sorter.sort(new Workspace(context), encoder, side.input()::next), encoder);
    }

    /** Fails at rows that are out of order, as those before them have been passed on and cannot be sorted any more. */
    private static final class Checked implements KeyedBatch.Source {
        private final String step;
        private final KeyedBatch.Source source;
        private @Nullable Keys previous;

        Checked(String step, KeyedBatch.Source source) {
            this.step = step;
            this.source = source;
        }

        @Override
        public @Nullable KeyedBatch next() {
            KeyedBatch batch = source.next();
            if (batch == null) {
                return null;
            }
            Keys keys = batch.keys();
            if (!keys.isSorted() || (previous != null && keys.compare(0, previous, previous.size() - 1) < 0)) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        "The rows from '" + step + "' are not in the order of their key, although the steps before say"
                                + " that they keep it. Put a Sort rows step right before this one");
            }
            previous = keys;
            return batch;
        }
    }
}
