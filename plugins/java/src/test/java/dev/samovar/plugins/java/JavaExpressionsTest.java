package dev.samovar.plugins.java;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.compiler.EclipseCompiler;
import org.junit.jupiter.api.Test;

class JavaExpressionsTest {
    private static String line(String name, String expression, String type, String replaces) {
        return "<formula><field_name>%s</field_name><formula_string><![CDATA[%s]]></formula_string><value_type>%s</value_type><replace_field>%s</replace_field></formula>"
                .formatted(name, expression, type, replaces);
    }

    private static StepRunner step(String lines) {
        return StepRunner.of(JavaExpressions.class)
                .extension(EclipseCompiler.class)
                .settings(lines)
                .input(Rows.of("row:String", "class:Integer").add("ab", 1).add(null, 2));
    }

    @Test
    void computesLinesInOrder() {
        var outcome = step(line("size", "row == null ? 0 : row.length() // an int", "Integer", "")
                        + line(
                                "x",
                                "java.util.Optional.ofNullable(row).map(s -> s + size).orElse(\"?\")",
                                "String",
                                "row"))
                .run();

        assertThat(outcome.output().values()).containsExactly(row("ab2", 1, 2), row("?", 2, 0));
    }

    @Test
    void rejectsARowThatThrows() {
        var outcome =
                step(line("size", "row.length()", "Integer", "")).withErrorHop().run();

        assertThat(outcome.output().values()).containsExactly(row("ab", 1, 2));
        assertThat(outcome.rejected().get(0).reason().message())
                .contains("The expression for 'size'", "NullPointerException", "row.length()");
    }

    @Test
    void refusesAResultThatWouldLoseItsFraction() {
        assertThatThrownBy(step(line("half", "0.5", "Integer", ""))::run)
                .hasMessageContaining("cannot hold the Double '0.5'");
    }

    @Test
    void namesAnUnknownField() {
        assertThatThrownBy(step(line("x", "absent + 1", "Integer", ""))::run)
                .hasMessageContaining("absent cannot be resolved");
    }
}
