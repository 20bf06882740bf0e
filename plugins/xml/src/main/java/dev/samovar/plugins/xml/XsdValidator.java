package dev.samovar.plugins.xml;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.Document;
import dev.samovar.library.files.RowStep;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "XSDValidator", summary = "Tells whether the XML in a field or file is valid against a schema.")
public record XsdValidator(
        @Setting("xmlstream") String xmlField,
        @Setting("xmlsourcefile") boolean fieldNamesFile,

        @Setting(value = "xsdsource", byDefault = "filename")
        SchemaSource schemaSource,

        @Setting(value = "xdsfilename", expand = Expand.VARIABLES)
        String schemaFile,

        @Setting("xsddefinedfield") String schemaField,

        @Setting(value = "resultfieldname", expand = Expand.VARIABLES)
        String resultField,

        @Setting("outputstringfield") boolean resultIsText,

        @Setting(value = "ifxmlvalid", expand = Expand.VARIABLES)
        String validText,

        @Setting(value = "ifxmlunvalid", expand = Expand.VARIABLES)
        String invalidText,

        @Setting("addvalidationmsg") boolean addsMessage,

        @Setting(value = "validationmsgfield", expand = Expand.VARIABLES)
        String messageField,

        @Setting("allowExternalEntities") boolean externalEntities)
        implements RowStep {

    enum SchemaSource {
        @Codes("filename")
        FILE,
        @Codes("fieldname")
        FIELD,
        @Codes("noneed")
        DOCUMENT
    }

    public XsdValidator {
        Schemas.refuseExternalEntities(externalEntities);
    }

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    public String errorCode() {
        return "XSD001";
    }

    @Override
    public List<Field> addedFields() {
        Field result = Field.of(resultField, resultIsText ? ValueType.STRING : ValueType.BOOLEAN);
        return addsMessage ? List.of(result, Field.of(messageField, ValueType.STRING)) : List.of(result);
    }

    @Override
    public Action start(StepContext context) {
        Schemas schemas = new Schemas();
        return row -> {
            Path schema = switch (schemaSource) {
                case FILE -> context.files().resolve(schemaFile);
                case FIELD -> context.files().resolve(row.required(schemaField));
                case DOCUMENT -> null;
            };
            Optional<String> problem = schemas.problem(
                    fieldNamesFile
                            ? new Document(context.files().resolve(row.required(xmlField)), "")
                            : new Document(null, row.get(xmlField)),
                    schema);
            Object result = resultIsText ? problem.isEmpty() ? validText : invalidText : (Object) problem.isEmpty();
            return addsMessage && problem.isPresent() ? List.of(result, problem.get()) : List.of(result);
        };
    }
}
