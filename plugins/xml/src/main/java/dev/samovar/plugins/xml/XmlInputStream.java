package dev.samovar.plugins.xml;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.RowText;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

@Step(id = "XMLInputStream", summary = "Makes a row of each element, attribute and text of XML of any size.")
public record XmlInputStream(
        @Setting(value = "filename", expand = Expand.VARIABLES, help = "A file, or the input field that names files.")
        String fileName,

        @Setting("sourceFromInput") boolean inField,
        @Setting("sourceFieldName") String sourceField,
        @Setting("addResultFile") boolean addToResult,

        @Setting(value = "nrRowsToSkip", expand = Expand.VARIABLES)
        long skip,

        @Setting(value = "rowLimit", expand = Expand.VARIABLES, help = "The skipped rows count.")
        long limit,

        @Setting(value = "defaultStringLen", byDefault = "1024", expand = Expand.VARIABLES)
        int textLength,

        @Setting(
                value = "encoding",
                byDefault = "UTF-8",
                expand = Expand.VARIABLES,
                help = "For files that do not state their own.")
        String encoding,

        @Setting("enableNamespaces") boolean namespaces,
        @Setting("enableTrim") boolean trims,
        @Setting("includeFilenameField") boolean withFile,

        @Setting(value = "filenameField", byDefault = "xml_filename", expand = Expand.VARIABLES)
        String fileField,

        @Setting("includeRowNumberField") boolean withNumber,

        @Setting(value = "rowNumberField", byDefault = "xml_row_number", expand = Expand.VARIABLES)
        String numberField,

        @Setting("includeDataTypeNumericField") boolean withCode,

        @Setting(value = "dataTypeNumericField", byDefault = "xml_data_type_numeric", expand = Expand.VARIABLES)
        String codeField,

        @Setting("includeDataTypeDescriptionField") boolean withKind,

        @Setting(value = "dataTypeDescriptionField", byDefault = "xml_data_type_description", expand = Expand.VARIABLES)
        String kindField,

        @Setting("includeXmlLocationLineField") boolean withLine,

        @Setting(value = "xmlLocationLineField", byDefault = "xml_location_line", expand = Expand.VARIABLES)
        String lineField,

        @Setting("includeXmlLocationColumnField") boolean withColumn,

        @Setting(value = "xmlLocationColumnField", byDefault = "xml_location_column", expand = Expand.VARIABLES)
        String columnField,

        @Setting("includeXmlElementIDField") boolean withId,

        @Setting(value = "xmlElementIDField", byDefault = "xml_element_id", expand = Expand.VARIABLES)
        String idField,

        @Setting("includeXmlParentElementIDField") boolean withParentId,

        @Setting(value = "xmlParentElementIDField", byDefault = "xml_parent_element_id", expand = Expand.VARIABLES)
        String parentIdField,

        @Setting("includeXmlElementLevelField") boolean withLevel,

        @Setting(value = "xmlElementLevelField", byDefault = "xml_element_level", expand = Expand.VARIABLES)
        String levelField,

        @Setting("includeXmlPathField") boolean withPath,

        @Setting(value = "xmlPathField", byDefault = "xml_path", expand = Expand.VARIABLES)
        String pathField,

        @Setting("includeXmlParentPathField") boolean withParentPath,

        @Setting(value = "xmlParentPathField", byDefault = "xml_parent_path", expand = Expand.VARIABLES)
        String parentPathField,

        @Setting("includeXmlDataNameField") boolean withName,

        @Setting(value = "xmlDataNameField", byDefault = "xml_data_name", expand = Expand.VARIABLES)
        String nameField,

        @Setting("includeXmlDataValueField") boolean withValue,

        @Setting(value = "xmlDataValueField", byDefault = "xml_data_value", expand = Expand.VARIABLES)
        String valueField)
        implements TaskStep {

    /** What can be told about an event. */
    enum Fact {
        FILE,
        NUMBER,
        CODE,
        KIND,
        LINE,
        COLUMN,
        ID,
        PARENT_ID,
        LEVEL,
        PATH,
        PARENT_PATH,
        NAME,
        VALUE
    }

    Map<Fact, Field> facts() {
        Map<Fact, Field> facts = new EnumMap<>(Fact.class);
        facts.put(Fact.FILE, text(withFile, fileField, 256));
        facts.put(Fact.NUMBER, number(withNumber, numberField));
        facts.put(Fact.CODE, number(withCode, codeField));
        facts.put(Fact.KIND, text(withKind, kindField, 25));
        facts.put(Fact.LINE, number(withLine, lineField));
        facts.put(Fact.COLUMN, number(withColumn, columnField));
        facts.put(Fact.ID, number(withId, idField));
        facts.put(Fact.PARENT_ID, number(withParentId, parentIdField));
        facts.put(Fact.LEVEL, number(withLevel, levelField));
        facts.put(Fact.PATH, text(withPath, pathField, 1024));
        facts.put(Fact.PARENT_PATH, text(withParentPath, parentPathField, 1024));
        facts.put(Fact.NAME, text(withName, nameField, textLength));
        facts.put(Fact.VALUE, text(withValue, valueField, textLength));
        facts.values().removeIf(field -> field.name().isEmpty());
        return facts;
    }

    private static Field text(boolean wanted, String name, int length) {
        return Field.of(wanted ? name : "", ValueType.STRING).withSize(length, -1);
    }

    private static Field number(boolean wanted, String name) {
        return InputField.counter(wanted ? name : "");
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return (environment.inputSteps().isEmpty() ? Optional.of(Schema.EMPTY) : inputs.main())
                .map(input -> input.unsorted().append(List.copyOf(facts().values())));
    }

    @Override
    public Task open(StepContext context) {
        XmlEvents events = new XmlEvents(this, context);
        RowText text = new RowText(context.conversions());
        return unused -> {
            for (Batch batch : context.inputSteps().isEmpty() ? List.of(Batch.ofRow(Schema.EMPTY)) : context.input()) {
                boolean oneFile = !inField && batch.schema().find(fileName) < 0;
                boolean more = true;
                for (int row = 0; more && row < batch.size(); row++) {
                    String source = oneFile ? fileName : text.of(batch.row(row)).get(inField ? sourceField : fileName);
                    more = events.read(
                                    inField
                                            ? new Document(null, source)
                                            : new Document(context.files().resolve(source), source),
                                    batch.row(row))
                            && !oneFile;
                }
                events.flush(batch);
                if (!more) {
                    return;
                }
            }
        };
    }
}
