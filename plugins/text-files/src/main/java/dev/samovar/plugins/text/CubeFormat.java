package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.util.Date;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Kettle's binary form of a layout and its rows, so that either program can read the other's files. */
final class CubeFormat {
    private static final int NORMAL = 0;
    private static final int LAZY = 1;
    private static final List<Trim> TRIMS = List.of(Trim.NONE, Trim.LEFT, Trim.RIGHT, Trim.BOTH);

    private CubeFormat() {}

    /** @param lazy whether its values are stored as text */
    record Stored(Field field, boolean lazy) {}

    static void writeField(Field field, DataOutputStream out) throws IOException {
        TextFormat format = field.format();
        out.writeInt(
                field.type().isText() ? ValueType.STRING.id() : field.type().id());
        out.writeInt(NORMAL);
        writeText(field.name(), out);
        out.writeInt(field.length());
        out.writeInt(field.precision());
        for (String text :
                List.of(field.origin(), "", format.mask(), format.decimal(), format.grouping(), format.currency())) {
            writeText(text.isEmpty() ? null : text, out);
        }
        out.writeInt(TRIMS.indexOf(format.trim()));
        // The collation: case-sensitive, and with no collator.
        out.writeBoolean(false);
        writeText(Locale.getDefault().toLanguageTag(), out);
        out.writeBoolean(true);
        out.writeInt(0);
        out.writeBoolean(field.descending());
        out.writeBoolean(false);
        out.writeBoolean(format.lenientDates());
        writeText(format.locale().isEmpty() ? Locale.getDefault().toString() : format.locale(), out);
        writeText(format.timeZone().isEmpty() ? null : format.timeZone(), out);
        out.writeBoolean(format.lenientNumbers());
    }

    static Stored readField(DataInputStream in) throws IOException {
        ValueType type = ValueType.parse(Integer.toString(in.readInt()));
        int storage = in.readInt();
        if (type == ValueType.NONE || (storage != NORMAL && storage != LAZY)) {
            throw new IOException("it is not a file that Serialize to file has written");
        }
        if (storage == LAZY && in.readBoolean()) {
            readField(in);
        }
        Field field = Field.of(readText(in), type).withSize(in.readInt(), in.readInt());
        skipTexts(2, in);
        TextFormat format =
                TextFormat.DEFAULT.withMask(readText(in)).withSymbols(readText(in), readText(in), readText(in));
        format = format.withTrim(Trim.parse(Integer.toString(in.readInt())));
        in.skipNBytes(1);
        skipTexts(1, in);
        in.skipNBytes(7);
        boolean lenientDates = in.readBoolean();
        format = format.withRegion(readText(in), readText(in)).withLeniency(lenientDates, in.readBoolean());
        return new Stored(field.withFormat(format), storage == LAZY);
    }

    static void writeValue(Column column, int row, DataOutputStream out) throws IOException {
        Object value = column.get(row);
        out.writeBoolean(value == null);
        if (value == null) {
            return;
        }
        switch (column.type()) {
            case STRING, NONE, BIG_NUMBER -> writeText(value.toString(), out);
            case NUMBER -> out.writeDouble(column.getDouble(row));
            case INTEGER, DATE -> out.writeLong(column.getLong(row));
            case BOOLEAN -> out.writeBoolean(column.getBoolean(row));
            case BINARY -> writeBytes((byte[]) value, out);
            case INTERNET_ADDRESS -> writeBytes(((InetAddress) value).getAddress(), out);
            case TIMESTAMP -> {
                out.writeLong(column.getLong(row));
                out.writeInt(((Timestamp) value).getNanos());
            }
            case SERIALIZABLE ->
                throw new SamovarException(ErrorCode.CONVERSION, "A Serializable value cannot be written to a file");
        }
    }

    /** Reads a value that is not null. */
    static Object readValue(ValueType type, DataInputStream in) throws IOException {
        return switch (type) {
            case STRING, NONE -> readText(in);
            case BIG_NUMBER -> new BigDecimal(readText(in));
            case NUMBER -> in.readDouble();
            case INTEGER -> in.readLong();
            case DATE -> new Date(in.readLong());
            case BOOLEAN -> in.readBoolean();
            case BINARY, SERIALIZABLE -> readBytes(in);
            case INTERNET_ADDRESS -> InetAddress.getByAddress(readBytes(in));
            case TIMESTAMP -> {
                Timestamp time = new Timestamp(in.readLong());
                time.setNanos(in.readInt());
                yield time;
            }
        };
    }

    private static void writeText(@Nullable String text, DataOutputStream out) throws IOException {
        if (text == null) {
            out.writeInt(-1);
        } else {
            writeBytes(text.getBytes(UTF_8), out);
        }
    }

    private static void writeBytes(byte[] bytes, DataOutputStream out) throws IOException {
        out.writeInt(bytes.length);
        out.write(bytes);
    }

    static String readText(DataInputStream in) throws IOException {
        return new String(readBytes(in), UTF_8);
    }

    private static void skipTexts(int count, DataInputStream in) throws IOException {
        for (int i = 0; i < count; i++) {
            in.skipNBytes(Math.max(0, in.readInt()));
        }
    }

    private static byte[] readBytes(DataInputStream in) throws IOException {
        int length = Math.max(0, in.readInt());
        byte[] bytes = in.readNBytes(length);
        if (bytes.length < length) {
            throw new java.io.EOFException();
        }
        return bytes;
    }
}
