package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Utf8;
import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.convert.ValueFormatter;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.LogLevel;
import java.nio.charset.Charset;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** Writes the cells of one field. Not thread-safe. */
final class CellWriter {
    /** The index of the field in the input. */
    final int source;

    private final Field field;
    private final ValueFormatter formatter;
    private final Quoting quoting;
    private final Charset charset;
    private final byte[] nullText;
    private final boolean emptyIsNull;
    private final boolean text;
    private final boolean forced;
    private final boolean dump;
    private final boolean padsNull;
    private final Runnable reportCut;
    private final boolean writesSource;
    private final boolean plain;
    private final Utf8Slice slice = new Utf8Slice();

    /** @param listed the field's line in the step's table, or null if the step has no table */
    CellWriter(
            Schema input,
            int source,
            @Nullable OutputField listed,
            TextFileOutput settings,
            Quoting quoting,
            Environment environment) {
        this.source = source;
        this.quoting = quoting;
        Field incoming = input.field(source);
        field = listed == null ? incoming : listed.applyTo(incoming);
        formatter = environment.conversions().formatter(field);
        charset = FileAccess.charset(settings.encoding());
        nullText = (listed == null ? "" : listed.nullText()).getBytes(UTF_8);
        emptyIsNull = environment.conversions().emptyIsNull();
        text = field.type().isText();
        forced = text && settings.forcesEnclosure() && !settings.pads();
        dump = settings.dumps();
        padsNull = listed != null;
        // Kettle cuts even to a length that is only inherited, which is often a guess from the first rows.
        AtomicBoolean expected = environment.shared(
                Lifetime.STEP, source, AtomicBoolean.class, () -> new AtomicBoolean(listed != null || settings.pads()));
        reportCut = () -> {
            if (!expected.getAndSet(true)) {
                environment.log().log(
                        LogLevel.MINIMAL,
                        "Values of '" + incoming.name() + "' are cut to its length of " + incoming.length()
                                + ", as in Kettle. To keep them whole, list the fields without a length");
            }
        };
        writesSource = dump || keepsFormat(incoming, listed != null, settings.encoding());
        plain = text ? dump || field.length() < 0 : !dump && field.type() != ValueType.BINARY;
    }

    /** Whether Kettle writes a lazily converted value as the text that it was read from. */
    private boolean keepsFormat(Field incoming, boolean listed, String encoding) {
        TextFormat was = incoming.format();
        TextFormat is = field.format();
        if (is.trim() != Trim.NONE || !is.mask().equals(was.mask()) || (listed && !encoding.equals(was.encoding()))) {
            return false;
        }
        return !field.type().isNumeric()
                || (field.type() != ValueType.INTEGER
                        && !is.mask().isEmpty()
                        && field.length() < 0
                        && field.precision() < 0
                        && is.grouping().equals(was.grouping())
                        && is.decimal().equals(was.decimal()));
    }

    /** The column to hand to {@link #write}. */
    Column prepare(Column column) {
        Column original = column.sourceText();
        return original != null && writesSource && !text ? original : column;
    }

    void write(Column column, int row, Utf8Buffer out) {
        if (!plain || (emptyIsNull ? column.isNullOrEmpty(row) : column.isNull(row))) {
            writeSpecial(column, row, out);
        } else if (column.type().isText()) {
            column.getUtf8(row, slice);
            Trim trim = dump ? Trim.NONE : field.format().trim();
            int start = Utf8.trimStart(trim, slice.bytes(), slice.start(), slice.end());
            quoting.append(slice.bytes(), start, Utf8.trimEnd(trim, slice.bytes(), start, slice.end()), forced, out);
        } else {
            int start = out.size();
            formatter.write(column, row, out);
            quoting.protect(start, out);
        }
    }

    private void writeSpecial(Column column, int row, Utf8Buffer out) {
        boolean isNull = emptyIsNull ? column.isNullOrEmpty(row) : column.isNull(row);
        if (isNull && nullText.length > 0) {
            quoting.append(nullText, 0, nullText.length, forced, out);
        } else if (text && !plain && (padsNull || !column.isNull(row))) {
            byte[] sized = sized(column.isNull(row) ? "" : field.format().trim().apply(column.getString(row)));
            quoting.append(sized, 0, sized.length, forced, out);
        } else if (!isNull) {
            Object value = requireNonNull(column.get(row));
            if (value instanceof byte[] bytes) {
                out.append(charset.equals(UTF_8) ? bytes : new String(bytes, charset).getBytes(UTF_8));
            } else {
                byte[] dumped = value.toString().getBytes(UTF_8);
                quoting.append(dumped, 0, dumped.length, false, out);
            }
        }
    }

    private byte[] sized(String value) {
        int length = field.length();
        String kept = value;
        if (value.length() > length) {
            reportCut.run();
            boolean splitsPair = length > 0 && Character.isHighSurrogate(value.charAt(length - 1));
            kept = value.substring(0, splitsPair ? length - 1 : length);
        }
        // Databases report lengths like this for unbounded text.
        int padding = length > 1 << 20 ? 0 : Math.max(0, length - kept.length());
        return (kept + " ".repeat(padding)).getBytes(UTF_8);
    }
}
