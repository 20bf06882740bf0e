package dev.samovar.plugins.text;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Picks the rows out of a file whose {@link LineLayout} is not plain, once its first header has been read. */
final class DataLines {
    private final TextSource source;
    private final LineLayout layout;
    private final Deque<TextSource.Line> ahead = new ArrayDeque<>();
    private boolean ended;
    private int rowsOnPage;

    DataLines(TextSource source, LineLayout layout) {
        this.source = source;
        this.layout = layout;
    }

    /** The next row, with its wrapped lines joined, or null at the end. */
    TextSource.@Nullable Line next() throws IOException {
        if (layout.paged() && rowsOnPage++ == layout.rowsPerPage()) {
            rowsOnPage = 1;
            for (int i = 0; i < layout.footerLines() + layout.headerLines(); i++) {
                nextKept();
            }
        }
        TextSource.Line first = nextAboveFooter();
        if (first == null || !layout.wrapped()) {
            return first;
        }
        StringBuilder joined = new StringBuilder(first.text());
        for (int i = 0; i < layout.wraps(); i++) {
            TextSource.Line more = nextAboveFooter();
            joined.append(more == null ? "" : more.text());
        }
        return new TextSource.Line(joined.toString(), first.number());
    }

    private TextSource.@Nullable Line nextAboveFooter() throws IOException {
        int heldBack = layout.paged() ? 0 : Math.max(0, layout.footerLines());
        while (ahead.size() <= heldBack) {
            TextSource.Line line = nextKept();
            if (line == null) {
                return null;
            }
            ahead.add(line);
        }
        return ahead.remove();
    }

    private TextSource.@Nullable Line nextKept() throws IOException {
        while (!ended) {
            TextSource.Line line = source.nextLine();
            if (line == null) {
                ended = true;
            } else if (!(layout.skipsEmptyLines() && line.text().isEmpty()) && passesFilters(line.text())) {
                return line;
            }
        }
        return null;
    }

    private boolean passesFilters(String line) {
        boolean mustMatch = false;
        boolean matched = false;
        for (LineFilter filter : layout.filters()) {
            if (filter.keeps()) {
                mustMatch = true;
                matched |= filter.matches(line);
            } else if (filter.matches(line)) {
                ended = filter.stops();
                return false;
            }
        }
        return matched || !mustMatch;
    }
}
