package dev.samovar.plugins.java;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Rejection;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepOutcome;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.compiler.EclipseCompiler;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UserClassTest {
    private static final Rows NUMBERS = Rows.of("n:Integer").add(1).add(2).add(3);

    private static String tab(String kind, String name, String source) {
        return "<definition><class_type>%s</class_type><class_name>%s</class_name><class_source><![CDATA[%s]]></class_source></definition>"
                .formatted(kind, name, source);
    }

    /** The statements run for each row {@code r}, on the line after {@code members}. The step adds the text "out". */
    private static StepRunner step(String members, String statements, String otherTabs, String settings) {
        String source = members
                + " public boolean processRow(StepMetaInterface smi, StepDataInterface sdi) throws KettleException {"
                + " Object[] r = getRow(); if (r == null) return false;\n" + statements + "\nreturn true; }";
        return StepRunner.of(UserClass.class)
                .extension(EclipseCompiler.class)
                .input(NUMBERS)
                .settings("<definitions>" + tab("TRANSFORM_CLASS", "Processor", source) + otherTabs + "</definitions>"
                        + "<fields><field><field_name>out</field_name><field_type>String</field_type></field></fields>"
                        + "<clear_result_fields>N</clear_result_fields>" + settings);
    }

    private static StepRunner step(String members, String statements) {
        return step(members, statements, "", "");
    }

    private static String put(String value) {
        return "get(Fields.Out, \"out\").setValue(r, " + value + "); putRow(data.outputRowMeta, r);";
    }

    @Test
    void readsFieldsParametersAndExtraClasses() {
        var outcome = step(
                        "/* imports may follow comments; */ import java.util.*;",
                        put("Tool.join(getParameter(\"P\"), get(Fields.In, \"n\").getString(r))"),
                        tab("NORMAL_CLASS", "Tool", "static String join(String a, String b) { return a + b; }"),
                        "<usage_parameters><usage_parameter><parameter_tag>P</parameter_tag><parameter_value>${V}-</parameter_value></usage_parameter></usage_parameters>")
                .variable("V", "v")
                .run();

        assertThat(outcome.output().values()).containsExactly(row(1, "v-1"), row(2, "v-2"), row(3, "v-3"));
    }

    @Test
    void compilesModernJava() {
        var outcome = step(
                        "record Pair(long n, String word) {}",
                        "var n = get(Fields.In, \"n\").getLong(r); java.util.function.Supplier<Pair> pair = () -> new Pair(n, switch (n.intValue()) { case 1 -> \"one\"; default -> \"more\"; });"
                                + put("pair.get().word()"))
                .run();

        assertThat(outcome.output().column("out")).containsExactly("one", "more", "more");
    }

    @Test
    void knowsTheLayoutInInitAndDisposesAtTheEnd() {
        var outcome = step("""
                        int at;
                        public boolean init(StepMetaInterface smi, StepDataInterface sdi) { at = data.outputRowMeta.indexOfValue("out"); return parent.initImpl(smi, sdi); }
                        public void dispose(StepMetaInterface smi, StepDataInterface sdi) { logBasic("wrote " + getLinesWritten()); }
                        """, "r[at] = \"x\"; putRow(data.outputRowMeta, r);").run();

        assertThat(outcome.output().values()).startsWith(row(1, "x"));
        assertThat(outcome.log()).containsExactly("wrote 3");
    }

    @Test
    void readsInfoStepsAndWritesToTargets() {
        var outcome = step(
                        "String label;",
                        "if (first) { first = false; label = get(Fields.Info, \"label\").getString(getRowFrom(findInfoRowSet(\"i\"))); }"
                                + "r[1] = label; putRowTo(data.outputRowMeta, r, findTargetRowSet(\"t\"));",
                        "",
                        "<info_steps><info_step><step_tag>i</step_tag><step_name>Labels</step_name></info_step></info_steps>"
                                + "<target_steps><target_step><step_tag>t</step_tag><step_name>Next</step_name></target_step></target_steps>")
                .input("Labels", Rows.of("label:String").add("L"))
                .run();

        assertThat(outcome.target("Next").column("out")).containsExactly("L", "L", "L");
    }

    @Test
    void rejectsRowsWithPutError() {
        var outcome = step("", "putError(getInputRowMeta(), r, 2, \"bad\", \"n\", \"E1\");")
                .withErrorHop()
                .run();

        assertThat(outcome.rejected())
                .hasSize(3)
                .first()
                .isEqualTo(new StepOutcome.Rejected(row(1), new Rejection("E1", "n", "bad", 2)));
    }

    @Test
    void stopsQuietlyUnlessErrorsAreSet() {
        assertThat(step("", put("\"x\"") + "stopAll();").run().output().column("n"))
                .containsExactly(1L);
        assertThatThrownBy(step("", "stopAll(); setErrors(1);")::run).hasMessage("The code reported 1 error by row 1");
    }

    @Test
    void usesKettlesDatabaseClass() {
        var outcome = step(
                        "import org.pentaho.di.core.database.*;",
                        "Database db = new Database(parent, getTransMeta().findDatabase(\"db\")); db.connect();"
                                + "java.sql.ResultSet rows = db.openQuery(\"SELECT 10 * CAST(? AS INT)\", getInputRowMeta(), r); Object[] found = db.getRow(rows); db.closeQuery(rows);"
                                + put("found[0] + db.getOneRow(\"SELECT 'x' AS X\").getString(\"X\", null)")
                                + "db.disconnect();")
                .extension(dev.samovar.library.database.dialects.H2Dialect.class)
                .connection(
                        "<connection><name>db</name><type>H2</type><access>Native</access><database>mem:java</database></connection>")
                .run();

        assertThat(outcome.output().column("out")).containsExactly("10x", "20x", "30x");
    }

    @Test
    void readsTheDatabasesCatalogueAndUrl() {
        var outcome = step(
                        "import org.pentaho.di.core.database.*;",
                        "Database db = new Database(parent, new DatabaseMeta(\"own\", \"H2\", \"Native\", \"\", \"mem:own\", \"\", \"sa\", \"\")); db.connect();"
                                + "Object[] found; try { found = db.getRow(db.getDatabaseMetaData().getCatalogs()); } catch (Exception e) { throw new KettleException(e); }"
                                + put("db.getReturnRowMeta().getString(found, 0) + db.getDatabaseMeta().getURL()"))
                .extension(dev.samovar.library.database.dialects.H2Dialect.class)
                .run();

        assertThat(outcome.output().column("out")).containsOnly("OWNjdbc:h2:mem:own");
    }

    @Test
    void runsAnotherFileAndWaitsForItsResult(@TempDir Path folder) throws Exception {
        Files.writeString(folder.resolve("sub.ktr"), "<transformation><info><name>sub</name></info></transformation>");

        var outcome = step(
                        "import org.pentaho.di.trans.*;",
                        "Trans sub = new Trans(new TransMeta(\"sub.ktr\")); sub.setParameterValue(\"P\", \"\" + r[0]); sub.execute(null); sub.waitUntilFinished();"
                                + put("\"\" + sub.getResult().getExitStatus()"))
                .folder(folder)
                .onCall(call -> Result.EMPTY.withExitStatus(
                        10 * Integer.parseInt(call.parameters().get("P"))))
                .run();

        assertThat(outcome.output().column("out")).containsExactly("10", "20", "30");
    }

    @Test
    void namesTheTabLineAndRowOfAFailure() {
        assertThatThrownBy(step("", "if (getLinesRead() == 2) throw new KettleException(\"closed\");")::run)
                .hasMessage(
                        "Processor, line 2, row 2: closed\n    if (getLinesRead() == 2) throw new KettleException(\"closed\");");
        assertThatThrownBy(step("", "get(Fields.In, \"m\");")::run).hasMessageContainingAll("line 2", "no field 'm'");
        assertThatThrownBy(step("", "r[0] = \"x\"; putRow(data.outputRowMeta, r);")::run)
                .hasMessageContainingAll("line 2", "'n' is of type Integer");
    }

    @Test
    void explainsWhatDoesNotCompile() {
        assertThatThrownBy(step("", "getTrans().getMetaStore();")::run)
                .hasMessageContainingAll("Processor, line 2", "getMetaStore()");
        assertThatThrownBy(step("import com.acme.Tool;", "Tool.run();")::run)
                .hasMessageContainingAll("com.acme.Tool", "lib/")
                .hasFieldOrPropertyWithValue("code", ErrorCode.MISSING_CLASS);
        assertThatThrownBy(step("", "org.pentaho.di.core.plugins.PluginRegistry.getInstance();")::run)
                .hasMessageContaining("Kettle's class org.pentaho.di.core.plugins.PluginRegistry");
    }
}
