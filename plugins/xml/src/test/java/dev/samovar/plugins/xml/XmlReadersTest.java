package dev.samovar.plugins.xml;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.StepRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlReadersTest {
    private static final String SHOP =
            "<shop id='s'>\n<order n='1'><who>Zoë</who></order>\n<other/><order n='2'/></shop>";

    @TempDir
    Path folder;

    private StepRunner reading(String xml, String settings, String... xpaths) throws IOException {
        Files.writeString(folder.resolve("in.xml"), xml);
        StringBuilder fields = new StringBuilder();
        for (int i = 0; i < xpaths.length; i++) {
            fields.append("<field><name>f" + i + "</name><xpath>" + xpaths[i] + "</xpath></field>");
        }
        return StepRunner.of(GetXmlData.class)
                .folder(folder)
                .settings(settings + "<loopxpath>/shop/order</loopxpath><file><name>in.xml</name></file><fields>"
                        + fields + "</fields>");
    }

    @Test
    void streamingAndPlainPathsGiveWhatXPathGives() throws IOException {
        for (String xml : List.of(
                SHOP, SHOP.replace("<shop", "<shop xmlns='urn:a'"), "<!DOCTYPE shop SYSTEM 'absent.dtd'>" + SHOP)) {
            var streamed =
                    reading(xml, "", "@n", "who", "../@id").run().output().values();
            var whole = reading(xml, "", "(@n)", "(who)", "string(../@id)")
                    .run()
                    .output()
                    .values();

            assertThat(streamed).isEqualTo(whole).containsExactly(row("1", "Zoë", "s"), row("2", "", "s"));
        }
    }

    @Test
    void aTokenIsAValueAndNeverSyntax() throws IOException {
        String xml = "<shop><order n=\"it's\"/><p k=\"it's\">found</p></shop>";

        assertThat(reading(xml, "<usetoken>Y</usetoken>", "@n", "../p[@k=@_f0-]")
                        .run()
                        .output()
                        .column("f1"))
                .containsExactly("found");
    }

    @Test
    void neitherReaderResolvesAnExternalEntity() throws IOException {
        Files.writeString(folder.resolve("other.txt"), "outside");
        String xml = "<!DOCTYPE shop [<!ENTITY e SYSTEM 'other.txt'>]><shop><order>&e;</order></shop>";

        assertThatThrownBy(reading(xml, "", ".")::run).hasMessageContaining("&e;");
        assertThatThrownBy(events()::run).hasMessageContaining("external entity");
    }

    @Test
    void namesTheLineOfBadXml() throws IOException {
        assertThatThrownBy(reading("<shop>\n<order></shop>", "", ".")::run).hasMessageContaining("in.xml, line 2");
    }

    private StepRunner events() {
        return StepRunner.of(XmlInputStream.class).folder(folder).settings("""
                <filename>in.xml</filename><enableTrim>Y</enableTrim><nrRowsToSkip>2</nrRowsToSkip><rowLimit>5</rowLimit>
                <includeXmlPathField>Y</includeXmlPathField><includeXmlDataValueField>Y</includeXmlDataValueField>""");
    }

    @Test
    void streamsEventsBetweenTheSkipAndTheLimit() throws IOException {
        Files.writeString(folder.resolve("in.xml"), "<a><b n='1'> x &amp; y </b></a>");

        assertThat(events().run().output().values())
                .containsExactly(row("/a/b", null), row("/a/b", "1"), row("/a/b", "x & y"));
    }
}
