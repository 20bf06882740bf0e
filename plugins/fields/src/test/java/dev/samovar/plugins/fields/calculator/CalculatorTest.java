package dev.samovar.plugins.fields.calculator;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CalculatorTest {
    @TempDir
    Path folder;

    private static StepRunner runner(String function, String type, Object... operands) {
        List<Field> fields = new ArrayList<>();
        for (Object operand : row(operands)) {
            ValueType operandType = Stream.of(ValueType.values())
                    .filter(candidate -> candidate.valueClass() == operand.getClass() && candidate != ValueType.NONE)
                    .findFirst()
                    .orElseThrow();
            fields.add(Field.of("abc".substring(fields.size(), fields.size() + 1), operandType));
        }
        return StepRunner.of(Calculator.class)
                .settings("""
                <calculation><field_name>r</field_name><calc_type>%s</calc_type>
                <value_type>%s</value_type><field_a>a</field_a><field_b>b</field_b><field_c>%s</field_c>
                <conversion_mask></conversion_mask></calculation>
                """.formatted(function, type, operands.length > 2 ? "c" : ""))
                .input(Rows.of(Schema.of(fields)).add(operands));
    }

    private static Object result(String function, String type, Object... operands) {
        return runner(function, type, operands).run().output().column("r").get(0);
    }

    private static Date day(String text) {
        return Date.from(
                LocalDateTime.parse(text).atZone(ZoneId.systemDefault()).toInstant());
    }

    @Test
    void worksInTheTypeOfTheFirstOperandUnlessThatRoundsAnother() {
        assertThat(result("DIVIDE", "Number", 7, 2)).isEqualTo(3.0);
        assertThat(result("MULTIPLY", "Number", 7, 2.5)).isEqualTo(17.5);
        assertThat(runner("MULTIPLY", "Number", 7, 2.5)
                        .variable("SAMOVAR_LENIENT", "Y")
                        .run()
                        .output()
                        .column("r"))
                .containsExactly(21.0);
        assertThat(result("PERCENT_2", "BigNumber", new BigDecimal("80"), 25)).isEqualTo(new BigDecimal("60"));
        assertThat(result("REMAINDER", "BigNumber", new BigDecimal("7.5"), 2)).isEqualTo(new BigDecimal("1.5"));
        assertThat(result("ADD3", "String", "a", 1, true)).isEqualTo("a1Y");
    }

    @Test
    void failsOnOverflowAndDivisionByZero() {
        assertThatThrownBy(runner("ADD", "Integer", Long.MAX_VALUE, 1)::run)
                .hasMessageContainingAll("'r'", "overflows");
        assertThatThrownBy(runner("DIVIDE", "Integer", 1, 0)::run).hasMessageContaining("by zero");
    }

    @Test
    void joinsTextsThatAreHeldAsBytes() {
        Rows input = Rows.of("a:String", "b:Integer");
        input.addAll(Batch.of(
                input.schema(), 2, Column.repeat(ValueType.STRING, "é", 2), Column.of(ValueType.INTEGER, 1L, null)));
        assertThat(runner("ADD", "String", "", 0).input(input).run().output().column("r"))
                .containsExactly("é1", null);
    }

    @Test
    void usesAndRemovesEarlierResults() {
        var rows = StepRunner.of(Calculator.class)
                .settings("""
                <calculation><field_name>two</field_name><calc_type>CONSTANT</calc_type>
                <field_a>2</field_a><value_type>Integer</value_type><remove>Y</remove></calculation>
                <calculation><field_name>r</field_name><calc_type>MULTIPLY</calc_type><field_a>n</field_a>
                <field_b>two</field_b></calculation>
                """)
                .input(Rows.of("n:Number").add(1.5).add((Object) null))
                .run()
                .output();
        assertThat(rows.values()).containsExactly(row(1.5, 3.0), row(null, null));
    }

    @Test
    void worksOnDates() {
        assertThat(result("ADD_MONTHS", "", day("2024-01-31T10:00"), 1)).isEqualTo(day("2024-02-29T10:00"));
        assertThat(result("YEAR_OF_DATE_ISO8601", "", day("2021-01-03T10:00"))).isEqualTo(2020L);
        assertThat(result("DATE_WORKING_DIFF", "", day("2024-01-01T10:00"), day("2024-01-14T10:00")))
                .isEqualTo(-10L);
        assertThat(result("ADD_TIME_TO_DATE", "", day("2024-01-10T00:00"), "01.30", "HH.mm"))
                .isEqualTo(day("2024-01-10T01:30"));
    }

    @Test
    void worksOnTexts() {
        assertThat(result("INIT_CAP", "", "o'neil éMILE")).isEqualTo("O'Neil Émile");
        assertThat(result("ESCAPE_HTML", "", "<é😀>")).isEqualTo("&lt;&eacute;&#128512;&gt;");
        assertThat(result("USE_CDATA", "", "a]]>b")).isEqualTo("<![CDATA[a]]]]><![CDATA[>b]]>");
        assertThat(result("HEX_TO_BYTE_DECODE", "", "94142")).isEqualTo("\tAB");
        assertThat((Double) result("JARO_WINKLER", "", "MARTHA", "MARHTA")).isBetween(0.9611, 0.9612);
        assertThat(result("CHECK_XML_WELL_FORMED", "", "<a><b></a>")).isEqualTo(false);
    }

    @Test
    void readsFiles() throws IOException {
        String file =
                Files.writeString(folder.resolve("check.txt"), "123456789").toString();
        assertThat(result("CRC32", "", file)).isEqualTo(0xCBF43926L);
        assertThat(result("MD5", "", file + ".missing")).isNull();
    }
}
