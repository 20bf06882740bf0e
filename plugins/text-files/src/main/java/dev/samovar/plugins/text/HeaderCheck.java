package dev.samovar.plugins.text;

import dev.samovar.library.files.HeaderNames;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Stops a file whose first lines show that the step would misread it. */
final class HeaderCheck {
    private static final List<String> SEPARATORS = List.of(";", ",", "\t", "|");

    private HeaderCheck() {}

    /**
     * Call it when the last header line has been read.
     *
     * @param byName whether the step finds its fields by their names, rather than by their order
     */
    static void verify(
            TextSource source, TextSource.Line header, Dialect dialect, List<String> fields, boolean byName) {
        List<String> names = RowScanner.split(header.text(), dialect);
        if (!byName && HeaderNames.areShuffled(names, fields)) {
            throw source.malformed(header.number(), HeaderNames.shuffled(fields));
        }
        if (fields.size() < 2 || matching(names, fields) == fields.size()) {
            return;
        }
        List<TextSource.Line> below = source.peekLines(HeaderNames.TITLE_ROWS);
        for (TextSource.Line line : below) {
            if (matching(RowScanner.split(line.text(), dialect), fields) == fields.size()) {
                throw source.malformed(
                        line.number(),
                        "This line holds the names of the fields, so line " + header.number()
                                + " is not the header. Remove the lines above the header, or skip them with Text file input");
            }
        }
        if (below.isEmpty()) {
            return;
        }
        TextSource.Line next = below.get(0);
        List<String> first = RowScanner.split(next.text(), dialect);
        if (names.size() > 1 || first.size() > 1) {
            return;
        }
        for (String other : SEPARATORS) {
            if (!other.equals(dialect.separator())
                    && header.text().contains(other)
                    && next.text().contains(other)) {
                throw source.malformed(
                        header.number(),
                        "The step has " + fields.size() + " fields, and the header has no " + shown(dialect.separator())
                                + ". The separator of the file seems to be " + shown(other));
            }
        }
    }

    private static int matching(List<String> cells, List<String> fields) {
        Set<String> present = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (String cell : cells) {
            present.add(cell.strip());
        }
        int count = 0;
        for (String field : fields) {
            count += present.contains(field.strip()) ? 1 : 0;
        }
        return count;
    }

    private static String shown(String separator) {
        return separator.equals("\t") ? "tab" : "'" + separator + "'";
    }
}
