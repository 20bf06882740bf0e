package dev.samovar.plugins.jobs.condition;

import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.EntryRunner;
import org.junit.jupiter.api.Test;

class SimpleEvaluationTest {
    private static boolean holds(String value, Object... settings) {
        return EntryRunner.of(SimpleEvaluation.class)
                .settings(tags("valuetype", "variable", "variablename", "V") + tags(settings))
                .variable(value == null ? "OTHER" : "V", String.valueOf(value))
                .run()
                .result()
                .success();
    }

    @Test
    void testsText() {
        assertThat(holds("b", "successcondition", "inlist", "comparevalue", "a, b"))
                .isTrue();
        assertThat(holds("abc", "successcondition", "regexp", "comparevalue", "b"))
                .isFalse();
    }

    @Test
    void anUndefinedVariableEqualsNothingButIsNotSet() {
        assertThat(holds(null, "successcondition", "equal")).isTrue();
        assertThat(holds(null, "successwhenvarset", "Y")).isFalse();
        assertThat(holds("", "successwhenvarset", "Y")).isTrue();
    }

    @Test
    void comparesNumbersExactly() {
        assertThat(holds("10.0", "fieldtype", "number", "comparevalue", "10")).isTrue();
        assertThat(holds("9007199254740993", "fieldtype", "number", "comparevalue", "9007199254740992"))
                .isFalse();
        assertThat(holds(
                        "20",
                        "fieldtype",
                        "number",
                        "successnumbercondition",
                        "between",
                        "minvalue",
                        10,
                        "maxvalue",
                        20))
                .isTrue();
    }

    @Test
    void findsADateAnywhereInAList() {
        assertThat(holds(
                        "02.01.2024",
                        "fieldtype",
                        "datetime",
                        "mask",
                        "dd.MM.yyyy",
                        "successnumbercondition",
                        "inlist",
                        "comparevalue",
                        "01.01.2024,02.01.2024"))
                .isTrue();
    }

    @Test
    void namesWhatCannotBeCompared() {
        assertThatThrownBy(() -> holds(null, "fieldtype", "number", "comparevalue", 1))
                .hasMessageContaining("V is not defined");
        assertThatThrownBy(() -> holds("32.01.2024", "fieldtype", "datetime", "mask", "dd.MM.yyyy"))
                .hasMessageContaining("'32.01.2024' is not a date");
    }
}
