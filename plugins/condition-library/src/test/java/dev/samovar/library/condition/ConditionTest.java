package dev.samovar.library.condition;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.data.Batch;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.XmlReader;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConditionTest {
    private final Batch rows = Rows.of("id:Integer", "text:String")
            .add(1, "10")
            .add(2, "a;b")
            .add(3, null)
            .add(4, "2")
            .toBatches(9)
            .get(0);

    private static String line(String operator, String field, String function, String type, String value) {
        return """
                <condition><operator>%s</operator><leftvalue>%s</leftvalue><function>%s</function><value>
                <type>%s</type><text>%s</text></value></condition>
                """.formatted(operator, field, function.replace("<", "&lt;"), type, value);
    }

    private List<Object> passing(String... lines) {
        Condition condition = Condition.parse(
                XmlReader.parse("<condition><conditions>" + String.join("", lines) + "</conditions></condition>"));
        return condition.bind(rows.schema(), Conversions.of(new Variables())).filter(rows).rows().stream()
                .map(kept -> kept.get("id"))
                .toList();
    }

    @Test
    void comparesInTheTypeOfTheLeftSideWithNullLowest() {
        assertThat(passing(line("", "text", "<", "Integer", "2"))).containsExactly(1L, 3L);
        assertThat(passing(line("", "id", ">", "Number", "2.6"))).containsExactly(3L, 4L);
    }

    @Test
    void matchesTexts() {
        assertThat(passing(line("", "text", "IN LIST", "String", "a\\;b;2"))).containsExactly(2L, 4L);
        assertThat(passing(line("", "text", "LIKE", "String", "?0%"))).containsExactly(1L);
        assertThat(passing(line("", "id", "REGEXP", "String", "[23]"))).containsExactly(2L, 3L);
    }

    @Test
    void testsBytesAsItTestsStrings() {
        Random random = new Random(1);
        ColumnBuilder strings = new ColumnBuilder(ValueType.STRING, 1);
        ColumnBuilder bytes = new ColumnBuilder(ValueType.STRING, 1);
        for (int i = 0; i < 500; i++) {
            String text = i % 50 == 0
                    ? null
                    : random.ints(random.nextInt(6), 0, 3)
                            .mapToObj(at -> "aéb".substring(at, at + 1))
                            .collect(Collectors.joining());
            strings.appendString(text);
            bytes.appendAsUtf8(text);
        }
        Schema schema = Schema.of(Field.of("text", ValueType.STRING));
        Batch plain = Batch.of(schema, 500, strings.build());
        Batch encoded = Batch.of(schema, 500, bytes.build());
        for (String function : List.of("CONTAINS", "STARTS WITH", "ENDS WITH", "=", "<")) {
            RowTest test = Condition.parse(XmlReader.parse(line("", "text", function, "String", "éb")))
                    .bind(schema, Conversions.of(new Variables()));
            assertThat(test.evaluate(encoded))
                    .as(function)
                    .contains(true, false)
                    .isEqualTo(test.evaluate(plain));
        }
    }

    @Test
    void joinsFromLeftToRight() {
        assertThat(passing(
                        line("", "id", "=", "Integer", "1"),
                        line("OR", "id", ">", "Integer", "2"),
                        line("AND NOT", "id", "=", "Integer", "1"),
                        line("XOR", "text", "IS NOT NULL", "", "")))
                .containsExactly(1L, 2L, 3L);
    }

    @Test
    void testsOnlyTheRowsThatAreUndecided() {
        String converting = """
                <condition><operator>AND</operator><leftvalue>id</leftvalue><function>&lt;</function>
                <rightvalue>text</rightvalue></condition>
                """;
        assertThat(passing(line("", "text", "REGEXP", "String", "\\d+"), converting))
                .containsExactly(1L);
        assertThatThrownBy(() -> passing(converting)).hasMessageContaining("'a;b'");
    }
}
