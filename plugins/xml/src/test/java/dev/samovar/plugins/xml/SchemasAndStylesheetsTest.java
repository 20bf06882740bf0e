package dev.samovar.plugins.xml;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.testkit.EntryRunner;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SchemasAndStylesheetsTest {
    @TempDir
    Path folder;

    @BeforeEach
    void createFiles() throws IOException {
        Files.writeString(folder.resolve("good.xml"), "<n>1</n>");
        Files.writeString(folder.resolve("broken.xml"), "<n>");
        Files.writeString(
                folder.resolve("n.xsd"),
                "<schema xmlns='http://www.w3.org/2001/XMLSchema'><element name='n' type='int'/></schema>");
        Files.writeString(folder.resolve("n.xsl"), """
                <stylesheet version='2.0' xmlns='http://www.w3.org/1999/XSL/Transform'><output method='text'/><param name='p'/>
                <template match='/'><value-of select="concat(upper-case($p), n, document('good.xml')/n)"/></template></stylesheet>""");
    }

    private Result entry(Class<? extends EntryDefinition> type, String settings) {
        return EntryRunner.of(type).folder(folder).settings(settings).run().result();
    }

    @Test
    void validates() {
        var outcome = StepRunner.of(XsdValidator.class)
                .folder(folder)
                .settings(
                        "<xmlstream>x</xmlstream><xdsfilename>n.xsd</xdsfilename><resultfieldname>ok</resultfieldname>")
                .input(Rows.of("x:String").add("<n>a</n>").add("<n").add("<n>1</n>"))
                .run();

        assertThat(outcome.output().column("ok")).containsExactly(false, false, true);
        assertThat(entry(XsdValidatorEntry.class, "<xmlfilename>good.xml</xmlfilename><xsdfilename>n.xsd</xsdfilename>")
                        .success())
                .isTrue();
    }

    @Test
    void listsTheFilesThatAreNotWellFormed() {
        Result result = entry(WellFormedEntry.class, """
                <resultfilenames>only_bad_formed_filenames</resultfilenames>
                <fields><field><source_filefolder>.</source_filefolder><wildcard>.*xml</wildcard></field></fields>""");

        assertThat(result.success()).isFalse();
        assertThat(result.files()).extracting(ResultFile::path).containsExactly(folder.resolve("broken.xml"));
    }

    @Test
    void transformsFieldsAndFiles() {
        String common =
                "<xslfilename>n.xsl</xslfilename><parameters><parameter><name>p</name><field>tag</field></parameter></parameters>";
        var outcome = StepRunner.of(Xslt.class)
                .folder(folder)
                .settings(common + "<fieldname>x</fieldname><resultfieldname>out</resultfieldname>")
                .input(Rows.of("x:String", "tag:String").add("<n", "a").add("<n>7</n>", "b"))
                .withErrorHop()
                .run();
        entry(XsltEntry.class, common + "<xmlfilename>good.xml</xmlfilename><outputfilename>out.txt</outputfilename>");

        assertThat(outcome.output().column("out")).containsExactly("B71");
        assertThat(folder.resolve("out.txt")).hasContent("TAG11");
    }
}
