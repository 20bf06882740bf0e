package org.pentaho.di.compatibility;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.samovar.api.convert.Regions;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.ValueType;
import dev.samovar.library.kettle.ScriptDates;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.text.DecimalFormat;
import java.text.ParseException;
import java.util.Calendar;
import java.util.Date;
import java.util.GregorianCalendar;
import java.util.HexFormat;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.apache.commons.lang.StringUtils;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.exception.KettleValueException;

/** A field as scripts see it in compatibility mode. Each operation changes the value, and returns it. */
public class Value extends ValueArithmetic implements Cloneable {
    public Value() {
        this((String) null);
    }

    public Value(@Nullable String name) {
        super(name);
    }

    public Value(@Nullable String name, int type) {
        this(name);
        setType(type);
    }

    public Value(@Nullable String name, @Nullable String text) {
        this(name);
        setValue(text);
    }

    public Value(@Nullable String name, double number) {
        this(name);
        setValue(number);
    }

    public Value(@Nullable String name, long number) {
        this(name);
        setValue(number);
    }

    public Value(@Nullable String name, boolean flag) {
        this(name);
        setValue(flag);
    }

    public Value(@Nullable String name, @Nullable Date date) {
        this(name);
        setValue(date);
    }

    public Value(@Nullable String name, @Nullable BigDecimal number) {
        this(name);
        setValue(number);
    }

    public Value(Value other) {
        this(other.getName());
        setValue(other);
    }

    public static Value of(Field field, @Nullable Object value) {
        Value made = new Value(field.name()).become(field.type(), value);
        made.setLength(field.length(), field.precision());
        return made;
    }

    public static Value getInstance() {
        return new Value();
    }

    public Value Clone() {
        return new Value(this);
    }

    @Override
    public Object clone() {
        return Clone();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Value value && compare(value) == 0;
    }

    /** Values of different types can be equal, so only being absent tells them apart for sure. */
    @Override
    public int hashCode() {
        return Boolean.hashCode(getStringLength() == 0);
    }

    public Value nvl(Value otherwise) {
        if (isNull()) {
            setValue(otherwise);
        }
        return this;
    }

    private Value edit(UnaryOperator<String> change) {
        String text = getString();
        return become(ValueType.STRING, text == null ? null : change.apply(text));
    }

    public Value upper() {
        return edit(text -> text.toUpperCase(Locale.getDefault()));
    }

    public Value lower() {
        return edit(text -> text.toLowerCase(Locale.getDefault()));
    }

    public Value initcap() {
        return edit(Const::initCap);
    }

    public Value trim() {
        return edit(String::strip);
    }

    public Value ltrim() {
        return edit(String::stripLeading);
    }

    public Value rtrim() {
        return edit(String::stripTrailing);
    }

    public Value replace(String old, String with) {
        return edit(text -> text.replace(old, with));
    }

    public Value replace(Value old, Value with) {
        return replace(Const.nullToEmpty(old.getString()), Const.nullToEmpty(with.getString()));
    }

    public Value substr(int from) {
        return substr(from, -1);
    }

    /** {@code to} is a position, or negative for the end. */
    public Value substr(int from, int to) {
        return edit(text -> from < 0 ? text : text.substring(from, to < 0 ? text.length() : to));
    }

    public Value leftstr(int length) {
        return edit(text -> StringUtils.left(text, length));
    }

    public Value rightstr(int length) {
        return edit(text -> StringUtils.right(text, length));
    }

    public Value lpad(int length) {
        return lpad(length, " ");
    }

    /** A longer text loses its start. */
    public Value lpad(int length, String filler) {
        edit(text -> StringUtils.right(filler.repeat(length) + text, length)).setLength(length);
        return this;
    }

    public Value rpad(int length) {
        return rpad(length, " ");
    }

    public Value rpad(int length, String filler) {
        edit(text -> StringUtils.left(text + filler.repeat(length), length)).setLength(length);
        return this;
    }

    public Value length() {
        return become(ValueType.NUMBER, (double) getStringLength());
    }

    public Value startsWith(String prefix) {
        String text = getString();
        return become(ValueType.BOOLEAN, text == null ? null : text.startsWith(prefix));
    }

    public Value like(Value part) {
        return become(ValueType.BOOLEAN, StringUtils.contains(getString(), part.getString()));
    }

    public Value byteToHexEncode() {
        return edit(text -> HexFormat.of().withUpperCase().formatHex(text.getBytes(ISO_8859_1)));
    }

    public Value hexToByteDecode() throws KettleValueException {
        return edit(hex -> decode(hex, 2, ISO_8859_1));
    }

    public Value charToHexEncode() {
        return edit(text -> HexFormat.of().withUpperCase().formatHex(text.getBytes(StandardCharsets.UTF_16BE)));
    }

    public Value hexToCharDecode() throws KettleValueException {
        return edit(hex -> decode(hex, 4, StandardCharsets.UTF_16BE));
    }

    private static String decode(String hex, int digits, Charset charset) {
        return new String(HexFormat.of().parseHex("0".repeat(Math.floorMod(-hex.length(), digits)) + hex), charset);
    }

    public Value num2str() throws KettleValueException {
        return num2str(null);
    }

    public Value num2str(@Nullable String mask) throws KettleValueException {
        return num2str(mask, null);
    }

    public Value num2str(@Nullable String mask, @Nullable String decimal) throws KettleValueException {
        return num2str(mask, decimal, null);
    }

    public Value num2str(@Nullable String mask, @Nullable String decimal, @Nullable String grouping)
            throws KettleValueException {
        return num2str(mask, decimal, grouping, null);
    }

    public Value num2str(
            @Nullable String mask, @Nullable String decimal, @Nullable String grouping, @Nullable String currency)
            throws KettleValueException {
        require(isNull() || isNumeric(), "num2str", "a number");
        return edit(text -> numberFormat(mask, decimal, grouping, currency)
                .format(as(isNumber() ? ValueType.NUMBER : ValueType.BIG_NUMBER)));
    }

    public Value str2num() throws KettleValueException {
        return str2num(null);
    }

    public Value str2num(@Nullable String mask) throws KettleValueException {
        return str2num(mask, null);
    }

    public Value str2num(@Nullable String mask, @Nullable String decimal) throws KettleValueException {
        return str2num(mask, decimal, null);
    }

    public Value str2num(@Nullable String mask, @Nullable String decimal, @Nullable String grouping)
            throws KettleValueException {
        return str2num(mask, decimal, grouping, null);
    }

    public Value str2num(
            @Nullable String mask, @Nullable String decimal, @Nullable String grouping, @Nullable String currency)
            throws KettleValueException {
        require(isNull() || isString(), "str2num", "a text");
        try {
            return become(
                    ValueType.NUMBER,
                    isNull()
                            ? null
                            : numberFormat(mask, decimal, grouping, currency)
                                    .parse(getString())
                                    .doubleValue());
        } catch (ParseException e) {
            throw new KettleValueException(
                    "'" + getString() + "' is not a number of the form " + Const.NVL(mask, "#,##0.###"));
        }
    }

    private static DecimalFormat numberFormat(
            @Nullable String mask, @Nullable String decimal, @Nullable String grouping, @Nullable String currency) {
        TextFormat symbols = TextFormat.DEFAULT.withSymbols(
                Const.nullToEmpty(decimal), Const.nullToEmpty(grouping), Const.nullToEmpty(currency));
        return new DecimalFormat(Const.NVL(mask, "#,##0.###"), Regions.numberSymbols(symbols));
    }

    public Value dat2str() throws KettleValueException {
        return dat2str(null);
    }

    public Value dat2str(@Nullable String mask) throws KettleValueException {
        require(isNull() || isDate(), "dat2str", "a date");
        return become(
                ValueType.STRING,
                isNull() ? null : ScriptDates.format(mask, Locale.getDefault()).format(getDate()));
    }

    /** Kettle takes localised pattern letters as well, and has never applied them. */
    public Value dat2str(@Nullable String mask, @Nullable String patternLetters) throws KettleValueException {
        return dat2str(mask);
    }

    public Value str2dat(@Nullable String mask) throws KettleValueException {
        try {
            return become(
                    ValueType.DATE,
                    isNull()
                            ? null
                            : ScriptDates.format(mask, Locale.getDefault()).parse(getString()));
        } catch (ParseException e) {
            throw new KettleValueException("'" + getString() + "' is not a date of the form " + mask);
        }
    }

    public Value str2dat(@Nullable String mask, @Nullable String patternLetters) throws KettleValueException {
        return str2dat(mask);
    }

    public Value num2dat() throws KettleValueException {
        require(isNull() || isNumeric(), "num2dat", "a number");
        return become(ValueType.DATE, isNull() ? null : new Date(getInteger()));
    }

    public Value dat2num() throws KettleValueException {
        require(isNull() || isDate(), "dat2num", "a date");
        return become(ValueType.INTEGER, as(ValueType.INTEGER));
    }

    public Value sysdate() {
        return become(ValueType.DATE, new Date());
    }

    private Value move(String function, Consumer<Calendar> change) throws KettleValueException {
        require(isDate(), function, "a date");
        if (isNull()) {
            return this;
        }
        Calendar calendar = new GregorianCalendar();
        calendar.setTime(getDate());
        change.accept(calendar);
        return become(ValueType.DATE, calendar.getTime());
    }

    public Value add_days(long days) throws KettleValueException {
        return move("add_days", day -> day.add(Calendar.DATE, Math.toIntExact(days)));
    }

    public Value add_months(int months) throws KettleValueException {
        return move("add_months", day -> day.add(Calendar.MONTH, months));
    }

    public Value first_day() throws KettleValueException {
        return move("first_day", day -> day.set(Calendar.DATE, 1));
    }

    public Value last_day() throws KettleValueException {
        return move("last_day", day -> day.set(Calendar.DATE, day.getActualMaximum(Calendar.DATE)));
    }

    /** A number goes down to a whole one, and a date to midnight. */
    public Value trunc() throws KettleValueException {
        return trunc(isDate() ? ScriptDates.DAY_LEVEL : 0);
    }

    public Value trunc(int level) throws KettleValueException {
        return isDate() ? move("trunc", day -> ScriptDates.truncate(day, level)) : floorAt(level);
    }
}
