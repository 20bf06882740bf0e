package dev.samovar.kernel;

import static dev.samovar.kernel.Harness.hops;
import static dev.samovar.kernel.Harness.step;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.run.KettleFile;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.diagram.Diagram;
import dev.samovar.kernel.diagram.Svg;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class DiagramTest {
    private static Diagram of(String xml) {
        return Diagram.of(new KettleFile(Path.of("/a"), XmlReader.parse(xml)));
    }

    @Test
    void keepsSpoonsPositionsAndTellsTheHopsApart() {
        Diagram diagram = of("<transformation>"
                + step("a&lt;script&gt;", "T", "<distribute>N</distribute><GUI><xloc>-40</xloc><yloc>70</yloc></GUI>")
                + step("b", "T", "") + step("c", "T", "") + step("d", "T", "")
                + step("hidden", "T", "<GUI><draw>N</draw></GUI>")
                + hops("a&lt;script&gt;>b", "a&lt;script&gt;>c", "b>d", "b>gone")
                + "<step_error_handling><error><source_step>b</source_step><target_step>d</target_step><is_enabled>Y</is_enabled></error></step_error_handling>"
                + "<notepads><notepad><note>one &amp; 100%\ntwo</note></notepad></notepads></transformation>");
        assertThat(diagram.shapes()).hasSize(4).startsWith(new Diagram.Shape("a<script>", 0, "T", -40, 70, ""));
        assertThat(diagram.arrows())
                .extracting(Diagram.Arrow::kind)
                .containsExactly(Diagram.Kind.COPY, Diagram.Kind.COPY, Diagram.Kind.ERROR);
        Element svg = XmlReader.parse(Svg.of(diagram));
        assertThat(svg.search("script")).isEmpty();
        assertThat(svg.toString()).contains("translate(-40 70)", "one &amp; 100%");
    }

    @Test
    void drawsEachCopyOfAJobEntry() {
        Diagram diagram = of(
                "<job><entries><entry><name>a</name></entry><entry><name>a</name><nr>1</nr></entry></entries><hops>"
                        + "<hop><from>a</from><to>a</to><to_nr>1</to_nr><evaluation>N</evaluation><enabled>N</enabled></hop></hops></job>");
        assertThat(diagram.arrows())
                .containsExactly(new Diagram.Arrow(
                        diagram.shapes().get(0), diagram.shapes().get(1), Diagram.Kind.ON_FAILURE, false));
    }
}
