package dev.samovar.library.strings;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import org.apache.commons.text.StringEscapeUtils;
import org.apache.commons.text.translate.CharSequenceTranslator;
import org.apache.commons.text.translate.EntityArrays;
import org.apache.commons.text.translate.LookupTranslator;
import org.apache.commons.text.translate.NumericEntityEscaper;

/** Escapes for XML and HTML. As in Kettle, the escaped text is pure ASCII. */
public final class Markup {
    private static final CharSequenceTranslator BEYOND_ASCII = NumericEntityEscaper.above(0x7F);
    private static final CharSequenceTranslator XML = new LookupTranslator(EntityArrays.BASIC_ESCAPE)
            .with(new LookupTranslator(EntityArrays.APOS_ESCAPE), BEYOND_ASCII);
    private static final CharSequenceTranslator HTML = StringEscapeUtils.ESCAPE_HTML4.with(BEYOND_ASCII);

    private Markup() {}

    public static String escapeXml(String text) {
        return isPlain(text) ? text : XML.translate(text);
    }

    public static String escapeHtml(String text) {
        return isPlain(text) ? text : HTML.translate(text);
    }

    public static String unescapeXml(String text) {
        return unescape(StringEscapeUtils.UNESCAPE_XML, text);
    }

    public static String unescapeHtml(String text) {
        return unescape(StringEscapeUtils.UNESCAPE_HTML4, text);
    }

    private static String unescape(CharSequenceTranslator translator, String text) {
        try {
            return text.indexOf('&') < 0 ? text : translator.translate(text);
        } catch (IllegalArgumentException e) {
            throw new SamovarException(
                    ErrorCode.CONVERSION, "'" + text + "' refers to a character that does not exist", e);
        }
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c > 0x7F || c == '<' || c == '>' || c == '&' || c == '"' || c == '\'') {
                return false;
            }
        }
        return true;
    }
}
