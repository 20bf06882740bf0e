package dev.samovar.plugins.xml;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Escapes text for XML. Kettle's steps use two libraries that spell their escapes differently. Not thread-safe. */
final class Markup {
    private static final Pattern NAME = Pattern.compile("[\\p{L}_:][\\p{L}\\p{M}\\p{N}_:.\u00B7-]*");

    private final boolean fileStyle;
    private final String quote;
    private final @Nullable CharsetEncoder narrow;

    /** @param fileStyle whether to escape as XML output does, rather than as Add XML and XML join */
    Markup(Charset charset, boolean fileStyle) {
        this.fileStyle = fileStyle;
        quote = fileStyle ? "&quot;" : "&#34;";
        narrow = charset.name().startsWith("UTF") ? null : charset.newEncoder();
    }

    static String requireName(String name) {
        if (!NAME.matcher(name).matches()) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, "'" + name + "' cannot be the name of an XML element or attribute");
        }
        return name;
    }

    static String declaration(String encoding) {
        return "<?xml version=\"1.0\" encoding=\"" + encoding + "\"?>";
    }

    void attribute(String name, String value, StringBuilder out) {
        out.append(' ').append(name).append("=\"");
        escape(value, true, out);
        out.append('"');
    }

    void text(String text, StringBuilder out) {
        escape(text, false, out);
    }

    private void escape(String text, boolean attribute, StringBuilder out) {
        int from = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > '>' ? c < 0x7F : c >= ' ' && c != '<' && c != '>' && c != '&' && c != '"') {
                continue;
            }
            int codePoint = text.codePointAt(i);
            String escaped = escaped(codePoint, attribute, text.startsWith("]]", i - 2));
            int next = i + Character.charCount(codePoint);
            if (escaped != null) {
                out.append(text, from, i).append(escaped);
                from = next;
            }
            i = next - 1;
        }
        out.append(from == 0 ? text : text.substring(from));
    }

    private @Nullable String escaped(int c, boolean attribute, boolean afterBrackets) {
        if (c == '<' || c == '&') {
            return c == '<' ? "&lt;" : "&amp;";
        }
        if (c == '>') {
            return !fileStyle || afterBrackets ? "&gt;" : null;
        }
        if (c == '"') {
            return attribute ? quote : null;
        }
        if (c == '\t' || c == '\n' || c == '\r') {
            return attribute || c == '\r' ? hex(c) : null;
        }
        if (c < ' ' || c == 0xFFFE || c == 0xFFFF || (c >= 0xD800 && c <= 0xDFFF)) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA,
                    String.format("A value has the character U+%04X, which XML cannot hold", c));
        }
        if (narrow == null || narrow.canEncode(Character.toString(c))) {
            return null;
        }
        return fileStyle ? hex(c) : "&#" + c + ";";
    }

    private String hex(int c) {
        String digits = Integer.toHexString(c);
        return "&#x" + (fileStyle ? digits : digits.toUpperCase(Locale.ROOT)) + ";";
    }
}
