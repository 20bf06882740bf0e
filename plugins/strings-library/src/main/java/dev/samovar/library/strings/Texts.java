package dev.samovar.library.strings;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.HexFormat;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Small changes to a text, as Kettle makes them. */
public final class Texts {
    private Texts() {}

    /** Capitalises each word, and lowers the rest of it. A word is a run of letters, digits and underscores. */
    public static String initCap(String text) {
        char[] chars = text.toCharArray();
        boolean startsWord = true;
        for (int i = 0; i < chars.length; i++) {
            char c = chars[i];
            chars[i] = startsWord ? Character.toUpperCase(c) : Character.toLowerCase(c);
            startsWord = !Character.isLetterOrDigit(c) && c != '_';
        }
        return new String(chars);
    }

    /** The text without any of these characters. */
    public static String without(String text, String characters) {
        return keep(text, c -> characters.indexOf(c) < 0);
    }

    /** The text's digits, or all but them. As in Kettle, an empty text gives null. */
    public static @Nullable String digits(String text, boolean keep) {
        return text.isEmpty() ? null : keep(text, c -> Character.isDigit(c) == keep);
    }

    private static String keep(String text, IntPredicate wanted) {
        StringBuilder kept = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (wanted.test(text.charAt(i))) {
                kept.append(text.charAt(i));
            }
        }
        return kept.length() == text.length() ? text : kept.toString();
    }

    /** Wraps the text in a CDATA section. One that holds the end marker takes two, so that it stays text. */
    public static String cdata(String text) {
        return "<![CDATA[" + text.replace("]]>", "]]]]><![CDATA[>") + "]]>";
    }

    public static String escapeSql(String text) {
        return text.replace("'", "''");
    }

    /** Kettle's "byte to hex": the low byte of each character, or all four digits of it, in upper case. */
    public static String toHex(String text, int digitsPerChar) {
        HexFormat hex = HexFormat.of().withUpperCase();
        StringBuilder digits = new StringBuilder(text.length() * digitsPerChar);
        for (int i = 0; i < text.length(); i++) {
            digits.append(hex.toHexDigits(text.charAt(i), digitsPerChar));
        }
        return digits.toString();
    }

    /** The reverse of {@link #toHex}. The first character may have fewer digits. */
    public static String fromHex(String digits, int digitsPerChar) {
        if (!digits.chars().allMatch(HexFormat::isHexDigit)) {
            throw new SamovarException(ErrorCode.CONVERSION, "'" + digits + "' is not hexadecimal");
        }
        StringBuilder text = new StringBuilder();
        for (int end = (digits.length() - 1) % digitsPerChar + 1;
                end > 0 && end <= digits.length();
                end += digitsPerChar) {
            text.append((char) HexFormat.fromHexDigits(digits, Math.max(0, end - digitsPerChar), end));
        }
        return text.toString();
    }
}
