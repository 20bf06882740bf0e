package dev.samovar.distribution;

import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Writes small transformations for tests. */
public final class Ktr {
    private Ktr() {}

    public static Element step(String name, String type, String settings) {
        return XmlReader.parse("<step><name>" + name + "</name><type>" + type + "</type>" + settings + "</step>");
    }

    public static Element rows(long count) {
        return step("Rows", "RowGenerator", "<limit>" + count + "</limit>");
    }

    /** A JavaScript step that puts an expression's value in the text field "script". */
    public static Element script(String expression, String moreSettings) {
        return step(
                "Script",
                "ScriptValueMod",
                "<compatible>N</compatible><jsScripts><jsScript><jsScript_type>0</jsScript_type>"
                        + "<jsScript_name>Row</jsScript_name><jsScript_script><![CDATA[var script = '' + " + expression
                        + ";]]></jsScript_script></jsScript></jsScripts>"
                        + "<fields><field><name>script</name><type>String</type></field></fields>" + moreSettings);
    }

    /** A Java step that puts an expression's value in the text field "compiled". */
    public static Element java(String expression) {
        return step("Java", "UserDefinedJavaClass", """
                <definitions><definition><class_type>TRANSFORM_CLASS</class_type><class_name>Processor</class_name><class_source><![CDATA[
                public boolean processRow(StepMetaInterface smi, StepDataInterface sdi) throws KettleException {
                  Object[] row = getRow();
                  if (row == null) { setOutputDone(); return false; }
                  row = createOutputRow(row, data.outputRowMeta.size());
                  get(Fields.Out, "compiled").setValue(row, %s);
                  putRow(data.outputRowMeta, row);
                  return true;
                }]]></class_source></definition></definitions>
                <fields><field><field_name>compiled</field_name><field_type>String</field_type></field></fields>
                <clear_result_fields>N</clear_result_fields>""".formatted(expression));
    }

    /** Writes all fields, with commas and no header. */
    public static Element write(String file) {
        return step(
                "Write",
                "TextFileOutput",
                "<separator>,</separator><header>N</header><format>UNIX</format><file><name>" + file
                        + "</name></file>");
    }

    /** Saves the steps as a chain. Other elements, such as connections, are saved beside them. */
    public static Path chain(Path file, Element... parts) throws IOException {
        List<Element> steps =
                Stream.of(parts).filter(part -> part.name().equals("step")).toList();
        List<Element> hops = new ArrayList<>();
        for (int i = 1; i < steps.size(); i++) {
            hops.add(Element.of(
                    "hop",
                    List.of(
                            Element.of("from", steps.get(i - 1).text("name")),
                            Element.of("to", steps.get(i).text("name")))));
        }
        List<Element> all = new ArrayList<>(List.of(parts));
        all.add(Element.of("order", hops));
        return Files.writeString(file, Element.of("transformation", all).toString());
    }
}
