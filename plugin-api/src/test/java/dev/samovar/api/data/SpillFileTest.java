package dev.samovar.api.data;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpillFileTest {
    @Test
    void everyTypeComesBackAsItWent(@TempDir Path folder) {
        Timestamp time = Timestamp.valueOf("1969-02-03 04:05:06.123456789");
        Object[] values = {
            1.5,
            "lone \ud800",
            new Date(-5),
            true,
            Long.MIN_VALUE,
            new BigDecimal("-1.50"),
            List.of(1),
            new byte[] {1},
            time,
            InetAddress.getLoopbackAddress()
        };
        Schema schema = Schema.of(Stream.of(ValueType.values())
                .skip(1)
                .map(type -> Field.of(type.label(), type))
                .toList());
        Batch batch = Batch.ofRow(schema, values).select(new int[] {0, -1}, 2);

        try (SpillFile file = new SpillFile(folder)) {
            SpillFile.Ticket first = file.write(batch);
            file.write(batch.slice(1, 2));

            assertThat(first.read().row(0).values()).isEqualTo(values);
            assertThat(first.read().row(1).values()).containsOnlyNulls();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLazyColumnKeepsItsText(@TempDir Path folder) {
        Column text = Column.ofUtf8("x,007,é".getBytes(UTF_8), new int[] {2, -1}, new int[] {5, 0}, 2);
        Batch batch = Batch.of(
                Schema.of(Field.of("n", ValueType.INTEGER)),
                2,
                Column.of(ValueType.INTEGER, 7L, null).withSourceText(text));

        try (SpillFile file = new SpillFile(folder)) {
            Column source = file.write(batch).read().column(0).sourceText();

            assertThat(Arrays.asList(source.get(0), source.get(1))).containsExactly("007", null);
        }
    }
}
