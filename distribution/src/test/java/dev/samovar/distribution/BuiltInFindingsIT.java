package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the built-in steps and entries tell {@code samovar check}. */
class BuiltInFindingsIT {
    private static final Element CONNECTION =
            XmlReader.parse("<connection><name>db</name><type>H2</type><database>mem:unused</database></connection>");

    @TempDir
    Path folder;

    private static Element query(String sql) {
        return Ktr.step("Query", "TableInput", "<connection>db</connection><sql>" + sql + "</sql>");
    }

    /** The code of each finding, after the name of its file. */
    private List<String> check() throws Exception {
        return new Product(folder)
                .samovar("check", ".")
                .output()
                .lines()
                .filter(line -> line.endsWith("]"))
                .map(line -> line.substring(0, line.indexOf(':')) + " "
                        + line.substring(line.lastIndexOf('[') + 1, line.length() - 1))
                .toList();
    }

    @Test
    void findsPlaceholdersFieldsAndSchemes() throws Exception {
        Ktr.chain(folder.resolve("a-table.ktr"), CONNECTION, query("SELECT * FROM /* any */ ?"));
        Ktr.chain(
                folder.resolve("b-value.ktr"),
                CONNECTION,
                query("SELECT EXTRACT(YEAR FROM ?), 'FROM ?' WHERE 1 IS DISTINCT FROM ?"));
        Ktr.chain(
                folder.resolve("c-field.ktr"),
                Ktr.rows(1),
                Ktr.step(
                        "Write",
                        "TextFileOutput",
                        "<file><name>s3://bucket/out</name></file><fields><field><name>gone</name></field></fields>"));
        Ktr.chain(folder.resolve("d-script.ktr"), Ktr.rows(1), Ktr.script("(", ""));
        Ktr.chain(folder.resolve("e-join.ktr"), Ktr.rows(1), Ktr.step("Unique", "UniqueRowsByHashSet", ""));
        assertThat(check())
                .containsExactlyInAnyOrder(
                        "a-table.ktr INVALID_SETTING",
                        "b-value.ktr LIKELY_MISTAKE",
                        "c-field.ktr MISSING_PLUGIN",
                        "c-field.ktr MISSING_FIELD",
                        "d-script.ktr SCRIPT",
                        "e-join.ktr DIFFERS_FROM_KETTLE");
    }

    @Test
    void knowsTheVariablesThatAJobSupplies() throws Exception {
        Files.writeString(folder.resolve("job.properties"), "CALLED=called\n");
        Files.writeString(folder.resolve("main.kjb"), """
            <job><entries>
            <entry><name>a</name><type>SPECIAL</type><start>Y</start></entry>
            <entry><name>b</name><type>SET_VARIABLES</type><filename>job.properties</filename></entry>
            <entry><name>c</name><type>EVAL</type><script>parent_job.setVariable("BY_SCRIPT", "1"); true</script></entry>
            <entry><name>d</name><type>TRANS</type><filename>${CALLED}.ktr</filename>
            <parameters><parameter><name>PASSED</name><value>1</value></parameter></parameters></entry>
            </entries><hops><hop><from>a</from><to>b</to></hop><hop><from>b</from><to>c</to></hop><hop><from>c</from><to>d</to></hop></hops></job>""");
        Ktr.chain(folder.resolve("called.ktr"), Ktr.rows(1), Ktr.write("${BY_SCRIPT}${PASSED}"));
        Ktr.chain(folder.resolve("lonely.ktr"), Ktr.rows(1), Ktr.write("${BY_SCRIPT}"));
        assertThat(check()).containsExactly("lonely.ktr UNDEFINED_VARIABLE", "main.kjb UNDECLARED_PARAMETER");
    }

    @Test
    void aPreviewRunsAQueryAndAsksBeforeAnyOtherSql() throws Exception {
        Product product = new Product(folder);
        Ktr.chain(folder.resolve("reads.ktr"), CONNECTION, query("-- delete nothing\nSELECT 'insert' AS word;"));
        assertThat(product.samovar("preview", "reads.ktr", "--step", "Query").output())
                .contains("insert", "(1 row)");
        Ktr.chain(folder.resolve("deletes.ktr"), CONNECTION, query("SELECT * FROM OLD TABLE (DELETE FROM t)"));
        assertThat(product.samovar("preview", "deletes.ktr", "--step", "Query").output())
                .contains("--allow-writes");
    }
}
