package dev.samovar.plugins.xml;

import dev.samovar.api.data.Schema;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.library.files.OutputName;
import java.util.List;
import java.util.Optional;
import java.util.Set;

@Step(id = "XMLOutput", summary = "Writes each row as an element of an XML file.")
public record XmlOutput(
        @Setting(".") OutputName name,

        @Setting(value = "encoding", byDefault = "UTF-8", expand = Expand.VARIABLES, inject = "ENCODING")
        String encoding,

        @Setting(value = "name_space", inject = "NAMESPACE") String namespace,

        @Setting(value = "xml_main_element", inject = "MAIN_ELEMENT")
        String root,

        @Setting(value = "xml_repeat_element", inject = "REPEAT_ELEMENT")
        String rowTag,

        @Setting(value = "file/servlet_output", inject = "PASS_TO_SERVLET")
        boolean servlet,

        @Setting(
                value = "file/do_not_open_newfile_init",
                inject = "DO_NOT_CREATE_FILE_AT_STARTUP",
                help = "Without rows, there is no file.")
        boolean waitsForRows,

        @Setting(value = "file/omit_null_values", inject = "OMIT_NULL_VALUES")
        boolean omitsNulls,

        @Setting(value = "file/add_to_result_filenames", inject = "ADD_TO_RESULT")
        boolean addToResult,

        @Setting(value = "file/zipped", inject = "ZIPPED") boolean zipped,

        @Setting(value = "file/splitevery", inject = "SPLIT_EVERY")
        long splitEvery,

        @Setting(value = "fields/field", inject = "OUTPUT_FIELDS")
        List<Part> fields)
        implements TaskStep {

    enum Place {
        @Codes(value = "Element", fallback = true)
        ELEMENT,
        @Codes("Attribute")
        ATTRIBUTE
    }

    record Part(
            @Setting(".") ValueLayout value,

            @Setting(value = "content_type", inject = "OUTPUT_CONTENT_TYPE")
            Place place) {}

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.KEEPS_ORDER);
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main();
    }

    @Override
    public List<String> inputFields() {
        return fields.stream().map(part -> part.value().field()).toList();
    }

    @Override
    public Task open(StepContext context) {
        return new XmlWriting(this, context);
    }
}
