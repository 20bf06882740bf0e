package dev.samovar.library.files;

import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes JSON as Kettle does: without spaces, and with slashes and some punctuation escaped. */
public final class JsonText {
    private JsonText() {}

    public static void append(@Nullable Object value, StringBuilder out) {
        if (value instanceof String text) {
            appendText(text, out);
        } else if (value instanceof Map<?, ?> members) {
            int start = out.append('{').length();
            members.forEach((name, member) -> {
                appendText(String.valueOf(name), out.length() > start ? out.append(',') : out);
                append(member, out.append(':'));
            });
            out.append('}');
        } else if (value instanceof List<?> items) {
            int start = out.append('[').length();
            items.forEach(item -> append(item, out.length() > start ? out.append(',') : out));
            out.append(']');
        } else if (value instanceof Double number) {
            appendNumber(number, out);
        } else {
            out.append(value);
        }
    }

    public static void appendNumber(double number, StringBuilder out) {
        if (Double.isFinite(number)) {
            out.append(number);
        } else {
            out.append("null");
        }
    }

    public static void appendText(String text, StringBuilder out) {
        out.append('"');
        int from = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c == '"' || c == '\\' || c == '/' || (c >= 0x7F && (c <= 0x9F || c >> 8 == 0x20))) {
                out.append(text, from, i).append('\\');
                int known = "\"\\/\b\f\n\r\t".indexOf(c);
                if (known >= 0) {
                    out.append("\"\\/bfnrt".charAt(known));
                } else {
                    out.append('u').append(HexFormat.of().withUpperCase().toHexDigits(c));
                }
                from = i + 1;
            }
        }
        out.append(from == 0 ? text : text.substring(from)).append('"');
    }
}
