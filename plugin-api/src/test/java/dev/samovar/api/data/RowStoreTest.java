package dev.samovar.api.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class RowStoreTest {
    private static final Schema SCHEMA = Schema.of(
            Field.of("id", ValueType.INTEGER),
            Field.of("name", ValueType.STRING),
            Field.of("price", ValueType.NUMBER),
            Field.of("note", ValueType.STRING),
            Field.of("cost", ValueType.BIG_NUMBER));

    private final Random random = new Random(2);

    private Batch batch(int size) {
        BatchBuilder rows = new BatchBuilder(SCHEMA);
        for (int row = 0; row < size; row++) {
            Object[] values = {
                random.nextLong(),
                "é".repeat(random.nextInt(4)),
                random.nextDouble(),
                random.nextInt(50) == 0 ? "\uD800" : "n" + row,
                BigDecimal.valueOf(row)
            };
            values[random.nextInt(values.length)] = null;
            rows.add(values);
        }
        return rows.build();
    }

    private static List<List<Object>> values(Batch batch) {
        return batch.rows().stream().map(row -> Arrays.asList(row.values())).toList();
    }

    @Test
    void givesBackWhatSelectingFromAllRowsWould() {
        List<Batch> batches = List.of(batch(1), batch(3), batch(5000), batch(0), batch(4000));
        RowStore store = new RowStore(batches.get(0));
        batches.forEach(store::append);
        int[] rows = random.ints(3000, 0, store.size()).toArray();

        List<List<Object>> all =
                batches.stream().flatMap(batch -> values(batch).stream()).toList();
        assertThat(values(Batch.concat(batches))).isEqualTo(all);
        assertThat(values(store.gather(rows, 0, rows.length)))
                .isEqualTo(Arrays.stream(rows).mapToObj(all::get).toList());
    }

    @Test
    void keepsTheTextOfALazyConversion() {
        Column lazy = Column.of(ValueType.INTEGER, 7L, 8L).withSourceText(Column.of(ValueType.STRING, "007", "08"));
        Batch batch = Batch.of(Schema.of(Field.of("n", ValueType.INTEGER)), 2, lazy);
        RowStore store = new RowStore(batch);
        store.append(Batch.concat(List.of(batch, batch)));

        assertThat(store.gather(new int[] {0, 3}, 1, 2).column(0).sourceText().get(0))
                .isEqualTo("08");
    }
}
