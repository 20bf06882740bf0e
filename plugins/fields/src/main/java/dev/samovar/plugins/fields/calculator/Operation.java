package dev.samovar.plugins.fields.calculator;

import static dev.samovar.api.data.ValueType.BINARY;
import static dev.samovar.api.data.ValueType.BOOLEAN;
import static dev.samovar.api.data.ValueType.DATE;
import static dev.samovar.api.data.ValueType.INTEGER;
import static dev.samovar.api.data.ValueType.NUMBER;
import static dev.samovar.api.data.ValueType.STRING;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Codes;

/** Calculator's functions, by the names in Kettle's files. */
public enum Operation {
    @Codes({"-", ""})
    NOTHING(Family.VALUE, ValueType.NONE),
    CONSTANT(Family.VALUE, STRING),
    COPY_FIELD(Family.VALUE, ValueType.NONE),
    NVL(Family.VALUE, ValueType.NONE),
    @Codes({"ADD", "A + B"})
    ADD(Family.ARITHMETIC, NUMBER),
    @Codes({"SUBTRACT", "A - B"})
    SUBTRACT(Family.ARITHMETIC, NUMBER),
    @Codes({"MULTIPLY", "A * B"})
    MULTIPLY(Family.ARITHMETIC, NUMBER),
    @Codes({"DIVIDE", "A / B"})
    DIVIDE(Family.ARITHMETIC, NUMBER),
    @Codes({"SQUARE", "A * A"})
    SQUARE(Family.ARITHMETIC, NUMBER),
    SQUARE_ROOT(Family.ARITHMETIC, NUMBER),
    @Codes({"PERCENT_1", "100 * A / B"})
    PERCENT_1(Family.ARITHMETIC, NUMBER),
    @Codes({"PERCENT_2", "A - ( A * B / 100 )"})
    PERCENT_2(Family.ARITHMETIC, NUMBER),
    @Codes({"PERCENT_3", "A + ( A * B / 100 )"})
    PERCENT_3(Family.ARITHMETIC, NUMBER),
    @Codes({"COMBINATION_1", "A + B * C"})
    COMBINATION_1(Family.ARITHMETIC, NUMBER),
    COMBINATION_2(Family.ARITHMETIC, NUMBER),
    ADD3(Family.ARITHMETIC, NUMBER),
    REMAINDER(Family.ARITHMETIC, NUMBER),
    ABS(Family.ARITHMETIC, INTEGER),
    ROUND_1(Family.ARITHMETIC, INTEGER),
    ROUND_2(Family.ARITHMETIC, NUMBER),
    ROUND_STD_1(Family.ARITHMETIC, INTEGER),
    ROUND_STD_2(Family.ARITHMETIC, NUMBER),
    ROUND_CUSTOM_1(Family.ARITHMETIC, NUMBER),
    ROUND_CUSTOM_2(Family.ARITHMETIC, NUMBER),
    CEIL(Family.ARITHMETIC, INTEGER),
    FLOOR(Family.ARITHMETIC, INTEGER),
    YEAR_OF_DATE(Family.DATE, INTEGER),
    QUARTER_OF_DATE(Family.DATE, INTEGER),
    MONTH_OF_DATE(Family.DATE, INTEGER),
    DAY_OF_YEAR(Family.DATE, INTEGER),
    DAY_OF_MONTH(Family.DATE, INTEGER),
    DAY_OF_WEEK(Family.DATE, INTEGER),
    WEEK_OF_YEAR(Family.DATE, INTEGER),
    WEEK_OF_YEAR_ISO8601(Family.DATE, INTEGER),
    YEAR_OF_DATE_ISO8601(Family.DATE, INTEGER),
    HOUR_OF_DAY(Family.DATE, INTEGER),
    MINUTE_OF_HOUR(Family.DATE, INTEGER),
    SECOND_OF_MINUTE(Family.DATE, INTEGER),
    REMOVE_TIME_FROM_DATE(Family.DATE, DATE),
    ADD_MONTHS(Family.DATE, DATE),
    ADD_DAYS(Family.DATE, DATE),
    ADD_HOURS(Family.DATE, DATE),
    ADD_MINUTES(Family.DATE, DATE),
    ADD_SECONDS(Family.DATE, DATE),
    ADD_TIME_TO_DATE(Family.DATE, DATE),
    DATE_DIFF(Family.DATE, INTEGER),
    DATE_DIFF_HR(Family.DATE, INTEGER),
    DATE_DIFF_MN(Family.DATE, INTEGER),
    DATE_DIFF_SEC(Family.DATE, INTEGER),
    DATE_DIFF_MSEC(Family.DATE, INTEGER),
    DATE_WORKING_DIFF(Family.DATE, INTEGER),
    UPPER_CASE(Family.TEXT, STRING),
    LOWER_CASE(Family.TEXT, STRING),
    INIT_CAP(Family.TEXT, STRING),
    MASK_XML(Family.TEXT, STRING),
    UNESCAPE_XML(Family.TEXT, STRING),
    ESCAPE_HTML(Family.TEXT, STRING),
    UNESCAPE_HTML(Family.TEXT, STRING),
    ESCAPE_SQL(Family.TEXT, STRING),
    USE_CDATA(Family.TEXT, STRING),
    REMOVE_CR(Family.TEXT, STRING),
    REMOVE_LF(Family.TEXT, STRING),
    REMOVE_CRLF(Family.TEXT, STRING),
    REMOVE_TAB(Family.TEXT, STRING),
    GET_ONLY_DIGITS(Family.TEXT, STRING),
    REMOVE_DIGITS(Family.TEXT, STRING),
    SUBSTITUTE_VARIABLE(Family.TEXT, STRING),
    BYTE_TO_HEX_ENCODE(Family.TEXT, STRING),
    HEX_TO_BYTE_DECODE(Family.TEXT, STRING),
    CHAR_TO_HEX_ENCODE(Family.TEXT, STRING),
    HEX_TO_CHAR_DECODE(Family.TEXT, STRING),
    STRING_LEN(Family.TEXT, INTEGER),
    METAPHONE(Family.TEXT, STRING),
    DOUBLE_METAPHONE(Family.TEXT, STRING),
    SOUNDEX(Family.TEXT, STRING),
    REFINED_SOUNDEX(Family.TEXT, STRING),
    LEVENSHTEIN_DISTANCE(Family.TEXT, INTEGER),
    DAMERAU_LEVENSHTEIN(Family.TEXT, INTEGER),
    NEEDLEMAN_WUNSH(Family.TEXT, INTEGER),
    JARO(Family.TEXT, NUMBER),
    JARO_WINKLER(Family.TEXT, NUMBER),
    CRC32(Family.FILE, INTEGER),
    ADLER32(Family.FILE, INTEGER),
    MD5(Family.FILE, STRING),
    SHA1(Family.FILE, STRING),
    LOAD_FILE_CONTENT_BINARY(Family.FILE, BINARY),
    GET_FILE_ENCODING(Family.FILE, STRING),
    CHECK_XML_FILE_WELL_FORMED(Family.FILE, BOOLEAN),
    CHECK_XML_WELL_FORMED(Family.FILE, BOOLEAN);

    enum Family {
        VALUE,
        ARITHMETIC,
        DATE,
        TEXT,
        FILE
    }

    private final Family family;
    private final ValueType usualType;

    Operation(Family family, ValueType usualType) {
        this.family = family;
        this.usualType = usualType;
    }

    Family family() {
        return family;
    }

    /** The type of the result where the user has chosen none. */
    ValueType usualType() {
        return usualType;
    }
}
