package dev.samovar.plugins.javascript;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.library.kettle.VariableCalls;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.mozilla.javascript.Context;

@Step(
        id = {"ScriptValueMod", "ScriptValue"},
        summary = "Runs JavaScript for each row, with its fields as variables.")
public record JavaScriptStep(
        @Setting(value = "jsScripts/jsScript", inject = "SCRIPTS")
        List<Tab> savedTabs,

        @Setting(value = "script", help = "The one script of a file from before there were tabs.")
        String onlyScript,

        @Setting(value = "fields/field", inject = "FIELDS") List<ResultField> fields,

        @Setting(
                value = "compatible",
                byDefault = "Y",
                inject = "COMPATIBILITY_MODE",
                help = "Whether fields are Value objects, as in Kettle 2.")
        boolean compatible,

        @Setting(
                value = "optimizationLevel",
                byDefault = "9",
                expand = Expand.VARIABLES,
                inject = "OPTIMIZATION_LEVEL",
                help = "-1 interprets the scripts; 0 to 9 compile them.")
        int optimisation,

        @Setting(
                value = "plugin_folder",
                expand = Expand.VARIABLES,
                help = "A folder in plugins/ whose jars the scripts see before all others.")
        String pluginFolder)
        implements TaskStep {

    public enum When {
        @Codes("0")
        EACH_ROW,
        @Codes("1")
        START,
        @Codes("2")
        END,
        @Codes(value = "-1", fallback = true)
        ON_DEMAND
    }

    public record Tab(
            @Setting(
                    value = "jsScript_type",
                    byDefault = "0",
                    help = "0 runs for each row, 1 before the first, 2 after the last, and -1 only when it is loaded.")
            When when,

            @Setting(value = "jsScript_name", byDefault = "Script", inject = "SCRIPT_NAME")
            String name,

            @Setting(value = "jsScript_script", inject = "SCRIPT")
            String script) {}

    public record ResultField(
            @Setting(value = "name", inject = "FIELD_NAME", help = "The script's variable.")
            String variable,

            @Setting(value = "rename", inject = "FIELD_RENAME_TO")
            String rename,

            @Setting(value = "type", inject = "FIELD_TYPE") ValueType type,

            @Setting(value = "length", byDefault = "-1", inject = "FIELD_LENGTH")
            int length,

            @Setting(value = "precision", byDefault = "-1", inject = "FIELD_PRECISION")
            int precision,

            @Setting(
                    value = "replace",
                    inject = "FIELD_REPLACE",
                    help =
                            "Whether it takes the place of the field with the variable's name, or else with the new name.")
            boolean replaces) {

        public ResultField {
            if (variable.isEmpty()) {
                throw SamovarException.invalid("fields/field/name", "is missing");
            }
        }

        int replacedIn(Schema input) {
            return input.find(variable) >= 0 || rename.isEmpty() ? input.indexOf(variable) : input.indexOf(rename);
        }
    }

    public JavaScriptStep {
        if (!Context.isValidOptimizationLevel(optimisation)) {
            throw SamovarException.invalid("optimizationLevel", "is " + optimisation + ", and must be from -1 to 9");
        }
    }

    List<Tab> tabs() {
        return onlyScript.isEmpty() ? savedTabs : List.of(new Tab(When.EACH_ROW, "ScriptValue", onlyScript));
    }

    /** As in Kettle, the last of several counts. */
    Tab tab(When when) {
        return tabs().stream()
                .filter(tab -> tab.when() == when)
                .reduce(new Tab(when, "", ""), (earlier, later) -> later);
    }

    Optional<Tab> tab(String name) {
        return tabs().stream().filter(tab -> tab.name().equals(name)).reduce((earlier, later) -> later);
    }

    Schema outputOf(Schema input) {
        Schema output = input.unsorted();
        for (ResultField field : fields) {
            if (field.replaces()) {
                int index = field.replacedIn(input);
                Field old = output.field(index);
                // A mask for one type makes no sense for another.
                Field kept = old.type() == field.type()
                        ? old
                        : old.withType(field.type()).withMask("");
                output = output.replace(index, kept.withSize(field.length(), field.precision()));
            } else {
                String name = field.rename().isEmpty() ? field.variable() : field.rename();
                output = output.append(Field.of(name, field.type()).withSize(field.length(), field.precision()));
            }
        }
        return output;
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return inputs.main().map(this::outputOf);
    }

    /** Tabs that nothing loads often hold notes and samples, which need not be JavaScript. */
    private boolean runs(Tab tab) {
        if (tab.when() != When.ON_DEMAND) {
            return tab.equals(tab(tab.when()));
        }
        Pattern load = Pattern.compile("LoadScriptFromTab\\s*\\([^)]*[\"']" + Pattern.quote(tab.name()) + "[\"']");
        return tabs().stream().anyMatch(other -> load.matcher(other.script()).find());
    }

    @Override
    public void check(Environment environment) {
        tabs().stream()
                .filter(this::runs)
                .forEach(tab -> ScriptCompiler.compile(tab.name(), tab.script(), optimisation, environment));
    }

    @Override
    public void review(Review review) {
        tabs().forEach(tab -> VariableCalls.review(tab.script(), review));
        if (!compatible
                && Pattern.compile("[=!]==|\\b(switch|decode)\\s*\\(")
                        .matcher(tab(When.EACH_ROW).script())
                        .find()) {
            review.differs(
                    "In Kettle a field is a wrapper object, which ===, switch and decode never match. Here it is a plain value, and they do");
        }
        if (tab(When.EACH_ROW).script().contains("trans_Status")) {
            review.differs(
                    "Kettle ignores trans_Status for the whole run unless the first row sets it. Here it always counts");
        }
    }

    @Override
    public Task open(StepContext opening) {
        return context -> {
            // As in Kettle, a stream without rows runs no script, not even those for the start and the end.
            Batch first = context.input().next();
            if (first != null) {
                try (ScriptSession session = new ScriptSession(context, pluginFolder, optimisation)) {
                    new RowLoop(this, first.schema(), session, context).run(first);
                }
            }
        };
    }
}
