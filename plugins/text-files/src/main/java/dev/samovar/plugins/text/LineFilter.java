package dev.samovar.plugins.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.setting.Setting;
import java.util.Base64;

/** One of Text file input's filters on whole lines. */
record LineFilter(
        @Setting(value = "filter_string", inject = "FILTER_STRING")
        String text,

        @Setting(
                value = "filter_position",
                byDefault = "-1",
                inject = "FILTER_POSITION",
                help = "Where the text must stand, in any case; -1 for anywhere, in this case.")
        int position,

        @Setting(
                value = "filter_is_last_line",
                inject = "FILTER_LAST_LINE",
                help = "The file ends at a line that matches.")
        boolean stops,

        @Setting(
                value = "filter_is_positive",
                inject = "FILTER_POSITIVE",
                help = "Keeps the lines that match, instead of dropping them.")
        boolean keeps) {
    private static final String ENCODED = "Base64: ";

    LineFilter {
        if (text.startsWith(ENCODED)) {
            text = new String(Base64.getMimeDecoder().decode(text.substring(ENCODED.length())), UTF_8);
        }
    }

    boolean matches(String line) {
        if (text.isEmpty()) {
            return false;
        }
        return position < 0 ? line.contains(text) : line.regionMatches(true, position, text, 0, text.length());
    }
}
