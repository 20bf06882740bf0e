package dev.samovar.plugins.javascript;

import static dev.samovar.api.testkit.Rows.row;
import static dev.samovar.plugins.javascript.Scripts.numbers;
import static dev.samovar.plugins.javascript.Scripts.step;
import static dev.samovar.plugins.javascript.Scripts.tab;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.testkit.Rows;
import java.math.BigDecimal;
import java.util.Date;
import org.junit.jupiter.api.Test;

class JavaScriptStepTest {
    @Test
    void addsAndReplacesFields() {
        var outcome = step(
                        "var twice = n * 2; name = name == null ? '?' : name + n;",
                        "twice:Number",
                        "name:String:replace")
                .input(Rows.of("n:Integer", "name:String").add(1, "a").add(2, null))
                .run();

        assertThat(outcome.output().values()).containsExactly(row(1, "a1", 2.0), row(2, "?", 4.0));
    }

    @Test
    void keepsStateFromTheStartScriptToTheEndScript() {
        String tabs = tab(0, "Main", "const step = twice(n); total += step;")
                + tab(1, "Start", "var total = n * 100; LoadScriptFromTab('Helpers');")
                + tab(2, "End", "writeToLog('b', 'total ' + total);")
                + tab(-1, "Helpers", "function twice(x) { return 2 * x; }")
                + tab(-1, "Notes", "not JavaScript at all");

        var outcome = step(false, tabs, "total:Integer")
                .input(numbers(3))
                .batchSize(2)
                .run();

        assertThat(outcome.output().column("total")).containsExactly(102L, 106L, 112L);
        assertThat(outcome.log()).containsExactly("total 112");
    }

    @Test
    void heedsAStatusThatIsFirstSetOnALaterRow() {
        var outcome =
                step("if (n > 1) trans_Status = n == 2 ? SKIP_TRANSFORMATION : n == 3 ? CONTINUE_TRANSFORMATION : ABORT_TRANSFORMATION;")
                        .input(numbers(6))
                        .run();

        assertThat(outcome.output().column("n")).containsExactly(1L, 3L);
    }

    @Test
    void keepsWrittenRowsInOrderWithTheOthers() {
        var outcome = step(
                        "var tag = 'own'; if (n == 2) { var r = createRowCopy(2); r[0] = 20; r[1] = 'ex' + 'tra'; putRow(r); }",
                        "tag:String")
                .input(numbers(3))
                .run();

        assertThat(outcome.output().values())
                .containsExactly(row(1, "own"), row(20, "extra"), row(2, "own"), row(3, "own"));
    }

    @Test
    void givesTheSameRowsByColumnsAndRowByRow() {
        String script =
                "trans_Status = n % 3 == 0 ? SKIP_TRANSFORMATION : CONTINUE_TRANSFORMATION; var text = 'n' + n; n = -n;";

        var byColumns = step(script, "text:String", "n:Integer:replace")
                .input(numbers(100))
                .batchSize(7)
                .run();
        var byRows = step(script + "row.length;", "text:String", "n:Integer:replace")
                .input(numbers(100))
                .run();

        assertThat(byColumns.output().values())
                .hasSize(67)
                .isEqualTo(byRows.output().values());
    }

    @Test
    void passesOnChangesToTheRowArray() {
        assertThat(step("row[0] = n + 10;").input(numbers(2)).run().output().column("n"))
                .containsExactly(11L, 12L);
    }

    @Test
    void keepsTheDigitsOfNumbersThatItOnlyCopies() {
        BigDecimal exact = new BigDecimal("12345678901234567890.12");

        var outcome = step(
                        "var a = id, b = sum, c = new java.lang.StringBuilder().append(id).append(' ').append(n), d = '' + new java.math.BigDecimal('1.50');",
                        "a:Integer",
                        "b:BigNumber",
                        "c:String",
                        "d:String")
                .input(Rows.of("id:Integer", "sum:BigNumber", "n:Integer").add(Long.MAX_VALUE - 1, exact, 7))
                .run();

        assertThat(outcome.output().values().get(0))
                .endsWith(Long.MAX_VALUE - 1, exact, (Long.MAX_VALUE - 1) + " 7", "1.50");
    }

    @Test
    void comparesFieldsByValue() {
        var outcome = step("var r = [a == b, !flag, friday > monday, n === 7].join();", "r:String")
                .input(Rows.of("a:String", "b:String", "flag:Boolean", "monday:Date", "friday:Date", "n:Integer")
                        .add("x", "x", false, new Date(4 * 86_400_000L), new Date(8 * 86_400_000L), 7))
                .run();

        assertThat(outcome.output().column("r")).containsExactly("true,true,true,true");
    }

    @Test
    void readsOldAndModernJavaScriptAndE4x() {
        assertThat(step("var yield = <a><b q='2'/></a>.b.@q;", "yield:Integer")
                        .input(numbers(1))
                        .run()
                        .output()
                        .column("yield"))
                .containsExactly(2L);
        assertThat(step("let r = [n].map(x => `#${x}`)[0];", "r:String")
                        .input(numbers(2))
                        .run()
                        .output()
                        .column("r"))
                .containsExactly("#1", "#2");
    }

    @Test
    void showsFieldsAsValueObjectsInCompatibilityMode() {
        String script =
                "var r = name.Clone().trim().upper().lpad(4, '.').getString(); n.plus(1); row.getValue(1).setValue('x');";

        var outcome = step(true, tab(0, "Main", script), "r:String")
                .input(Rows.of("n:Integer", "name:String").add(1, " ab ").add(2, null))
                .run();

        assertThat(outcome.output().values()).containsExactly(row(2, "x", "..AB"), row(3, "x", null));
    }

    @Test
    void namesTheTabLineAndRowOfAFailure() {
        String tabs =
                tab(0, "Main", "half(n);") + tab(1, "Start", "function half(x) {\n  if (x == 2) nothing.here();\n}");

        assertThatThrownBy(step(false, tabs).input(numbers(3))::run)
                .hasMessage(
                        "Start, line 2, row 2: ReferenceError: \"nothing\" is not defined.\n    if (x == 2) nothing.here();");
        assertThatThrownBy(step("\nvar a = ;").input(numbers(1))::run)
                .hasMessage("Main, line 2: syntax error\n    var a = ;");
        assertThatThrownBy(step("function f() { f(); } f();").input(numbers(1))::run)
                .hasMessageContaining("too deeply");
        assertThatThrownBy(step("_step_.getRepository();").input(numbers(1))::run)
                .hasMessageContaining("getRepository");
    }

    @Test
    void refusesAValueOrAVariableThatDoesNotFitItsField() {
        assertThatThrownBy(step("var r = 'ten';", "r:Integer").input(numbers(1))::run)
                .hasMessageContainingAll("row 1", "'r'", "'ten'");
        assertThatThrownBy(step("var r = 1 / 0;", "r:Integer").input(numbers(1))::run)
                .hasMessageContaining("Infinity");
        assertThatThrownBy(step("var total = 1;", "totl:Integer").input(numbers(1))::run)
                .hasMessageContaining("'totl'");
    }

    @Test
    void sendsBadRowsDownTheErrorHopButFailsForAMissingClass() {
        var outcome =
                step("if (n == 2) throw 'no';").input(numbers(3)).withErrorHop().run();

        assertThat(outcome.output().column("n")).containsExactly(1L, 3L);
        assertThat(outcome.rejected())
                .singleElement()
                .extracting(rejected -> rejected.reason().code())
                .isEqualTo("SCR-001");
        assertThatThrownBy(step("com.acme.Tool.run();").input(numbers(1)).withErrorHop()::run)
                .hasMessageContainingAll("com.acme.Tool", "lib/")
                .hasFieldOrPropertyWithValue("code", ErrorCode.MISSING_CLASS);
    }

    @Test
    void queriesADatabase() {
        var outcome = step("var r = fireToDB('db', 'SELECT X * ' + n + ' FROM SYSTEM_RANGE(1, 3)')[2][0];", "r:Integer")
                .extension(dev.samovar.library.database.dialects.H2Dialect.class)
                .connection(
                        "<connection><name>db</name><type>H2</type><access>Native</access><database>mem:scripts</database></connection>")
                .input(numbers(2))
                .run();

        assertThat(outcome.output().column("r")).containsExactly(3L, 6L);
    }
}
