package dev.samovar.api.convert;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.Utf8Slice;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Date;
import org.jspecify.annotations.Nullable;

/**
 * Reads text as one field's type, after trimming it as the field's format says. An empty text is null for every type
 * but String and Binary. A text that does not convert throws a {@link SamovarException} with the code
 * {@code CONVERSION}, and appends nothing. Not thread-safe.
 */
public final class ValueParser {
    /** What Kettle reads numbers by when a field has no mask. */
    private static final String UNSET_NUMBER_MASK = "#,##0.###";

    private static final int QUOTED_LENGTH = 200;

    private final Conversions conversions;
    private final Field field;
    private final ValueType type;
    private final Trim trim;
    private final String mask;
    private final boolean exact;
    private final @Nullable NullRules nullRules;
    private final @Nullable NumberMask numbers;
    private final @Nullable DateMask dates;
    private final @Nullable TimestampMask timestamps;
    private final @Nullable PlainNumberMask plainNumbers;
    private final @Nullable PlainDateMask plainDates;
    private final Utf8Slice slice = new Utf8Slice();

    ValueParser(Conversions conversions, Field field, boolean exact, @Nullable NullRules nullRules) {
        this.conversions = conversions;
        this.field = field;
        this.exact = exact;
        this.nullRules = nullRules;
        type = field.type();
        trim = field.format().trim();
        mask = type.isNumeric() && field.format().mask().isEmpty() ? UNSET_NUMBER_MASK : conversions.mask(field);
        numbers = type.isNumeric() ? new NumberMask(field, mask) : null;
        dates = type == ValueType.DATE ? new DateMask(field, mask) : null;
        timestamps = type == ValueType.TIMESTAMP ? new TimestampMask(field, mask) : null;
        plainNumbers = numbers == null ? null : numbers.plain;
        plainDates = dates == null ? null : dates.plain;
    }

    /**
     * A parser that first applies a step's "Null if" and "Default" settings, either of which may be "". A null, blank or
     * null-if text takes the default; without one it becomes null, or "" for a String.
     */
    public ValueParser withNullRules(String nullIf, String ifNull) {
        return withNullRules(nullIf, ifNull, Trim.NONE);
    }

    /** Like {@link #withNullRules(String, String)}, for a step whose own trim setting removes nothing but spaces. */
    public ValueParser withNullRules(String nullIf, String ifNull, Trim spaces) {
        return new ValueParser(conversions, field, exact, new NullRules(nullIf, ifNull, spaces));
    }

    /** Kettle's reading of a Boolean: every text but Y, YES, TRUE and 1 is false. */
    public static boolean isTrue(String text) {
        return text.equalsIgnoreCase("Y")
                || text.equalsIgnoreCase("TRUE")
                || text.equalsIgnoreCase("YES")
                || text.equals("1");
    }

    /** Appends the value of a range of valid UTF-8. Common masks allocate nothing. */
    public void parse(byte[] bytes, int start, int end, ColumnBuilder into) {
        if (start < end && (nullRules == null || !nullRules.mayChange(bytes, start, end))) {
            int from = start;
            int to = end;
            if (trim != Trim.NONE) {
                from = Utf8.trimStart(trim, bytes, start, end);
                to = Utf8.trimEnd(trim, bytes, from, end);
            }
            if (appendPlain(bytes, from, to, into)) {
                return;
            }
        }
        Object value = parse(start == end ? "" : new String(bytes, start, end - start, UTF_8));
        if (value instanceof String text) {
            into.appendAsUtf8(text);
        } else {
            into.append(value);
        }
    }

    private boolean appendPlain(byte[] bytes, int start, int end, ColumnBuilder into) {
        PlainNumberMask plain = plainNumbers;
        if (plain != null) {
            if (!plain.scan(bytes, start, end)) {
                return false;
            } else if (type == ValueType.INTEGER && plain.scannedIsLong()) {
                into.appendLong(plain.scannedLong());
            } else if (type == ValueType.NUMBER && plain.scannedIsDouble()) {
                into.appendDouble(plain.scannedDouble());
            } else if (type == ValueType.BIG_NUMBER) {
                into.append(plain.scannedDecimal());
            } else {
                return false;
            }
        } else if (plainDates != null) {
            long instant = plainDates.scan(bytes, start, end);
            if (instant == CivilTime.IRREGULAR) {
                return false;
            }
            into.appendLong(instant);
        } else if (type.isText()) {
            into.appendUtf8(bytes, start, end);
        } else {
            return false;
        }
        return true;
    }

    /** Appends the value of one row of a String column. */
    public void parse(Column texts, int row, ColumnBuilder into) {
        if (texts.prefersUtf8() && !texts.isNull(row)) {
            texts.getUtf8(row, slice);
            parse(slice.bytes(), slice.start(), slice.end(), into);
        } else {
            parse((String) texts.get(row), into);
        }
    }

    /** Reads all rows of a String column. One that does not convert becomes null, and is rejected with the step's code. */
    public Column parseAll(Column texts, Rejects rejects, String code) {
        if (type.isText() && trim == Trim.NONE && texts.prefersUtf8() && keepsAll(texts)) {
            return texts;
        }
        return rejects.compute(type, texts.size(), code, field.name(), (row, into) -> parse(texts, row, into));
    }

    private boolean keepsAll(Column texts) {
        NullRules rules = nullRules;
        if (rules == null) {
            return true;
        }
        boolean keepsNull = rules.apply(null, true, conversions) == null;
        for (int row = 0; row < texts.size(); row++) {
            if (texts.isNull(row)) {
                if (!keepsNull) {
                    return false;
                }
                continue;
            }
            texts.getUtf8(row, slice);
            if (slice.length() == 0 || rules.mayChange(slice.bytes(), slice.start(), slice.end())) {
                return false;
            }
        }
        return true;
    }

    public void parse(@Nullable String text, ColumnBuilder into) {
        into.append(parse(text));
    }

    /** The boxed value of a range of valid UTF-8. */
    public @Nullable Object parse(byte[] bytes, int start, int end) {
        return parse(new String(bytes, start, end - start, UTF_8));
    }

    /** The boxed value of a text. */
    public @Nullable Object parse(@Nullable String given) {
        String untrimmed = nullRules == null ? given : nullRules.apply(given, type.isText(), conversions);
        if (untrimmed == null) {
            return null;
        }
        if (type == ValueType.BINARY) {
            return untrimmed.getBytes(FileAccess.charset(field.format().encoding()));
        }
        String text = trim.apply(untrimmed);
        if (type.isText()) {
            return text;
        }
        try {
            return text.isEmpty() ? null : read(text);
        } catch (Unreadable e) {
            String quoted = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
            String format = mask.isEmpty() ? "" : " with the format '" + mask + "'";
            throw new SamovarException(
                    ErrorCode.CONVERSION,
                    "The field '" + field.name() + "' has the value '" + quoted + "', which does not convert to "
                            + type.label() + format + ": " + e.getMessage());
        }
    }

    private Object read(String text) throws Unreadable {
        return switch (type) {
            case INTEGER, NUMBER, BIG_NUMBER -> readNumber(text);
            case DATE -> new Date(requireNonNull(dates).parse(text, exact));
            case TIMESTAMP -> requireNonNull(timestamps).parse(text, exact);
            case BOOLEAN -> isTrue(text);
            case INTERNET_ADDRESS -> readAddress(text);
            default -> text;
        };
    }

    private Object readNumber(String text) throws Unreadable {
        PlainNumberMask plain = plainNumbers;
        if (plain != null) {
            byte[] bytes = text.getBytes(UTF_8);
            if (plain.scan(bytes, 0, bytes.length)) {
                if (type == ValueType.INTEGER && plain.scannedIsLong()) {
                    return plain.scannedLong();
                } else if (type == ValueType.NUMBER && plain.scannedIsDouble()) {
                    return plain.scannedDouble();
                } else if (type == ValueType.BIG_NUMBER) {
                    return plain.scannedDecimal();
                }
            }
        }
        return requireNonNull(numbers)
                .parse(text, exact, field.format().lenientNumbers() || conversions.acceptsNumberPrefix());
    }

    private InetAddress readAddress(String text) throws Unreadable {
        if (!conversions.looksUpHosts()) {
            return InetAddress.getLoopbackAddress();
        }
        try {
            return InetAddress.getAllByName(text)[0];
        } catch (UnknownHostException e) {
            throw new Unreadable("it is neither an address nor a known host");
        }
    }
}
