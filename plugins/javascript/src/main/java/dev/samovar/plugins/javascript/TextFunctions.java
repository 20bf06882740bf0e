package dev.samovar.plugins.javascript;

import static dev.samovar.plugins.javascript.Builtin.ANY;
import static dev.samovar.plugins.javascript.Builtin.strict;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.plugins.javascript.Builtin.Arguments;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;

/** The functions that change or test texts. Their patterns are Java's. */
final class TextFunctions {
    private final Memo<String, Pattern> patterns = new Memo<>(Pattern::compile);

    @Nullable
    Builtin find(String name) {
        return switch (name) {
            case "trim" -> edit(String::strip);
            case "ltrim" -> edit(String::stripLeading);
            case "rtrim" -> edit(String::stripTrailing);
            case "upper" -> edit(text -> text.toUpperCase(Locale.getDefault()));
            case "lower" -> edit(text -> text.toLowerCase(Locale.getDefault()));
            case "initCap" -> edit(Const::initCap);
            case "getDigitsOnly" -> edit(Const::getDigitsOnly);
            case "removeDigits" -> edit(Const::removeDigits);
            case "removeCRLF" -> edit(Const::removeCRLF);
            case "escapeXml" -> edit(Const::escapeXml);
            case "unEscapeXml" -> edit(Const::unEscapeXml);
            case "escapeHtml" -> edit(Const::escapeHtml);
            case "unEscapeHtml" -> edit(Const::unEscapeHtml);
            case "escapeSQL" -> edit(Const::escapeSQL);
            case "protectXMLCDATA" -> edit(Const::protectXMLCDATA);
            case "lpad" -> strict(3, 3, a -> padding(a) + a.text(0));
            case "rpad" -> strict(3, 3, a -> a.text(0) + padding(a));
            case "fillString" -> strict(2, 2, TextFunctions::fill);
            case "substr" -> Builtin.of(2, 3, TextFunctions::substring).onNullIn(1, null);
            case "indexOf" ->
                Builtin.of(
                        2,
                        3,
                        a -> IntStream.range(0, a.count()).anyMatch(a::isAbsent)
                                ? -1
                                : a.text(0).indexOf(a.text(1), a.count() == 3 ? a.rounded(2) : 0));
            case "replace" -> Builtin.of(3, ANY, this::replace).onNullIn(2, null);
            case "getOcuranceString" ->
                Builtin.of(
                                2,
                                2,
                                a -> a.text(0).isEmpty()
                                        ? 0
                                        : (int) matcher(a, 1).results().count())
                        .onNullIn(2, 0);
            case "str2RegExp" -> strict(2, 2, this::groups);
            case "isRegExp" ->
                Builtin.of(
                                2,
                                ANY,
                                a -> IntStream.range(1, a.count())
                                        .filter(i -> matcher(a, i).matches())
                                        .findFirst()
                                        .orElse(-1))
                        .onNullIn(2, null);
            case "isEmpty" -> Builtin.of(1, 1, a -> a.isAbsent(0) || a.text(0).isEmpty());
            case "isMailValid" ->
                Builtin.of(1, 1, a -> a.text(0).contains("@") && a.text(0).contains("."));
            case "isCodepage" -> strict(2, 2, a -> decodes(a.text(0), a.text(1)));
            case "LuhnCheck" -> Builtin.of(1, 1, a -> passesLuhn(a.text(0)));
            case "decode" -> Builtin.of(2, ANY, TextFunctions::decode).onNullIn(2, null);
            default -> null;
        };
    }

    private static Builtin edit(Function<String, @Nullable String> change) {
        return strict(1, 1, arguments -> change.apply(arguments.text(0)));
    }

    /** The filler is never cut, so a long one may overshoot the length. */
    private static String padding(Arguments arguments) {
        int missing = (int) arguments.number(2) - arguments.text(0).length();
        String filler = arguments.text(1);
        if (missing > 0 && filler.isEmpty()) {
            throw new SamovarException(ErrorCode.SCRIPT, "The text to pad with is empty");
        }
        return missing > 0 ? filler.repeat((missing - 1) / filler.length() + 1) : "";
    }

    private static String fill(Arguments arguments) {
        if (arguments.text(0).length() != 1) {
            throw new SamovarException(ErrorCode.SCRIPT, "'" + arguments.text(0) + "' is not one character");
        }
        return arguments.text(0).repeat((int) arguments.number(1));
    }

    private static String substring(Arguments arguments) {
        String text = arguments.text(0);
        int from = arguments.rounded(1);
        long length = arguments.count() == 3 ? Math.max(0, arguments.rounded(2)) : text.length();
        if (from < 0 || from > text.length()) {
            throw new SamovarException(ErrorCode.SCRIPT, "The position " + from + " is outside '" + text + "'");
        }
        return text.substring(from, (int) Math.min(text.length(), from + length));
    }

    private String replace(Arguments arguments) {
        if (arguments.count() % 2 == 0) {
            throw new SamovarException(ErrorCode.SCRIPT, "The last pattern has no replacement");
        }
        String text = arguments.text(0);
        for (int i = 1; i < arguments.count(); i += 2) {
            text = patterns.get(arguments.text(i)).matcher(text).replaceAll(arguments.text(i + 1));
        }
        return text;
    }

    private Matcher matcher(Arguments arguments, int pattern) {
        return patterns.get(arguments.text(pattern)).matcher(arguments.text(0));
    }

    private String @Nullable [] groups(Arguments arguments) {
        Matcher matcher = matcher(arguments, 1);
        return matcher.matches() && matcher.groupCount() > 0
                ? IntStream.rangeClosed(1, matcher.groupCount())
                        .mapToObj(matcher::group)
                        .toArray(String[]::new)
                : null;
    }

    /** Kettle's test: whether the text's bytes in the default encoding are valid in the other. */
    private static boolean decodes(String text, String encoding) {
        try {
            FileAccess.charset(encoding)
                    .newDecoder()
                    .decode(FileAccess.charset("").encode(text));
            return true;
        } catch (CharacterCodingException e) {
            return false;
        }
    }

    private static boolean passesLuhn(String digits) {
        int sum = 0;
        for (int place = 0; place < digits.length(); place++) {
            int digit = Character.digit(digits.charAt(digits.length() - 1 - place), 10);
            if (digit < 0) {
                return false;
            }
            sum += place % 2 == 0 ? digit : digit * 2 % 10 + digit / 5;
        }
        return sum % 10 == 0;
    }

    /** The value after the first that equals the subject; else the last, if it stands alone; else the subject. */
    private static @Nullable Object decode(Arguments arguments) {
        Object subject = ScriptValues.unwrap(arguments.get(0));
        for (int i = 1; i + 1 < arguments.count(); i += 2) {
            Object candidate = ScriptValues.unwrap(arguments.get(i));
            if ((subject instanceof Number left && candidate instanceof Number right)
                    ? left.doubleValue() == right.doubleValue()
                    : Objects.equals(subject, candidate)) {
                return arguments.get(i + 1);
            }
        }
        return arguments.get(arguments.count() % 2 == 0 ? arguments.count() - 1 : 0);
    }
}
