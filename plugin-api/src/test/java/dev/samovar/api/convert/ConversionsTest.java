package dev.samovar.api.convert;

import static dev.samovar.api.data.ValueType.BIG_NUMBER;
import static dev.samovar.api.data.ValueType.BOOLEAN;
import static dev.samovar.api.data.ValueType.DATE;
import static dev.samovar.api.data.ValueType.INTEGER;
import static dev.samovar.api.data.ValueType.INTERNET_ADDRESS;
import static dev.samovar.api.data.ValueType.NUMBER;
import static dev.samovar.api.data.ValueType.STRING;
import static dev.samovar.api.data.ValueType.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Collation;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.TextFormat;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConversionsTest {
    private final Conversions conversions = Conversions.of(new Variables());

    private static Conversions with(String name, String value) {
        return Conversions.of(new Variables(Map.of(name, value)));
    }

    private static Field field(ValueType type, String mask) {
        return Field.of("f", type)
                .withFormat(TextFormat.DEFAULT
                        .withMask(mask)
                        .withSymbols(".", ",", "")
                        .withRegion("", "UTC"));
    }

    @Test
    void padsANumberToItsLengthOnlyIfItsMaskWasCleared() {
        assertThat(conversions.text(field(INTEGER, "").withSize(5, 0), 42L)).isEqualTo(" 00042");
        assertThat(conversions.text(field(NUMBER, "").withSize(6, 2), -3.14159)).isEqualTo("-0003.14");
        assertThat(conversions.text(Field.of("f", INTEGER).withSize(5, 0), 42L)).isEqualTo("42");
        assertThat(with("KETTLE_DEFAULT_INTEGER_FORMAT", "000").text(Field.of("f", INTEGER), 7L))
                .isEqualTo("007");
    }

    @Test
    void aFileReaderRefusesWhatACastWouldChange() {
        Field lenientDate = field(DATE, "yyyy-MM-dd")
                .withFormat(field(DATE, "yyyy-MM-dd").format().withLeniency(true, false));
        record Case(Field field, String text, Object cast, String reason) {}
        for (Case sample : List.of(
                new Case(field(INTEGER, "#"), "12.9", 12L, "fraction"),
                new Case(field(INTEGER, "#"), "99999999999999999999", Long.MAX_VALUE, "too large"),
                new Case(field(NUMBER, ""), "1,5", 15.0, "grouping symbol"),
                new Case(
                        lenientDate, "2025-05-55", Date.from(Instant.parse("2025-06-24T00:00:00Z")), "no such date"))) {
            assertThat(conversions.parser(sample.field).parse(sample.text)).isEqualTo(sample.cast);
            assertThat(with("SAMOVAR_LENIENT", "Y").fileParser(sample.field).parse(sample.text))
                    .isEqualTo(sample.cast);
            assertThatThrownBy(() -> conversions.fileParser(sample.field).parse(sample.text))
                    .hasMessageContainingAll("'f'", sample.text, sample.reason);
        }
        assertThat(conversions.fileParser(field(INTEGER, "#")).parse("12.00")).isEqualTo(12L);
        assertThat(conversions.fileParser(field(NUMBER, "")).parse("12,34,567.5"))
                .isEqualTo(1234567.5);
    }

    @Test
    void readsBytesAsItReadsStrings() {
        Random random = new Random(4);
        List<String> pieces = List.of("1", "0", "-", ".", " ", "\t", "n/a", "N/A", "é", "2024-02-29", "Y");
        for (int i = 0; i < 5000; i++) {
            ValueType type =
                    List.of(STRING, INTEGER, NUMBER, BIG_NUMBER, DATE, BOOLEAN).get(i % 6);
            Field field = field(type, type == DATE ? "yyyy-MM-dd" : "#");
            ValueParser parser =
                    conversions.fileParser(field.withFormat(field.format().withTrim(anyTrim(random))));
            if (random.nextBoolean()) {
                parser = parser.withNullRules(
                        List.of("", "n/a", "-1", "É").get(random.nextInt(4)),
                        random.nextBoolean() ? "" : "7",
                        anyTrim(random));
            }
            String text = random.ints(random.nextInt(4), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining());
            ValueParser chosen = parser;
            assertThat(outcome(() -> {
                        ColumnBuilder column = new ColumnBuilder(type, 1);
                        chosen.parse(text.getBytes(UTF_8), 0, text.getBytes(UTF_8).length, column);
                        return column.build().get(0);
                    }))
                    .isEqualTo(outcome(() -> chosen.parse(text)));
        }
    }

    private static Trim anyTrim(Random random) {
        return List.of(Trim.values()).get(random.nextInt(4));
    }

    private static Object outcome(Supplier<Object> work) {
        try {
            return work.get();
        } catch (SamovarException e) {
            return e.getMessage();
        }
    }

    @Test
    void appliesNullIfAndDefault() {
        ValueParser integers = conversions.parser(field(INTEGER, "#"));
        assertThat(integers.withNullRules("n/a", "").parse("N/A  ")).isNull();
        assertThat(integers.withNullRules("n/a", "5").parse("n/a")).isEqualTo(5L);
        assertThat(integers.withNullRules("", "5").parse((String) null)).isEqualTo(5L);
        assertThat(conversions.parser(field(STRING, "")).withNullRules("", "").parse("  "))
                .isEqualTo("");
        assertThat(with("KETTLE_DO_NOT_NORMALIZE_SPACES_ONLY_STRING_TO_EMPTY", "Y")
                        .parser(field(STRING, ""))
                        .withNullRules("", "")
                        .parse("  "))
                .isEqualTo("  ");
    }

    @Test
    void keepsTheNanosecondsOfATimestamp() {
        Timestamp value = Timestamp.from(Instant.parse("1969-12-31T23:59:58.001234567Z"));
        assertThat(conversions.text(field(TIMESTAMP, "HH:mm:ss.SSSSSS"), value)).isEqualTo("23:59:58.001234");
        for (String mask : List.of(
                "", "yyyyMMddHHmmssSSSSSSSSS", "dd.MM.yyyy'T'HH:mm:ss,SSSSSSSSSXXX", "yyyy-MM-dd HH:mm:ss.SSSSSSSSS")) {
            Field field = field(TIMESTAMP, mask);
            assertThat(conversions.parser(field).parse(conversions.text(field, value)))
                    .as(mask)
                    .isEqualTo(value);
        }
    }

    @Test
    void convertsAColumnAndRejectsWhatDoesNotFit() {
        Rejects rejects = new Rejects();
        Column result = conversions
                .converter(field(STRING, "#"), INTEGER)
                .convert(Column.of(STRING, "1", "x", null), rejects, "CODE");

        assertThat(Arrays.asList(result.get(0), result.get(1), result.get(2))).containsExactly(1L, null, null);
        assertThat(rejects.byRow()).containsOnlyKeys(1);
        assertThat(conversions.converter(field(NUMBER, ""), INTEGER).convertValue(-2.5))
                .isEqualTo(-2L);
        assertThat(conversions.converter(field(INTEGER, ""), INTERNET_ADDRESS).convertValue(0x7F000001L))
                .hasToString("/127.0.0.1");
        assertThatThrownBy(() ->
                        conversions.converter(field(BIG_NUMBER, ""), INTEGER).convertValue(new BigDecimal("1e19")))
                .hasMessageContaining("cannot hold");
        assertThatThrownBy(() -> conversions.converter(field(DATE, ""), BOOLEAN).convertValue(Date.from(Instant.EPOCH)))
                .hasMessageContaining("does not convert to Boolean");
    }

    @Test
    void comparesByKettlesRules() {
        Field text = field(STRING, "");
        assertThat(conversions.comparator(text, text).compare("", null)).isZero();
        assertThat(with("KETTLE_EMPTY_STRING_DIFFERS_FROM_NULL", "Y")
                        .comparator(text, text)
                        .compare("", null))
                .isPositive();
        assertThat(conversions
                        .comparator(text.withOrdering(Collation.IGNORE_CASE, false), text)
                        .compare("a", "A"))
                .isZero();
        assertThat(conversions
                        .ordering(text.withOrdering(Collation.EXACT, true), text)
                        .compare(null, "a"))
                .isPositive();
        assertThat(conversions.comparator(field(INTEGER, ""), field(NUMBER, "")).compare(2L, 2.4))
                .isNegative();
        assertThat(conversions.comparator(text, field(INTEGER, "#")).compare("10", 9L))
                .isNegative();
    }

    @Test
    void namesMonthsAsKettlesJavaDid() {
        Field german = field(DATE, "")
                .withFormat(TextFormat.DEFAULT.withMask("EEE d MMM").withRegion("de_DE", "UTC"));
        assertThat(conversions.text(german, Date.from(Instant.parse("2024-03-01T00:00:00Z"))))
                .isEqualTo("Fr 1 Mär");
    }
}
