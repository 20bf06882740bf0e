package dev.samovar.api.data;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.Date;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreciseDatesTest {
    private final Timestamp precise = Timestamp.valueOf("1969-12-31 23:59:59.123456");
    private final Schema schema = Schema.of(Field.of("seen", ValueType.DATE).withSize(6, -1));
    private final Batch batch = Batch.of(schema, 3, Column.of(ValueType.DATE, new Date(5), precise, null));

    @Test
    void aDatabasesMicrosecondsSurviveEveryWayOfMovingRows(@TempDir Path folder) {
        RowStore store = new RowStore(batch);
        store.append(batch);
        try (SpillFile spill = new SpillFile(folder)) {
            List<Batch> moved = List.of(
                    batch.select(new int[] {0, 1, -1}, 3),
                    Batch.concat(List.of(batch.slice(0, 1), batch.slice(1, 3))),
                    store.gather(new int[] {0, 1, 2}, 0, 3),
                    spill.write(batch).read());

            for (Batch copy : moved) {
                assertThat(copy.rows()).map(row -> row.get(0)).containsExactly(new Date(5), precise, null);
                assertThat(((Timestamp) copy.row(1).get(0)).getNanos()).isEqualTo(123_456_000);
            }
        }
    }
}
