package dev.samovar.plugins.java;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.library.kettle.VariableCalls;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.pentaho.di.trans.steps.userdefinedjavaclass.UserDefinedJavaClassData;
import org.pentaho.di.trans.steps.userdefinedjavaclass.UserDefinedJavaClassMeta;
import org.pentaho.di.trans.steps.userdefinedjavaclass.UserDefinedJavaClassMeta.FieldInfo;

@Step(id = "UserDefinedJavaClass", summary = "Runs a Java class that reads and writes rows itself.")
public record UserClass(
        @Setting(value = "definitions/definition", inject = "JAVA_CLASSES")
        List<Tab> tabs,

        @Setting(value = "fields/field", inject = "FIELD_INFO")
        List<NewField> fields,

        @Setting(
                value = "clear_result_fields",
                byDefault = "Y",
                inject = "CLEAR_RESULT_FIELDS",
                help = "Whether the output holds only the listed fields, and none of the input's.")
        boolean clearsFields,

        @Setting(value = "info_steps/info_step", inject = "INFO_STEPS")
        List<InfoStep> infos,

        @Setting(value = "target_steps/target_step", inject = "TARGET_STEPS")
        List<TargetStep> targets,

        @Setting(value = "usage_parameters/usage_parameter", inject = "PARAMETERS")
        List<Parameter> parameters,

        @Setting(
                value = "plugin_folder",
                expand = Expand.VARIABLES,
                help = "A folder in plugins/ whose jars the code sees before all others.")
        String pluginFolder)
        implements TaskStep {

    private static final String IMPORTS =
            "import org.pentaho.di.trans.steps.userdefinedjavaclass.*; import org.pentaho.di.trans.step.*; "
                    + "import org.pentaho.di.core.row.*; import org.pentaho.di.core.*; import org.pentaho.di.core.exception.*; ";

    /** Signs that the code works out a layout of its own. */
    private static final Pattern OWN_LAYOUT =
            Pattern.compile("\\b(getFields|(add|set|remove)ValueMeta|(add|merge)RowMeta|new\\s+RowMeta)\\b");

    public enum Kind {
        TRANSFORM_CLASS,
        NORMAL_CLASS
    }

    public record Tab(
            @Setting(value = "class_type", byDefault = "TRANSFORM_CLASS")
            Kind kind,

            @Setting(value = "class_name", byDefault = "Processor", inject = "CLASS_NAME")
            String name,

            @Setting(value = "class_source", inject = "CLASS_SOURCE", help = "Imports, then the body of the class.")
            String source) {

        JavaSource toSource() {
            if (kind == Kind.NORMAL_CLASS) {
                return JavaSource.wrap(name, name, source, "", "public class " + name + " {", "}");
            }
            return JavaSource.wrap(
                    name,
                    name,
                    source,
                    IMPORTS,
                    "public class " + name + " extends TransformClassBase {",
                    "public " + name
                            + "(UserDefinedJavaClass parent, UserDefinedJavaClassMeta meta, UserDefinedJavaClassData data)"
                            + " throws KettleStepException { super(parent, meta, data); } }");
        }
    }

    public record NewField(
            @Setting(value = "field_name", inject = "FIELD_NAME")
            String name,

            @Setting(value = "field_type", inject = "FIELD_TYPE")
            ValueType type,

            @Setting(value = "field_length", byDefault = "-1", inject = "FIELD_LENGTH")
            int length,

            @Setting(value = "field_precision", byDefault = "-1", inject = "FIELD_PRECISION")
            int precision) {}

    public record InfoStep(
            @Setting(value = "step_tag", inject = "INFO_TAG")
            String tag,

            @Setting(value = "step_name", inject = "INFO_STEP_NAME")
            String step,

            @Setting(value = "step_description", inject = "INFO_DESCRIPTION")
            String description) {}

    public record TargetStep(
            @Setting(value = "step_tag", inject = "TARGET_TAG")
            String tag,

            @Setting(value = "step_name", inject = "TARGET_STEP_NAME")
            String step,

            @Setting(value = "step_description", inject = "TARGET_DESCRIPTION")
            String description) {}

    public record Parameter(
            @Setting(value = "parameter_tag", inject = "TAG")
            String tag,

            @Setting(
                    value = "parameter_value",
                    inject = "VALUE",
                    help = "Variables are expanded each time the code asks for it.")
            String value,

            @Setting(value = "parameter_description", inject = "DESCRIPTION")
            String description) {}

    @Override
    public List<String> infoSteps() {
        return infos.stream()
                .map(InfoStep::step)
                .filter(step -> !step.isEmpty())
                .distinct()
                .toList();
    }

    @Override
    public List<String> targetSteps() {
        return targets.stream().map(TargetStep::step).distinct().toList();
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        if (tabs.stream().anyMatch(tab -> OWN_LAYOUT.matcher(tab.source()).find())) {
            return Optional.empty();
        }
        return (clearsFields || !hasMainInput(environment) ? Optional.of(Schema.EMPTY) : inputs.main())
                .map(input -> input.unsorted()
                        .append(fields.stream()
                                .map(field -> Field.of(field.name(), field.type())
                                        .withSize(field.length(), field.precision()))
                                .toList()));
    }

    @Override
    public void check(Environment environment) {
        compile(environment);
    }

    @Override
    public void review(Review review) {
        tabs.forEach(tab -> VariableCalls.review(tab.source(), review));
    }

    @Override
    public Task open(StepContext context) {
        return new UserClassTask(this, compile(context), context);
    }

    boolean hasMainInput(StepEnvironment environment) {
        return environment.inputSteps().stream()
                .anyMatch(step -> infoSteps().stream().noneMatch(step::equalsIgnoreCase));
    }

    /** As in Kettle, of several marked tabs the last by name counts. */
    Tab mainTab() {
        return tabs.stream()
                .filter(tab -> tab.kind() == Kind.TRANSFORM_CLASS)
                .max(Comparator.comparing(Tab::name))
                .orElseThrow(() -> SamovarException.invalid("definitions", "has no class of the type TRANSFORM_CLASS"));
    }

    UserDefinedJavaClassMeta newMeta() {
        return new UserDefinedJavaClassMeta(
                fields.stream()
                        .map(field -> new FieldInfo(field.name(), field.type().id(), field.length(), field.precision()))
                        .toList(),
                clearsFields);
    }

    UserDefinedJavaClassData newData() {
        UserDefinedJavaClassData data = new UserDefinedJavaClassData();
        parameters.stream()
                .filter(parameter -> !parameter.value().isEmpty())
                .forEach(parameter -> data.parameterMap.put(parameter.tag(), parameter.value()));
        infos.forEach(info -> data.infoMap.put(info.tag(), info.step()));
        targets.forEach(target -> data.targetMap.put(target.tag(), target.step()));
        return data;
    }

    private CompiledCode compile(Environment environment) {
        Stream<Tab> helpers =
                tabs.stream().filter(tab -> tab.kind() == Kind.NORMAL_CLASS).sorted(Comparator.comparing(Tab::name));
        return CompiledCode.of(
                Stream.concat(helpers, Stream.of(mainTab())).map(Tab::toSource).toList(), pluginFolder, environment);
    }
}
