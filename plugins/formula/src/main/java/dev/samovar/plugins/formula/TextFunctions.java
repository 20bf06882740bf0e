package dev.samovar.plugins.formula;

import static dev.samovar.plugins.formula.FormulaFunction.ANY;
import static dev.samovar.plugins.formula.FormulaFunction.strict;
import static java.util.Objects.requireNonNull;

import dev.samovar.api.convert.Regions;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.nio.charset.Charset;
import java.text.DateFormat;
import java.text.DecimalFormat;
import java.text.MessageFormat;
import java.text.Normalizer;
import java.text.NumberFormat;
import java.text.SimpleDateFormat;
import java.util.Date;
import java.util.Locale;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions on texts, whose positions count from 1. One instance serves one place in a formula. */
final class TextFunctions {
    private static final int LONGEST_REPETITION = 1 << 26;

    private final Coercions coerce;
    private @Nullable Object madeFrom;
    private @Nullable Object made;

    TextFunctions(Coercions coerce) {
        this.coerce = coerce;
    }

    @Nullable
    FormulaFunction find(String name) {
        return switch (name) {
            case "LEN" -> strict(1, 1, a -> (long) a.text(0).length());
            case "UPPER" -> edit(text -> text.toUpperCase(Locale.getDefault()));
            case "LOWER" -> edit(text -> text.toLowerCase(Locale.getDefault()));
            case "PROPER" -> edit(TextFunctions::capitalise);
            case "TRIM" -> edit(TextFunctions::squeeze);
            case "ASC" -> edit(TextFunctions::halfWidth);
            case "CLEAN" -> strict(1, 2, TextFunctions::printable);
            case "LEFT" -> strict(1, 2, a -> part(a.text(0), 0, a.whole(1, 0, 1)));
            case "RIGHT" ->
                strict(1, 2, a -> a.text(0).substring(Math.max(0, a.text(0).length() - a.whole(1, 0, 1))));
            case "MID" -> strict(3, 3, a -> part(a.text(0), a.whole(1, 1, 1) - 1, a.whole(2, 0, 0)));
            case "REPLACE" -> strict(4, 4, TextFunctions::replace);
            case "SUBSTITUTE" -> strict(3, 4, TextFunctions::substitute);
            case "REPT" -> strict(2, 2, a -> repeat(a.text(0), a.whole(1, 0, 0)));
            case "CONCATENATE" ->
                strict(1, ANY, a -> a.cellsFrom(0).stream().map(coerce::text).collect(Collectors.joining()));
            case "FIND" -> strict(2, 3, a -> position(a.text(1).indexOf(a.text(0), a.whole(2, 1, 1) - 1), a));
            case "SEARCH" -> strict(2, 3, this::search);
            case "STRINGCOUNT" ->
                strict(
                        2,
                        2,
                        a -> a.text(1).isEmpty()
                                ? 0L
                                : (long) (a.text(0).length()
                                                - a.text(0)
                                                        .replace(a.text(1), "")
                                                        .length())
                                        / a.text(1).length());
            case "EXACT" ->
                strict(
                        2,
                        2,
                        a -> (a.get(0) instanceof Number && a.get(1) instanceof Number)
                                ? a.number(0).compareTo(a.number(1)) == 0
                                : a.text(0).equals(a.text(1)));
            case "BEGINSWITH" -> strict(2, 2, a -> a.text(0).startsWith(a.text(1)));
            case "ENDSWITH" -> strict(2, 2, a -> a.text(0).endsWith(a.text(1)));
            case "CONTAINS" -> strict(2, 2, a -> a.text(0).contains(a.text(1)));
            // As in Kettle, the rest of the pattern is a regular expression, and may match any part of the text.
            case "LIKE" ->
                strict(
                        2,
                        2,
                        a -> kept(
                                        a.text(1),
                                        Pattern.class,
                                        () -> Pattern.compile(
                                                a.text(1).replace("*", ".*").replace("%", ".*")))
                                .matcher(a.text(0))
                                .find());
            case "CHAR" -> strict(1, 1, a -> character(a.whole(0, 0, 0), 255));
            case "UNICHAR" -> strict(1, 1, a -> character(a.whole(0, 0, 0), Character.MAX_CODE_POINT));
            case "CODE", "UNICODE" ->
                strict(1, 1, a -> (long)
                        a.text(0).codePoints().findFirst().orElseThrow(() -> new FormulaError("The text is empty")));
            case "T" -> strict(1, 1, a -> a.get(0) instanceof String text ? text : "");
            case "TEXT" -> strict(1, 2, this::format);
            case "FIXED" -> strict(1, 3, a -> fixed(a, NumberFormat::getNumberInstance));
            case "DOLLAR" -> strict(1, 2, a -> fixed(a, NumberFormat::getCurrencyInstance));
            case "MESSAGE" ->
                strict(
                        1,
                        ANY,
                        a -> kept(a.text(0), MessageFormat.class, () -> new MessageFormat(a.text(0)))
                                .format(a.cellsFrom(1).toArray()));
            case "URLENCODE" ->
                strict(
                        1,
                        2,
                        a -> URLEncoder.encode(a.text(0), Charset.forName(a.text(1, "UTF-8")))
                                .replace("+", "%20"));
            case "URLBUILDER" -> strict(2, 3, TextFunctions::url);
            default -> null;
        };
    }

    private static FormulaFunction edit(UnaryOperator<String> change) {
        return strict(1, 1, arguments -> change.apply(arguments.text(0)));
    }

    /** A pattern or format is nearly always the same as for the row before. */
    private <T> T kept(Object source, Class<T> type, Supplier<T> maker) {
        if (!source.equals(madeFrom) || !type.isInstance(made)) {
            made = maker.get();
            madeFrom = source;
        }
        return type.cast(requireNonNull(made));
    }

    private static String part(String text, int start, int length) {
        return text.substring(Math.min(start, text.length()), (int) Math.min((long) start + length, text.length()));
    }

    private static String replace(Arguments arguments) {
        String text = arguments.text(0);
        String before = part(text, 0, arguments.whole(1, 1, 1) - 1);
        int replaced = part(text, before.length(), arguments.whole(2, 0, 0)).length();
        return before + arguments.text(3) + text.substring(before.length() + replaced);
    }

    private static String substitute(Arguments arguments) {
        String text = arguments.text(0);
        String old = arguments.text(1);
        if (old.isEmpty() || arguments.count() == 3) {
            return old.isEmpty() ? text : text.replace(old, arguments.text(2));
        }
        int at = text.indexOf(old);
        for (int left = arguments.whole(3, 1, 1); left > 1 && at >= 0; left--) {
            at = text.indexOf(old, at + 1);
        }
        return at < 0 ? text : text.substring(0, at) + arguments.text(2) + text.substring(at + old.length());
    }

    private static String repeat(String text, int times) {
        if ((long) text.length() * times > LONGEST_REPETITION) {
            throw new FormulaError("The result would have more than " + LONGEST_REPETITION + " characters");
        }
        return text.repeat(times);
    }

    /** Unlike in spreadsheets, the rest of each word keeps its case. */
    private static String capitalise(String text) {
        char[] chars = text.toCharArray();
        for (int i = 0; i < chars.length; i++) {
            chars[i] = i == 0 || !Character.isLetter(chars[i - 1]) ? Character.toTitleCase(chars[i]) : chars[i];
        }
        return new String(chars);
    }

    /** Also shortens each inner run of white space to its first character. */
    private static String squeeze(String text) {
        String stripped = text.strip();
        StringBuilder squeezed = new StringBuilder(stripped.length());
        for (int i = 0; i < stripped.length(); i++) {
            if (!Character.isWhitespace(stripped.charAt(i)) || !Character.isWhitespace(stripped.charAt(i - 1))) {
                squeezed.append(stripped.charAt(i));
            }
        }
        return squeezed.toString();
    }

    /** Unicode maps half-width forms to full-width ones, so this looks for the form that maps to each character. */
    private static String halfWidth(String text) {
        StringBuilder narrow = new StringBuilder();
        text.codePoints().forEach(point -> {
            String character = Character.toString(point);
            if (point >= 0xff01 && point <= 0xff5e) {
                narrow.append(Normalizer.normalize(character, Normalizer.Form.NFKC));
            } else if ((point >= 0x3001 && point <= 0x300d) || (point >= 0x30a1 && point <= 0x30fc)) {
                Normalizer.normalize(character, Normalizer.Form.NFD)
                        .chars()
                        .forEach(part -> narrow.append((char) IntStream.rangeClosed(0xff61, 0xff9f)
                                .filter(half -> Normalizer.normalize(Character.toString(half), Normalizer.Form.NFKC)
                                                .charAt(0)
                                        == part)
                                .findFirst()
                                .orElse(part)));
            } else {
                narrow.append(character);
            }
        });
        return narrow.toString();
    }

    private static String printable(Arguments arguments) {
        var encoder = Charset.forName(arguments.text(1, "").isEmpty() ? "UTF-8" : arguments.text(1))
                .newEncoder();
        StringBuilder kept = new StringBuilder();
        arguments
                .text(0)
                .codePoints()
                .filter(point -> !Character.isISOControl(point) && Character.isDefined(point))
                .filter(point -> arguments.count() == 1 || encoder.canEncode(Character.toString(point)))
                .forEach(kept::appendCodePoint);
        return kept.toString();
    }

    private static long position(int index, Arguments arguments) {
        if (index < 0) {
            throw new FormulaError("'" + arguments.text(0) + "' is not in '" + arguments.text(1) + "'");
        }
        return index + 1L;
    }

    /** In any case, with ? for one character and * for any number. */
    private long search(Arguments arguments) {
        Matcher matcher = kept(
                        arguments.text(0),
                        Pattern.class,
                        () -> Pattern.compile(
                                Pattern.quote(arguments.text(0))
                                        .replace("?", "\\E.\\Q")
                                        .replace("*", "\\E.*?\\Q"),
                                Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE))
                .matcher(arguments.text(1));
        int from = arguments.whole(2, 1, 1) - 1;
        return position(from <= arguments.text(1).length() && matcher.find(from) ? matcher.start() : -1, arguments);
    }

    private static String character(int code, int highest) {
        if (code > highest) {
            throw new FormulaError("The code " + code + " is above " + highest);
        }
        return Character.toString(code);
    }

    /** The mask is Java's, for a date or a number as the value is one. */
    private String format(Arguments arguments) {
        if (arguments.count() == 1) {
            return arguments.text(0);
        }
        String mask = arguments.text(1);
        return arguments.get(0) instanceof Date date
                ? kept(
                                mask,
                                DateFormat.class,
                                () -> new SimpleDateFormat(mask, Regions.dateSymbols(Locale.getDefault())))
                        .format(date)
                : kept(mask, DecimalFormat.class, () -> new DecimalFormat(mask)).format(arguments.number(0));
    }

    private String fixed(Arguments arguments, Supplier<NumberFormat> style) {
        NumberFormat format = kept("", NumberFormat.class, style);
        if (arguments.count() > 1) {
            format.setMaximumFractionDigits(arguments.whole(1));
            format.setMinimumFractionDigits(arguments.whole(1));
        }
        format.setGroupingUsed(!arguments.truth(2, false));
        return format.format(arguments.number(0));
    }

    private static String url(Arguments arguments) {
        try {
            URI address = new URI(arguments.text(0)).resolve(arguments.text(1)).normalize();
            String query = Stream.of(address.getQuery(), arguments.text(2, ""))
                    .filter(part -> part != null && !part.isEmpty())
                    .collect(Collectors.joining("&"));
            return new URI(
                            address.getScheme(),
                            address.getAuthority(),
                            address.getPath(),
                            query.isEmpty() ? null : query,
                            address.getFragment())
                    .toString();
        } catch (URISyntaxException e) {
            throw new FormulaError(e.getReason());
        }
    }
}
