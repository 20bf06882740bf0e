package dev.samovar.kernel.text;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.sql.Timestamp;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.util.Base64;
import java.util.Date;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values in one fixed spelling that loses nothing, whatever their field's mask. Not thread-safe. */
public final class ValueTexts {
    private static final Pattern TIME =
            Pattern.compile("(\\d{4,}-\\d\\d-\\d\\d)(?:[T ](\\d\\d:\\d\\d:\\d\\d)(?:\\.(\\d{1,9}))?)?");

    private final SimpleDateFormat seconds = new SimpleDateFormat("yyyy-MM-dd'T'HH:mm:ss.", Locale.ROOT);

    public ValueTexts() {
        seconds.setLenient(false);
    }

    public String of(Object value) {
        if (value instanceof BigDecimal number) {
            return number.toPlainString();
        } else if (value instanceof Timestamp time) {
            return seconds.format(time)
                    + Integer.toString(1_000_000_000 + time.getNanos()).substring(1);
        } else if (value instanceof Date date) {
            return seconds.format(date)
                    + Integer.toString(1000 + Math.floorMod(date.getTime(), 1000))
                            .substring(1);
        } else if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        return value instanceof InetAddress address ? address.getHostAddress() : value.toString();
    }

    /** The reverse of {@link #of}. A time may lack its fraction, or be a day alone. */
    public Object read(ValueType type, String text) {
        try {
            return switch (type) {
                case INTEGER -> Long.valueOf(text.strip());
                case NUMBER -> Double.valueOf(text);
                case BIG_NUMBER -> new BigDecimal(text.strip());
                case BOOLEAN -> readBoolean(text.strip());
                case DATE -> new Date(readTime(text.strip()).getTime());
                case TIMESTAMP -> readTime(text.strip());
                case BINARY -> Base64.getDecoder().decode(text.strip());
                case INTERNET_ADDRESS -> InetAddress.getByName(text.strip());
                default -> text;
            };
        } catch (IllegalArgumentException | IOException e) {
            String example = switch (type) {
                case INTEGER -> ", such as -1234";
                case NUMBER, BIG_NUMBER -> ", such as -1234.5";
                case BOOLEAN -> ": true or false";
                case DATE, TIMESTAMP -> ", such as 2024-02-29T13:05:00";
                default -> "";
            };
            throw new SamovarException(ErrorCode.CONVERSION, "'" + text + "' is no " + type.label() + example, e);
        }
    }

    private static Boolean readBoolean(String text) {
        if (!text.matches("(?i)true|false|y|n|yes|no|1|0")) {
            throw new IllegalArgumentException();
        }
        return ValueParser.isTrue(text);
    }

    private Timestamp readTime(String text) {
        Matcher parts = TIME.matcher(text);
        Date whole = parts.matches()
                ? seconds.parse(
                        parts.group(1) + "T" + Objects.toString(parts.group(2), "00:00:00") + ".", new ParsePosition(0))
                : null;
        if (whole == null) {
            throw new IllegalArgumentException();
        }
        Timestamp time = new Timestamp(whole.getTime());
        time.setNanos(Integer.parseInt((Objects.toString(parts.group(3), "") + "000000000").substring(0, 9)));
        return time;
    }
}
