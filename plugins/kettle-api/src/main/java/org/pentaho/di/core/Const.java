package org.pentaho.di.core;

import java.io.File;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.lang.StringEscapeUtils;
import org.apache.commons.lang.StringUtils;
import org.jspecify.annotations.Nullable;

/** Kettle's constants and small helpers. Those that take a text pass a null through. */
public class Const {
    public static final String CR = System.lineSeparator();
    public static final String FILE_SEPARATOR = File.separator;
    public static final String PATH_SEPARATOR = File.pathSeparator;
    public static final String XML_ENCODING = "UTF-8";
    public static final String EMPTY_STRING = "";
    public static final String INTERNAL_VARIABLE_ENTRY_CURRENT_DIRECTORY = "Internal.Entry.Current.Directory";
    public static final String INTERNAL_VARIABLE_JOB_FILENAME_DIRECTORY = "Internal.Job.Filename.Directory";
    public static final String INTERNAL_VARIABLE_JOB_NAME = "Internal.Job.Name";
    public static final String INTERNAL_VARIABLE_TRANSFORMATION_FILENAME_DIRECTORY =
            "Internal.Transformation.Filename.Directory";
    public static final String INTERNAL_VARIABLE_TRANSFORMATION_NAME = "Internal.Transformation.Name";

    private Const() {}

    public static @Nullable String NVL(@Nullable String text, @Nullable String otherwise) {
        return isEmpty(text) ? otherwise : text;
    }

    public static String nullToEmpty(@Nullable String text) {
        return text == null ? "" : text;
    }

    public static boolean isEmpty(@Nullable String text) {
        return text == null || text.isEmpty();
    }

    public static boolean isSpace(char c) {
        return Character.isWhitespace(c);
    }

    public static boolean onlySpaces(String text) {
        return text.isBlank();
    }

    public static @Nullable String trim(@Nullable String text) {
        return text == null ? null : text.strip();
    }

    public static @Nullable String ltrim(@Nullable String text) {
        return text == null ? null : text.stripLeading();
    }

    public static @Nullable String rtrim(@Nullable String text) {
        return text == null ? null : text.stripTrailing();
    }

    /** Pads with spaces, or cuts, to exactly this length. */
    public static String rightPad(@Nullable String text, int length) {
        return StringUtils.rightPad(nullToEmpty(text), length).substring(0, length);
    }

    public static @Nullable String replace(@Nullable String text, @Nullable String old, @Nullable String with) {
        return text == null || old == null || with == null ? null : text.replace(old, with);
    }

    public static int toInt(@Nullable String text, int otherwise) {
        try {
            return Integer.parseInt(nullToEmpty(text));
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }

    public static long toLong(@Nullable String text, long otherwise) {
        try {
            return Long.parseLong(nullToEmpty(text));
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }

    public static double toDouble(@Nullable String text, double otherwise) {
        try {
            return Double.parseDouble(nullToEmpty(text));
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }

    /** Rounds half to even. */
    public static double round(double value, int places) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .setScale(places, RoundingMode.HALF_EVEN)
                        .doubleValue()
                : value;
    }

    /** A word is a run of letters, digits and underscores. */
    public static String initCap(String text) {
        char[] chars = text.toCharArray();
        boolean inWord = false;
        for (int i = 0; i < chars.length; i++) {
            chars[i] = inWord ? Character.toLowerCase(chars[i]) : Character.toUpperCase(chars[i]);
            inWord = Character.isLetterOrDigit(chars[i]) || chars[i] == '_';
        }
        return new String(chars);
    }

    public static @Nullable String getDigitsOnly(@Nullable String text) {
        return text == null || text.isEmpty() ? null : keep(text, Character::isDigit);
    }

    public static @Nullable String removeDigits(@Nullable String text) {
        return text == null || text.isEmpty() ? null : keep(text, c -> !Character.isDigit(c));
    }

    public static String removeCRLF(@Nullable String text) {
        return keep(nullToEmpty(text), c -> c != '\r' && c != '\n');
    }

    private static String keep(String text, IntPredicate wanted) {
        StringBuilder kept = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); i++) {
            if (wanted.test(text.charAt(i))) {
                kept.append(text.charAt(i));
            }
        }
        return kept.toString();
    }

    /** Splits at a literal separator. A separator at the very end starts no further part. */
    public static String[] splitString(@Nullable String text, String separator) {
        String[] parts = StringUtils.splitByWholeSeparatorPreserveAllTokens(nullToEmpty(text), separator);
        return parts.length > 0 && parts[parts.length - 1].isEmpty() ? Arrays.copyOf(parts, parts.length - 1) : parts;
    }

    public static String[] splitString(@Nullable String text, char separator) {
        return splitString(text, String.valueOf(separator));
    }

    /** The position of the text in any case, or -1. */
    public static int indexOfString(@Nullable String wanted, String[] texts) {
        return IntStream.range(0, texts.length)
                .filter(i -> texts[i].equalsIgnoreCase(wanted))
                .findFirst()
                .orElse(-1);
    }

    public static @Nullable String escapeXML(@Nullable String text) {
        return escapeXml(text);
    }

    public static @Nullable String escapeXml(@Nullable String text) {
        return StringEscapeUtils.escapeXml(text);
    }

    public static @Nullable String unEscapeXml(@Nullable String text) {
        return StringEscapeUtils.unescapeXml(text);
    }

    public static @Nullable String escapeHtml(@Nullable String text) {
        return StringEscapeUtils.escapeHtml(text);
    }

    public static @Nullable String unEscapeHtml(@Nullable String text) {
        return StringEscapeUtils.unescapeHtml(text);
    }

    public static @Nullable String escapeSQL(@Nullable String text) {
        return StringEscapeUtils.escapeSql(text);
    }

    /** An end marker within the text is split between two sections, so that the text stays text. */
    public static @Nullable String protectXMLCDATA(@Nullable String text) {
        return text == null || text.isEmpty() ? text : "<![CDATA[" + text.replace("]]>", "]]]]><![CDATA[>") + "]]>";
    }

    public static byte[] createByteArray(int size) {
        return new byte[size];
    }

    public static String getStackTracker(Throwable thrown) {
        StringWriter trace = new StringWriter();
        thrown.printStackTrace(new PrintWriter(trace));
        return trace.toString();
    }

    public static String getOS() {
        return System.getProperty("os.name");
    }

    public static boolean isWindows() {
        return getOS().startsWith("Windows");
    }

    public static boolean isLinux() {
        return getOS().startsWith("Linux");
    }

    public static boolean isOSX() {
        return getOS().startsWith("Mac");
    }

    public static String getHostname() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "localhost";
        }
    }
}
