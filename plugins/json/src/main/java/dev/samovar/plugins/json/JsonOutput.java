package dev.samovar.plugins.json;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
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

@Step(id = "JsonOutput", summary = "Turns blocks of rows into JSON, in a field or in files.")
public record JsonOutput(
        @Setting("operation_type") Target target,

        @Setting(value = "outputValue", expand = Expand.VARIABLES)
        String outputField,

        @Setting(
                value = "jsonBloc",
                expand = Expand.VARIABLES,
                help = "The member that holds the rows. Without it, a block is an array.")
        String blockName,

        @Setting(
                value = "nrRowsInBloc",
                expand = Expand.VARIABLES,
                help = "Each block has a file of its own. 0 makes one block.")
        long blockSize,

        @Setting(value = "compatibility_mode", help = "Makes an object of each value, instead of each row.")
        boolean objectPerValue,

        @Setting(".") OutputName name,

        @Setting(value = "encoding", expand = Expand.VARIABLES)
        String encoding,

        @Setting("addtoresult") boolean addToResult,
        @Setting("file/append") boolean append,
        @Setting("file/DoNotOpenNewFileInit") boolean waitsForRows,
        @Setting("file/servlet_output") boolean servlet,
        @Setting("file/create_parent_folder") boolean createFolder,
        @Setting("fields/field") List<Member> fields)
        implements TaskStep {

    enum Target {
        @Codes(value = "outputvalue", fallback = true)
        FIELD,
        @Codes("writetofile")
        FILE,
        BOTH
    }

    record Member(
            @Setting("name") String field,

            @Setting(value = "element", expand = Expand.VARIABLES)
            String element) {
        String key() {
            return element.isEmpty() ? field : element;
        }
    }

    @Override
    public Set<Trait> traits() {
        return target == Target.FIELD ? Set.of(Trait.READ_ONLY) : Set.of();
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::schema);
    }

    Schema schema(Schema input) {
        return target == Target.FILE ? input : input.unsorted().append(Field.of(outputField, ValueType.STRING));
    }

    @Override
    public List<String> inputFields() {
        return fields.stream().map(Member::field).toList();
    }

    @Override
    public Task open(StepContext context) {
        if (target != Target.FILE && outputField.isEmpty()) {
            throw SamovarException.invalid("outputValue", "is empty");
        }
        return new JsonWriting(this, context);
    }
}
