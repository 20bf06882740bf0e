package dev.samovar.kernel.resume;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.BatchBuilder;
import dev.samovar.api.data.Collation;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Saves a result with its rows and files. Unlike the layout of a spill file, this one has to last across releases. */
final class ResultCodec {
    private ResultCodec() {}

    static void write(Result result, Encoder out) {
        out.flag(result.success()).number(result.exitStatus()).number(result.entryNumber());
        out.list(List.of(Counter.values()), counter -> out.text(counter.name()).number(result.count(counter)));
        out.list(
                result.files(),
                file -> out.text(file.path().toUri().toString())
                        .text(file.kind().name())
                        .text(file.origin())
                        .text(file.originFile())
                        .text(file.comment())
                        .text(file.time().toString()));
        out.list(result.batches(), batch -> write(batch, out));
    }

    static Result read(Decoder in) {
        Result result =
                Result.EMPTY.withSuccess(in.flag()).withExitStatus(in.integer()).withEntryNumber(in.number());
        for (Map.Entry<Counter, Long> count : in.list(() -> Map.entry(Counter.valueOf(in.text()), in.number()))) {
            result = result.with(count.getKey(), count.getValue());
        }
        return result.withFiles(in.list(() -> new ResultFile(
                        Path.of(URI.create(in.text())),
                        ResultFile.Kind.valueOf(in.text()),
                        in.text(),
                        in.text(),
                        in.text(),
                        Instant.parse(in.text()))))
                .withRows(in.list(() -> batch(in)));
    }

    private static void write(Batch batch, Encoder out) {
        out.list(batch.schema().fields(), field -> write(field, out));
        out.list(batch.rows(), row -> {
            for (int i = 0; i < batch.schema().size(); i++) {
                Field field = batch.schema().field(i);
                out.optional(Optional.ofNullable(row.get(i)), value -> write(value, field, out));
            }
        });
    }

    private static Batch batch(Decoder in) {
        Schema schema = Schema.of(in.list(() -> field(in)));
        BatchBuilder rows = new BatchBuilder(schema);
        for (long left = in.number(); left > 0; left--) {
            rows.add(schema.fields().stream()
                    .map(field -> in.optional(() -> value(field, in)).orElse(null))
                    .toArray());
        }
        return rows.build();
    }

    private static void write(Field field, Encoder out) {
        TextFormat format = field.format();
        out.text(field.name()).text(field.type().name()).number(field.length()).number(field.precision());
        out.text(format.mask())
                .text(format.decimal())
                .text(format.grouping())
                .text(format.currency())
                .text(format.trim().name())
                .text(format.locale())
                .text(format.timeZone())
                .text(format.encoding())
                .flag(format.lenientDates())
                .flag(format.lenientNumbers());
        out.flag(field.collation().caseSensitive())
                .number(field.collation().collatorStrength())
                .flag(field.descending())
                .text(field.origin());
    }

    private static Field field(Decoder in) {
        return new Field(
                in.text(),
                ValueType.valueOf(in.text()),
                in.integer(),
                in.integer(),
                new TextFormat(
                        in.text(),
                        in.text(),
                        in.text(),
                        in.text(),
                        Trim.valueOf(in.text()),
                        in.text(),
                        in.text(),
                        in.text(),
                        in.flag(),
                        in.flag()),
                new Collation(in.flag(), in.integer()),
                in.flag(),
                in.text());
    }

    private static void write(Object value, Field field, Encoder out) {
        switch (field.type()) {
            case NONE, STRING, BIG_NUMBER -> out.text(value.toString());
            case NUMBER -> out.number(Double.doubleToRawLongBits((Double) value));
            case INTEGER -> out.number((Long) value);
            case BOOLEAN -> out.flag((Boolean) value);
            case DATE -> out.number(((Date) value).getTime());
            case TIMESTAMP -> out.text(((Timestamp) value).toInstant().toString());
            case BINARY -> out.bytes((byte[]) value);
            case INTERNET_ADDRESS -> out.bytes(((InetAddress) value).getAddress());
            case SERIALIZABLE -> throw cannotSave(field);
        }
    }

    private static Object value(Field field, Decoder in) {
        return switch (field.type()) {
            case NONE, STRING -> in.text();
            case BIG_NUMBER -> new BigDecimal(in.text());
            case NUMBER -> Double.longBitsToDouble(in.number());
            case INTEGER -> in.number();
            case BOOLEAN -> in.flag();
            case DATE -> new Date(in.number());
            case TIMESTAMP -> Timestamp.from(Instant.parse(in.text()));
            case BINARY -> in.bytes();
            case INTERNET_ADDRESS -> address(in.bytes());
            case SERIALIZABLE -> throw cannotSave(field);
        };
    }

    private static InetAddress address(byte[] bytes) {
        try {
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static SamovarException cannotSave(Field field) {
        return new SamovarException(
                ErrorCode.INVALID_DATA,
                "The result field " + field.name() + " holds Java objects, which cannot be saved");
    }
}
