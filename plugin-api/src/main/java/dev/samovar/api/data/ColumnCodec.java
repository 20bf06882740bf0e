package dev.samovar.api.data;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Turns columns into bytes and back, for {@link SpillFile}. The bytes never outlive the process. */
final class ColumnCodec {
    private static final byte LONGS = 0;
    private static final byte DOUBLES = 1;
    private static final byte UTF8 = 2;
    private static final byte OBJECTS = 3;

    /** Values that have no byte form, such as a script's own objects, stay in memory. */
    private final List<Object> retained = new ArrayList<>();

    private ByteBuffer out = allocate(1 << 12);

    static ByteBuffer allocate(int size) {
        return ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
    }

    /** The buffer is valid until the next call. */
    ByteBuffer encode(Batch batch) {
        out.clear();
        for (Column column : batch.columns()) {
            write(column);
        }
        return out.flip();
    }

    Batch decode(ByteBuffer in, Schema schema, int size) {
        List<Column> columns = new ArrayList<>(schema.size());
        for (Field field : schema.fields()) {
            columns.add(read(in, field.type(), size));
        }
        return Batch.of(schema, size, columns);
    }

    private void write(Column column) {
        int size = column.size();
        reserve(9L * size + 16);
        if (column instanceof LongColumn longs) {
            out.put(LONGS).asLongBuffer().put(longs.values, 0, size);
            skip(out, 8 * size);
            writeNulls(longs.nulls, size);
            writeFlag(longs.extraNanos != null);
            if (longs.extraNanos != null) {
                reserve(4L * size);
                out.asIntBuffer().put(longs.extraNanos, 0, size);
                skip(out, 4 * size);
            }
        } else if (column instanceof DoubleColumn doubles) {
            out.put(DOUBLES).asDoubleBuffer().put(doubles.values, 0, size);
            skip(out, 8 * size);
            writeNulls(doubles.nulls, size);
        } else if (column.compact() instanceof Utf8Column texts) {
            out.put(UTF8).asIntBuffer().put(texts.starts, 0, size).put(texts.ends, 0, size);
            skip(out, 8 * size);
            writeBytes(texts.bytes);
        } else {
            out.put(OBJECTS);
            for (int row = 0; row < size; row++) {
                writeObject(column.type(), column.get(row));
            }
        }
        Column source = column.sourceText();
        writeFlag(source != null);
        if (source != null) {
            write(source);
        }
    }

    private Column read(ByteBuffer in, ValueType type, int size) {
        Column column = switch (in.get()) {
            case LONGS -> {
                long[] values = new long[size];
                in.asLongBuffer().get(values);
                skip(in, 8 * size);
                boolean[] nulls = readNulls(in, size);
                int[] extraNanos = in.get() == 0 ? null : new int[size];
                if (extraNanos != null) {
                    in.asIntBuffer().get(extraNanos);
                    skip(in, 4 * size);
                }
                yield new LongColumn(type, values, nulls, extraNanos, size);
            }
            case DOUBLES -> {
                double[] values = new double[size];
                in.asDoubleBuffer().get(values);
                skip(in, 8 * size);
                yield new DoubleColumn(values, readNulls(in, size), size);
            }
            case UTF8 -> {
                int[] starts = new int[size];
                int[] ends = new int[size];
                in.asIntBuffer().get(starts).get(ends);
                skip(in, 8 * size);
                yield new Utf8Column(type, readBytes(in), starts, ends, size);
            }
            default -> {
                @Nullable Object[] values = new Object[size];
                for (int row = 0; row < size; row++) {
                    values[row] = in.get() == 0 ? null : readObject(in, type);
                }
                yield new ObjectColumn(type, values, size);
            }
        };
        return in.get() == 0 ? column : column.withSourceText(read(in, ValueType.STRING, size));
    }

    private void writeObject(ValueType type, @Nullable Object value) {
        writeFlag(value != null);
        if (value == null) {
            return;
        }
        reserve(16);
        switch (type) {
            case STRING, NONE -> {
                String text = (String) value;
                reserve(4 + 2L * text.length());
                out.putInt(text.length());
                for (int i = 0; i < text.length(); i++) {
                    out.putChar(text.charAt(i));
                }
            }
            case BIG_NUMBER -> {
                out.putInt(((BigDecimal) value).scale());
                writeBytes(((BigDecimal) value).unscaledValue().toByteArray());
            }
            case TIMESTAMP -> out.putLong(((Timestamp) value).getTime()).putInt(((Timestamp) value).getNanos());
            case BINARY -> writeBytes((byte[]) value);
            default -> {
                out.putInt(retained.size());
                retained.add(value);
            }
        }
    }

    private Object readObject(ByteBuffer in, ValueType type) {
        return switch (type) {
            case STRING, NONE -> {
                char[] chars = new char[in.getInt()];
                for (int i = 0; i < chars.length; i++) {
                    chars[i] = in.getChar();
                }
                yield new String(chars);
            }
            case BIG_NUMBER -> {
                int scale = in.getInt();
                yield new BigDecimal(new BigInteger(readBytes(in)), scale);
            }
            case TIMESTAMP -> {
                Timestamp time = new Timestamp(in.getLong());
                time.setNanos(in.getInt());
                yield time;
            }
            case BINARY -> readBytes(in);
            default -> retained.get(in.getInt());
        };
    }

    private void writeNulls(boolean @Nullable [] nulls, int size) {
        writeFlag(nulls != null);
        for (int row = 0; nulls != null && row < size; row++) {
            out.put((byte) (nulls[row] ? 1 : 0));
        }
    }

    private static boolean @Nullable [] readNulls(ByteBuffer in, int size) {
        if (in.get() == 0) {
            return null;
        }
        boolean[] nulls = new boolean[size];
        for (int row = 0; row < size; row++) {
            nulls[row] = in.get() != 0;
        }
        return nulls;
    }

    private void writeFlag(boolean flag) {
        reserve(1);
        out.put((byte) (flag ? 1 : 0));
    }

    private void writeBytes(byte[] bytes) {
        reserve(4L + bytes.length);
        out.putInt(bytes.length).put(bytes);
    }

    private static byte[] readBytes(ByteBuffer in) {
        byte[] bytes = new byte[in.getInt()];
        in.get(bytes);
        return bytes;
    }

    private static void skip(ByteBuffer buffer, int bytes) {
        buffer.position(buffer.position() + bytes);
    }

    private void reserve(long bytes) {
        if (out.remaining() < bytes) {
            out = allocate(Math.toIntExact(Math.max(2L * out.capacity(), out.position() + bytes)))
                    .put(out.flip());
        }
    }
}
