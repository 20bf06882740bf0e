package dev.samovar.plugins.xml;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.RowStep;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import javax.xml.transform.stream.StreamResult;

@Step(id = "XSLT", summary = "Transforms the XML in a field with a stylesheet.")
public record Xslt(
        @Setting("fieldname") String xmlField,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String resultField,

        @Setting(value = "xslfilename", expand = Expand.VARIABLES)
        String stylesheetFile,

        @Setting("xslfilefielduse") boolean stylesheetInField,
        @Setting("xslfilefield") String stylesheetField,
        @Setting(value = "xslfieldisafile", byDefault = "Y") boolean fieldNamesFile,
        @Setting(".") XsltOptions options)
        implements RowStep {

    @Override
    public String errorCode() {
        return "XSLT01";
    }

    @Override
    public List<Field> addedFields() {
        return List.of(Field.of(resultField, ValueType.STRING));
    }

    @Override
    public Action start(StepContext context) {
        Stylesheets stylesheets = new Stylesheets(options, context.log());
        return row -> {
            String given = stylesheetInField ? row.required(stylesheetField) : stylesheetFile;
            Document stylesheet = stylesheetInField && !fieldNamesFile
                    ? new Document(null, given)
                    : new Document(context.files().resolve(given), "");
            StringWriter out = new StringWriter();
            try {
                stylesheets.transform(
                        stylesheet, new Document(null, row.get(xmlField)), row.row()::get, new StreamResult(out));
            } catch (IOException e) {
                throw SamovarException.io("read " + stylesheet.place(), e);
            }
            return List.of(out.toString());
        };
    }
}
