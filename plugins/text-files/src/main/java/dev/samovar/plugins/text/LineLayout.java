package dev.samovar.plugins.text;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import java.util.List;

/** Which lines of a file hold data: headers, footers, pages, wrapped lines and filters. */
@NoEffect(value = "filter", because = "only says that the filter of the oldest files is there")
record LineLayout(
        @Setting(value = "header", inject = "HEADER_PRESENT")
        boolean header,

        @Setting(value = "nr_headerlines", byDefault = "1", inject = "NR_HEADER_LINES")
        int headerLineCount,

        @Setting(value = "footer", inject = "HAS_FOOTER") boolean footer,

        @Setting(value = "nr_footerlines", byDefault = "1", inject = "NR_FOOTER_LINES")
        int footerLineCount,

        @Setting(value = "line_wrapped", inject = "HAS_WRAPPED_LINES")
        boolean wrapped,

        @Setting(value = "nr_wraps", byDefault = "1", inject = "NR_WRAPS")
        int wraps,

        @Setting(value = "layout_paged", inject = "HAS_PAGED_LAYOUT", help = "Each page has the header and the footer.")
        boolean paged,

        @Setting(value = "nr_lines_per_page", byDefault = "1", inject = "NR_LINES_PER_PAGE")
        int rowsPerPage,

        @Setting(value = "nr_lines_doc_header", byDefault = "1", inject = "NR_DOC_HEADER_LINES")
        int linesBeforePages,

        @Setting(value = "noempty", byDefault = "Y", inject = "NO_EMPTY_LINES")
        boolean skipsEmptyLines,

        @Setting(value = "filters/filter", inject = "FILTERS")
        List<LineFilter> filters,

        @Setting("filter_string") String oldFilterText,

        @Setting(value = "filter_position", byDefault = "-1")
        int oldFilterPosition,

        @Setting("filter_is_last_line") boolean oldFilterStops,
        @Setting("filter_is_positive") boolean oldFilterKeeps) {

    LineLayout {
        if (!oldFilterText.isEmpty()) {
            filters = List.of(new LineFilter(oldFilterText, oldFilterPosition, oldFilterStops, oldFilterKeeps));
        }
        if (paged && rowsPerPage < 1) {
            throw SamovarException.invalid("nr_lines_per_page", "must be at least 1");
        }
    }

    int headerLines() {
        return header ? Math.max(1, headerLineCount) : 0;
    }

    int footerLines() {
        return footer ? footerLineCount : 0;
    }

    /** Whether every line after the header is a row. */
    boolean isPlain() {
        return footerLines() <= 0 && !wrapped && !paged && filters.isEmpty();
    }
}
