package dev.samovar.plugins.spreadsheets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.ValueType;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** A workbook's table of texts, packed in pages so that millions of them fit in a small heap. */
final class SharedTexts {
    private static final int PAGE = 1024;

    private final List<Column> pages = new ArrayList<>();
    private final ColumnBuilder filling = new ColumnBuilder(ValueType.STRING, PAGE);
    private int size;
    private long bytes;

    void add(String text) throws IOException {
        byte[] encoded = text.getBytes(UTF_8);
        bytes += encoded.length + 8;
        if (bytes > Runtime.getRuntime().maxMemory() / 2) {
            throw new IOException("its texts take more than half of the heap. Raise -Xmx");
        }
        filling.appendUtf8(encoded, 0, encoded.length);
        if (++size % PAGE == 0) {
            pages.add(filling.build().compact());
        }
    }

    /** To be called once all are added. */
    String get(int index) throws IOException {
        if (index < 0 || index >= size) {
            throw new IOException("a cell refers to a text that the workbook lacks");
        }
        if (filling.size() > 0) {
            pages.add(filling.build());
        }
        return pages.get(index / PAGE).getString(index % PAGE);
    }
}
