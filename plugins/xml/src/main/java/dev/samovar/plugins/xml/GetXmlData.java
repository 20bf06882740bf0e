package dev.samovar.plugins.xml;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.DocumentOptions;
import dev.samovar.library.files.DocumentStep;
import dev.samovar.library.files.InputField;
import java.util.List;

@Step(id = "getXMLData", summary = "Makes a row of each node that an XPath finds in files, URLs or a field.")
@NoEffect(
        value = "namespaceaware",
        because = "prefixes always resolve, and a plain name always finds a default namespace")
public record GetXmlData(
        @Setting(".") DocumentOptions options,

        @Setting(value = "loopxpath", expand = Expand.VARIABLES)
        String loopPath,

        @Setting(
                value = "prunePath",
                expand = Expand.VARIABLES,
                help = "Elements at this path are dropped from memory once their rows are made.")
        String prunePath,

        @Setting(value = "encoding", expand = Expand.VARIABLES, help = "For files that do not state their own.")
        String encoding,

        @Setting("ignorecomments") boolean skipsComments,

        @Setting(value = "validating", help = "Checks each document against the local DTD or schema that it names.")
        boolean validates,

        @Setting(value = "usetoken", help = "@_name- in an XPath stands for the value of an earlier field.")
        boolean usesTokens,

        @Setting("fields/field") List<XmlField> fields)
        implements DocumentStep {

    enum Kind {
        @Codes(value = "node", fallback = true)
        NODE,
        @Codes({"attribute", "attribut"})
        ATTRIBUTE
    }

    enum Outcome {
        @Codes(value = "valueof", fallback = true)
        TEXT,
        @Codes("singlenode")
        MARKUP
    }

    record XmlField(
            @Setting(".") InputField value,

            @Setting(value = "xpath", expand = Expand.VARIABLES)
            String path,

            @Setting("element_type") Kind kind,
            @Setting("result_type") Outcome outcome) {

        String xpath() {
            int last = path.lastIndexOf('/') + 1;
            boolean unmarked = kind == Kind.ATTRIBUTE && !path.startsWith("@", last);
            return unmarked ? path.substring(0, last) + "@" + path.substring(last) : path;
        }
    }

    @Override
    public List<InputField> valueFields() {
        return fields.stream().map(XmlField::value).toList();
    }

    @Override
    public String errorCode() {
        return "GetXMLData001";
    }

    @Override
    public boolean rejectsInput() {
        return false;
    }

    @Override
    public Parser start(StepContext context) {
        if (loopPath.isBlank()) {
            throw SamovarException.invalid("loopxpath", "is empty");
        }
        return new XmlReading(this, context);
    }
}
