package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.convert.Utf8Buffer;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.Environment;
import java.util.List;

/** Writes rows as delimited lines in UTF-8. Not thread-safe. */
final class RowFormatter {
    private final Schema input;
    private final TextFileOutput settings;
    private final Quoting quoting;
    private final byte[] separator;
    private final byte[] lineEnd;
    private final CellWriter[] cells;
    private int bytesPerRow = 32;

    RowFormatter(Schema input, TextFileOutput settings, Environment environment) {
        this(input, settings, environment, true);
    }

    /** For rows that become the values of a field, and so have no line ends. */
    static RowFormatter forField(Schema input, TextFileOutput settings, Environment environment) {
        return new RowFormatter(input, settings, environment, false);
    }

    private RowFormatter(Schema input, TextFileOutput settings, Environment environment, boolean forFile) {
        this.input = input;
        this.settings = settings;
        quoting = new Quoting(settings.separator(), settings.enclosure(), !settings.leavesUnenclosed(), forFile);
        separator = settings.separator().getBytes(UTF_8);
        lineEnd = (forFile ? settings.lineEnd().text() : "").getBytes(UTF_8);
        List<OutputField> listed = settings.fields();
        cells = new CellWriter[listed.isEmpty() ? input.size() : listed.size()];
        for (int i = 0; i < cells.length; i++) {
            OutputField field = listed.isEmpty() ? null : listed.get(i);
            cells[i] = new CellWriter(
                    input, field == null ? i : input.indexOf(field.name()), field, settings, quoting, environment);
        }
    }

    Utf8Buffer header() {
        Utf8Buffer out = new Utf8Buffer(256);
        for (int i = 0; i < cells.length; i++) {
            if (i > 0) {
                out.append(separator);
            }
            Field field = input.field(cells[i].source);
            byte[] name = (settings.fields().isEmpty()
                            ? field.name()
                            : settings.fields().get(i).name())
                    .getBytes(UTF_8);
            quoting.append(
                    name,
                    0,
                    name.length,
                    settings.forcesEnclosure() && field.type().isText(),
                    out);
        }
        out.append(lineEnd);
        return out;
    }

    Utf8Buffer format(Batch batch) {
        return format(batch, new int[batch.size()]);
    }

    /** A text for each row. As in Kettle, an empty one is null. */
    Column formatEach(Batch batch) {
        int[] ends = new int[batch.size()];
        byte[] bytes = format(batch, ends).bytes();
        int[] starts = new int[ends.length];
        for (int row = 0, start = 0; row < ends.length; start = ends[row++]) {
            starts[row] = start == ends[row] ? -1 : start;
        }
        return Column.ofUtf8(bytes, starts, ends, ends.length);
    }

    private Utf8Buffer format(Batch batch, int[] rowEnds) {
        Column[] columns = new Column[cells.length];
        for (int i = 0; i < cells.length; i++) {
            columns[i] = cells[i].prepare(batch.column(cells[i].source));
        }
        Utf8Buffer out = new Utf8Buffer((int) Math.min(1 << 22, (long) bytesPerRow * batch.size()) + 64);
        for (int row = 0; row < batch.size(); row++) {
            writeRow(columns, row, out);
            rowEnds[row] = out.size();
        }
        bytesPerRow = out.size() / batch.size() * 17 / 16 + 1;
        return out;
    }

    private void writeRow(Column[] columns, int row, Utf8Buffer out) {
        for (int i = 0; i < cells.length; i++) {
            if (i > 0) {
                append(separator, out);
            }
            cells[i].write(columns[i], row, out);
        }
        append(lineEnd, out);
    }

    private static void append(byte[] mark, Utf8Buffer out) {
        if (mark.length == 1) {
            out.append(mark[0]);
        } else {
            out.append(mark);
        }
    }
}
