package dev.samovar.kernel.resume;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Date;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResumeCodecTest {
    private static ResumePoint at(Result result) {
        return new ResumePoint(
                Map.of("SET", Optional.of("é\0"), "GONE", Optional.empty()),
                Map.of(),
                new ResumePoint.Position(
                        List.of(new ResumePoint.Pending("load", 1, result, Optional.of(false))),
                        Optional.empty(),
                        List.of()));
    }

    @Test
    void keepsRowsOfEveryTypeWithTheirFields() throws Exception {
        Map<ValueType, Object> values = new EnumMap<>(Map.of(
                ValueType.STRING,
                "ü",
                ValueType.NUMBER,
                -0.0,
                ValueType.INTEGER,
                Long.MIN_VALUE,
                ValueType.BOOLEAN,
                false,
                ValueType.DATE,
                new Date(-1),
                ValueType.BIG_NUMBER,
                new BigDecimal("1.500"),
                ValueType.BINARY,
                new byte[] {0, -1},
                ValueType.TIMESTAMP,
                Timestamp.valueOf("1969-01-02 03:04:05.123456789"),
                ValueType.INTERNET_ADDRESS,
                InetAddress.getByAddress(new byte[] {10, 0, 0, 1})));
        Schema schema = Schema.of(values.keySet().stream()
                .map(type -> Field.of(type.name(), type).withSize(9, 2).withMask("#"))
                .toList());
        BatchBuilder rows = new BatchBuilder(schema);
        rows.add(values.values().toArray());
        rows.add(new Object[values.size()]);
        ResultFile file = new ResultFile(
                Path.of("/data/a b.csv"), ResultFile.Kind.LOG, "step", "file", "note", Instant.ofEpochSecond(1, 2));
        ResumePoint point = at(Result.EMPTY
                .withRows(List.of(rows.build()))
                .plusFiles(List.of(file))
                .with(Counter.READ, 7));

        ResumePoint read = ResumeCodec.decode(ResumeCodec.encode(point));

        Result result = read.position().workList().get(0).previous();
        assertThat(read.variables()).isEqualTo(point.variables());
        assertThat(result.batches().get(0).schema().fields()).isEqualTo(schema.fields());
        assertThat(result.rows().get(0).values()).isEqualTo(values.values().toArray());
        assertThat(result.rows().get(1).values()).containsOnlyNulls();
        assertThat(result.files()).containsExactly(file);
        assertThat(result.count(Counter.READ)).isEqualTo(7);
    }

    @Test
    void refusesAnotherFormat() {
        byte[] bytes = ResumeCodec.encode(at(Result.EMPTY));
        bytes[7] = 2;

        assertThatThrownBy(() -> ResumeCodec.decode(bytes)).hasMessageContaining("saved in format 2");
    }

    @Test
    void whatIsSealedOpensOnlyWithItsKey(@TempDir Path folder) throws IOException {
        byte[] sealed = new Vault(folder).seal("hunter2".getBytes(UTF_8));

        assertThat(new String(sealed, ISO_8859_1)).doesNotContain("hunter2");
        assertThat(new Vault(folder).open(sealed)).asString(UTF_8).isEqualTo("hunter2");
        assertThat(Files.getPosixFilePermissions(folder.resolve("secret.key")))
                .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        assertThatThrownBy(() -> new Vault(folder.resolve("other")).open(sealed))
                .hasMessageContaining("not written with the key");
    }
}
