package dev.samovar.plugins.sets.key;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.convert.ValueComparator;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Collation;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.variable.Variables;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the binary keys equal to the plain comparison of values. */
class KeysTest {
    private static final Conversions CONVERSIONS = Conversions.of(new Variables());
    private static final String[] PIECES = {
        "a", "A", "z", "Z", "@", "[", " ", "\0", "é", "É", "\uFFFD", "\uD83D\uDE00", "abcdefg", "ß"
    };

    private final Random random = new Random(6);

    private Object value(ValueType type, boolean ignoresCase) {
        if (random.nextInt(8) == 0) {
            return null;
        }
        return switch (type) {
            case INTEGER ->
                new long[] {Long.MIN_VALUE, Long.MAX_VALUE, random.nextInt(9) - 4, random.nextLong()}
                        [random.nextInt(4)];
            case NUMBER ->
                new double[] {Double.NaN, -0.0, 0.0, Double.NEGATIVE_INFINITY, random.nextGaussian()}
                        [random.nextInt(5)];
            case BIG_NUMBER ->
                new BigDecimal(BigInteger.valueOf(random.nextInt(41) - 20), random.nextInt(5) - 2)
                        .add(BigDecimal.valueOf(random.nextInt(3) - 1, 10 * random.nextInt(5)));
            case TIMESTAMP ->
                Timestamp.from(Instant.ofEpochSecond(random.nextInt(5) - 2, random.nextInt(3) * 499_999_999L));
            case BINARY -> text(false).getBytes(UTF_8);
            default -> text(ignoresCase);
        };
    }

    private String text(boolean ignoresCase) {
        StringBuilder text = new StringBuilder();
        for (int pieces = random.nextInt(5); pieces > 0; pieces--) {
            text.append(PIECES[random.nextInt(PIECES.length)]);
        }
        // Ignoring case, Java 17 orders by code point, and Kettle's Java 8 by code unit, as the keys do.
        return ignoresCase ? text.toString().replace("\uFFFD", "") : text.toString();
    }

    private Column column(Field field, int size, boolean utf8) {
        ColumnBuilder column = new ColumnBuilder(field.type(), size);
        for (int row = 0; row < size; row++) {
            Object value = value(field.type(), !field.collation().caseSensitive());
            if (utf8 && value instanceof String text) {
                column.appendUtf8(text.getBytes(UTF_8), 0, text.getBytes(UTF_8).length);
            } else {
                column.append(value);
            }
        }
        return column.build();
    }

    @Test
    void keysCompareAsTheirValuesDo() {
        List<Field> fields = new ArrayList<>();
        for (ValueType type : List.of(
                ValueType.INTEGER,
                ValueType.NUMBER,
                ValueType.BIG_NUMBER,
                ValueType.TIMESTAMP,
                ValueType.BINARY,
                ValueType.STRING)) {
            fields.add(Field.of("f", type));
            fields.add(Field.of("f", type).withOrdering(Collation.IGNORE_CASE, true));
        }
        fields.add(Field.of("f", ValueType.STRING).withFormat(TextFormat.DEFAULT.withTrim(Trim.BOTH)));
        for (Field field : fields) {
            Schema schema = Schema.of(field);
            KeyEncoder encoder = KeyEncoder.of(schema, new int[] {0}, CONVERSIONS);
            ValueComparator plain = CONVERSIONS.ordering(field, field);
            Column left = column(field, 150, true);
            Column right = column(field, 150, false);
            Keys together = encoder.encode(Batch.of(schema, 150, left));
            Keys rightKeys = encoder.encode(Batch.of(schema, 150, right));
            for (int i = 0; i < 150; i++) {
                // Alone, because one text that must be decoded takes its whole column off the fast path.
                Keys leftKeys = encoder.encode(Batch.of(schema, 1, left.select(new int[] {i}, 1)));
                assertThat(leftKeys.compare(0, together, i)).isZero();
                for (int j = 0; j < 150; j++) {
                    if (leftKeys.compare(0, rightKeys, j) != Integer.signum(plain.compare(left, i, right, j))) {
                        throw new AssertionError(field + " misorders " + left.get(i) + " and " + right.get(j));
                    }
                }
            }
        }
    }

    @Test
    void theRadixSortAndTheTableAgreeWithComparison() {
        Schema schema = Schema.of(
                Field.of("s", ValueType.STRING), Field.of("i", ValueType.INTEGER), Field.of("n", ValueType.NUMBER));
        for (int size : new int[] {0, 1, 30, 70_000}) {
            Batch batch = Batch.of(
                    schema,
                    size,
                    schema.fields().stream()
                            .map(field -> column(field, size, true))
                            .toList());
            Keys keys = KeyEncoder.of(schema, new int[] {0, 1, 2}, CONVERSIONS).encode(batch);
            int[] expected = IntStream.range(0, size)
                    .boxed()
                    .sorted((a, b) -> keys.compare(a, keys, b))
                    .mapToInt(row -> row)
                    .toArray();
            assertThat(RadixSort.order(keys, task -> new Thread(task).start())).isEqualTo(expected);

            Map<Integer, Integer> numbers = new TreeMap<>((a, b) -> keys.compare(a, keys, b));
            int[] firstSeen = IntStream.range(0, size)
                    .map(row -> numbers.computeIfAbsent(row, unused -> numbers.size()))
                    .toArray();
            KeyTable table = new KeyTable();
            assertThat(table.addAll(keys)).isEqualTo(firstSeen);
            assertThat(table.findAll(keys)).isEqualTo(firstSeen);
        }
    }
}
