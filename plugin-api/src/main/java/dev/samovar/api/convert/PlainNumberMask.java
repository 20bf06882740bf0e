package dev.samovar.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/**
 * The fast path for number masks made of digits, one decimal point, grouping and literal ends. Each method declines
 * what it cannot be sure to do exactly as {@link java.text.DecimalFormat} would.
 */
final class PlainNumberMask {
    private static final int MAX_DIGITS = 18;
    /** Below this, distinct decimals are distinct doubles. */
    private static final double EXACT_LIMIT = 1e15;

    private static final long[] POWERS = new long[MAX_DIGITS + 1];

    static {
        POWERS[0] = 1;
        for (int i = 1; i < POWERS.length; i++) {
            POWERS[i] = 10 * POWERS[i - 1];
        }
    }

    private final byte[] prefix;
    private final byte[] suffix;
    private final byte[] negativePrefix;
    private final byte[] negativeSuffix;
    private final boolean bare;
    private final int minInteger;
    private final int minFraction;
    private final int maxFraction;
    private final int groupSize;
    private final byte decimal;
    private final byte grouping;

    private long scannedDigits;
    private int scannedScale;
    private boolean scannedNegative;

    private PlainNumberMask(String[] positive, String[] negative, char decimal, char grouping) {
        prefix = positive[0].getBytes(UTF_8);
        suffix = positive[2].getBytes(UTF_8);
        negativePrefix = negative[0].getBytes(UTF_8);
        negativeSuffix = negative[2].getBytes(UTF_8);
        bare = prefix.length + suffix.length + negativeSuffix.length == 0 && negative[0].equals("-");
        this.decimal = (byte) decimal;
        this.grouping = (byte) grouping;
        String digits = positive[1];
        int point = digits.indexOf('.');
        String whole = point < 0 ? digits : digits.substring(0, point);
        String fraction = point < 0 ? "" : digits.substring(point + 1);
        groupSize = whole.indexOf(',') < 0 ? 0 : whole.length() - whole.lastIndexOf(',') - 1;
        minFraction = fraction.lastIndexOf('0') + 1;
        maxFraction = fraction.length();
        // DecimalFormat reads "#.#" as "0.#".
        minInteger = point >= 0 && digits.indexOf('0') < 0
                ? 1
                : whole.length() - whole.replace("0", "").length();
    }

    /** Null if the mask or the symbols need more than this class does. */
    static @Nullable PlainNumberMask compile(String mask, char decimal, char grouping) {
        int separator = mask.indexOf(';');
        String[] positive = split(separator < 0 ? mask : mask.substring(0, separator));
        if (positive == null || !isSymbol(decimal)) {
            return null;
        }
        if (positive[1].indexOf(',') >= 0 && (!isSymbol(grouping) || grouping == decimal)) {
            return null;
        }
        String[] negative = separator < 0 ? positive : split(mask.substring(separator + 1));
        if (negative == null) {
            return null;
        }
        if (negative[0].equals(positive[0]) && negative[2].equals(positive[2])) {
            negative = new String[] {"-" + positive[0], "", positive[2]};
        }
        return new PlainNumberMask(positive, negative, decimal, grouping);
    }

    private static boolean isSymbol(char symbol) {
        return ".,' _".indexOf(symbol) >= 0;
    }

    /** The prefix, digits and suffix of one half of a mask. */
    private static String @Nullable [] split(String half) {
        int start = 0;
        while (start < half.length() && isLiteral(half.charAt(start))) {
            start++;
        }
        int end = half.length();
        while (end > start && isLiteral(half.charAt(end - 1))) {
            end--;
        }
        String digits = half.substring(start, end);
        return isWellFormed(digits) ? new String[] {half.substring(0, start), digits, half.substring(end)} : null;
    }

    private static boolean isLiteral(char c) {
        return " -+$€£()".indexOf(c) >= 0;
    }

    private static boolean isWellFormed(String digits) {
        int point = digits.indexOf('.');
        String whole = point < 0 ? digits : digits.substring(0, point);
        String fraction = point < 0 ? "0" : digits.substring(point + 1);
        return !whole.endsWith(",")
                && !fraction.isEmpty()
                && (!whole.isEmpty() || (point == 0 && fraction.charAt(0) == '0'))
                && isRunThenRun(whole.replace(",", ""), '#', '0')
                && isRunThenRun(fraction, '0', '#');
    }

    private static boolean isRunThenRun(String text, char first, char second) {
        int i = 0;
        while (i < text.length() && text.charAt(i) == first) {
            i++;
        }
        while (i < text.length() && text.charAt(i) == second) {
            i++;
        }
        return i == text.length();
    }

    boolean write(long value, Utf8Buffer out) {
        if (value == Long.MIN_VALUE) {
            return false;
        }
        write(value < 0, Math.abs(value), 0, out);
        return true;
    }

    boolean write(double value, Utf8Buffer out) {
        double size = Math.abs(value);
        if (!(size < EXACT_LIMIT)) {
            return false;
        }
        int scale = Math.min(maxFraction, MAX_DIGITS);
        double scaled = size * (double) POWERS[scale];
        while (scaled >= EXACT_LIMIT) {
            scaled = size * (double) POWERS[--scale];
        }
        double rounded = Math.rint(scaled);
        if (scale < maxFraction || scaled >= EXACT_LIMIT / 10) {
            if (rounded / (double) POWERS[scale] != size) {
                return false;
            }
        } else if (Math.abs(scaled - rounded) == 0.5) {
            if (scaled < 1) {
                return false;
            }
            // The product was itself rounded, so only its error tells on which side of the half the value lies.
            double error = productError(size, (double) POWERS[scale], scaled);
            rounded = error == 0 ? rounded : scaled + Math.copySign(0.5, error);
        }
        write(Double.doubleToRawLongBits(value) < 0, (long) rounded, scale, out);
        return true;
    }

    /** Dekker's exact {@code a * b - product}. Math.fma is very slow on processors that lack the instruction. */
    private static double productError(double a, double b, double product) {
        double aHigh = highHalf(a);
        double bHigh = highHalf(b);
        double aLow = a - aHigh;
        double bLow = b - bHigh;
        return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
    }

    private static double highHalf(double value) {
        double spread = value * 134_217_729.0;
        return spread - (spread - value);
    }

    boolean write(BigDecimal value, Utf8Buffer out) {
        int scale = value.scale();
        if (scale < 0 || scale > MAX_DIGITS || value.precision() > MAX_DIGITS) {
            return false;
        }
        BigDecimal rounded = value;
        if (scale > maxFraction) {
            if (scale - value.precision() >= maxFraction) {
                return false;
            }
            scale = maxFraction;
            rounded = value.setScale(scale, RoundingMode.HALF_EVEN);
        }
        write(value.signum() < 0, Math.abs(rounded.scaleByPowerOfTen(scale).longValue()), scale, out);
        return true;
    }

    private void write(boolean negative, long unscaled, int givenScale, Utf8Buffer out) {
        long digits = unscaled;
        int scale = givenScale;
        while (scale > minFraction && digits % 10 == 0) {
            digits /= 10;
            scale--;
        }
        int fraction = Math.max(scale, minFraction);
        int whole = Math.max(digitCount(digits) - scale, minInteger == 0 && fraction == 0 ? 1 : minInteger);
        int separators = groupSize == 0 || whole == 0 ? 0 : (whole - 1) / groupSize;
        int length = whole + separators + (fraction == 0 ? 0 : fraction + 1);
        if (negative || !bare) {
            out.append(negative ? negativePrefix : prefix);
        }
        byte[] bytes = out.reserve(length);
        int start = out.size();
        int position = start + length;
        out.setSize(position);
        if (fraction > 0) {
            Digits.write(0, bytes, position - fraction + scale, position);
            digits = Digits.write(digits, bytes, position - fraction, position - fraction + scale);
            position -= fraction + 1;
            bytes[position] = decimal;
        }
        for (int i = 0; i < separators; i++) {
            digits = Digits.write(digits, bytes, position - groupSize, position);
            position -= groupSize + 1;
            bytes[position] = grouping;
        }
        Digits.write(digits, bytes, start, position);
        if (!bare) {
            out.append(negative ? negativeSuffix : suffix);
        }
    }

    private static int digitCount(long value) {
        // 1233 / 4096 is just over the logarithm of 2.
        int estimate = ((64 - Long.numberOfLeadingZeros(value)) * 1233) >>> 12;
        return value >= POWERS[estimate] ? estimate + 1 : estimate;
    }

    /** Reads a whole range as a number of up to 18 digits, which the {@code scanned} methods then give. */
    boolean scan(byte[] bytes, int start, int end) {
        if (!bare || start == end) {
            return false;
        }
        boolean negative = bytes[start] == '-';
        int first = negative ? start + 1 : start;
        long digits = 0;
        int point = -1;
        int separators = 0;
        for (int i = first; i < end; i++) {
            int digit = bytes[i] - '0';
            if (digit >= 0 && digit <= 9) {
                digits = digits * 10 + digit;
            } else if (bytes[i] == decimal && point < 0) {
                point = i;
            } else if (bytes[i] == grouping && point < 0 && i > first && startsGroup(bytes, i + 1, end)) {
                separators++;
            } else {
                return false;
            }
        }
        int count = end - first - separators - (point < 0 ? 0 : 1);
        scannedDigits = digits;
        scannedScale = point < 0 ? 0 : end - point - 1;
        scannedNegative = negative;
        return count > 0 && count <= MAX_DIGITS;
    }

    private boolean startsGroup(byte[] bytes, int start, int end) {
        int i = start;
        while (i < end && bytes[i] >= '0' && bytes[i] <= '9') {
            i++;
        }
        return groupSize > 0 && i - start == groupSize;
    }

    boolean scannedIsLong() {
        return scannedScale == 0 || scannedDigits % POWERS[scannedScale] == 0;
    }

    long scannedLong() {
        long size = scannedScale == 0 ? scannedDigits : scannedDigits / POWERS[scannedScale];
        return scannedNegative ? -size : size;
    }

    /** Whether the digits are exact as a double, so that one division rounds correctly. */
    boolean scannedIsDouble() {
        return scannedDigits <= 1L << 53;
    }

    double scannedDouble() {
        double size = (double) scannedDigits / (double) POWERS[scannedScale];
        return scannedNegative ? -size : size;
    }

    BigDecimal scannedDecimal() {
        return BigDecimal.valueOf(scannedNegative ? -scannedDigits : scannedDigits, scannedScale);
    }
}
