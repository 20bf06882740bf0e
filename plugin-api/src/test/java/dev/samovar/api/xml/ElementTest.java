package dev.samovar.api.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ElementTest {
    @Test
    void keepsWhatNobodyReads() {
        String xml = "<step x:id=\"1\">\n  <!-- why -->\n  <sql>a &lt; b&#13;\n</sql>\n  <odd><empty/></odd>\n</step>";

        assertThat(XmlReader.parse(xml).toString()).isEqualTo(xml);
    }

    @Test
    void findsTagsInAnyCaseAndKeepsSpaces() {
        Element step = XmlReader.parse("<step><File><name> a<![CDATA[&b ]]></name></File></step>");

        assertThat(step.text("file/NAME")).isEqualTo(" a&b ");
        assertThat(step.text("file/missing")).isEmpty();
    }

    @Test
    void anEditTouchesNothingElse() {
        Element step = XmlReader.parse("<s><a>1</a><!--c--><f><i>1</i><i>2</i><z/></f></s>");

        assertThat(step.withText("f/i", "3").withText("new/deep", "4").toString())
                .isEqualTo("<s><a>1</a><!--c--><f><i>3</i><z/></f><new><deep>4</deep></new></s>");
    }

    @Test
    void neverResolvesAnEntity(@TempDir Path folder) throws IOException {
        Path secret = Files.writeString(folder.resolve("secret"), "hidden");

        assertThatThrownBy(
                        () -> XmlReader.parse("<!DOCTYPE a [<!ENTITY e SYSTEM '" + secret.toUri() + "'>]><a>&e;</a>"))
                .isInstanceOf(SamovarException.class)
                .hasMessageNotContaining("hidden");
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> XmlReader.parse("<a>".repeat(100_000)))
                .hasMessageContaining("nested more than 200 deep");
    }
}
