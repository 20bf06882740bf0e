package dev.samovar.plugins.xml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class XmlWritersTest {
    private static final Rows ROWS =
            Rows.of("id:Integer", "name:String").add(1, "é€ <]]>").add(2, null);

    @TempDir
    Path folder;

    @Test
    void writesNumberedFilesAndEscapesWhatTheEncodingLacks() {
        StepRunner.of(XmlOutput.class).folder(folder).input(ROWS).settings("""
                <encoding>ISO-8859-1</encoding><xml_main_element>all</xml_main_element><xml_repeat_element>r</xml_repeat_element>
                <file><name>out</name><splitevery>1</splitevery></file>""").run();

        assertThat(folder.resolve("out_00001"))
                .content(ISO_8859_1)
                .endsWith("<all>\n<r><id>1</id> <name>é&#x20ac; &lt;]]&gt;</name></r>\n</all>\n");
        assertThat(folder.resolve("out_00002")).content().contains("<name />");
    }

    @Test
    void addsFragmentsAndJoinsThem() {
        Rows fragments =
                StepRunner.of(AddXml.class).input(ROWS).settings("""
                <valueName>xml</valueName><xml_repeat_element>r</xml_repeat_element>
                <fields><field><name>id</name><attribute>Y</attribute></field><field><name>name</name></field></fields>""").run().output();

        var joined = StepRunner.of(XmlJoin.class)
                .input("T", Rows.of("doc:String").add("<all xmlns='urn:a'><g k='2'/><g k='1'/></all>"))
                .input("S", fragments)
                .settings("""
                        <targetXMLstep>T</targetXMLstep><targetXMLfield>doc</targetXMLfield><sourceXMLstep>S</sourceXMLstep>
                        <sourceXMLfield>xml</sourceXMLfield><targetXPath>//g[@k='?']</targetXPath><complexJoin>Y</complexJoin>
                        <joinCompareField>id</joinCompareField><valueXMLField>out</valueXMLField><omitXMLHeader>Y</omitXMLHeader>
                        <omitNullValues>Y</omitNullValues>""")
                .run();

        assertThat(joined.output().column("out"))
                .containsExactly(
                        "<all xmlns=\"urn:a\"><g k=\"2\"><r id=\"2\"/></g><g k=\"1\"><r id=\"1\"><name>é€ &lt;]]&gt;</name></r></g></all>");
    }
}
