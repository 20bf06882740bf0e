package dev.samovar.plugins.jobs.mapping;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.step.Trait;
import dev.samovar.api.xml.Element;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.plugins.jobs.call.CalledFile;
import dev.samovar.plugins.jobs.call.DeclaredField;
import dev.samovar.plugins.jobs.call.RowText;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

@Step(id = "MetaInject", summary = "Fills in the settings of a template transformation from rows, and runs it.")
public record InjectMetadata(
        @Setting(".") CalledFile file,

        @Setting(value = "mappings/mapping", inject = "MAPPING_FIELDS")
        List<Injection> injections,

        @Setting(
                value = "source_step",
                inject = "SOURCE_STEP_NAME",
                help = "The template's step whose rows this step passes on.")
        String readStep,

        @Setting(value = "source_output_fields/source_output_field", inject = "SOURCE_OUTPUT_FIELDS")
        List<DeclaredField> readFields,

        @Setting(value = "stream_source_step", inject = "STREAMING_SOURCE_STEP")
        String streamFrom,

        @Setting(value = "stream_target_step", inject = "STREAMING_TARGET_STEP")
        String streamTo,

        @Setting(
                value = "target_file",
                expand = Expand.DEFINED_VARIABLES,
                inject = "TARGET_FILE",
                help = "Where to save the filled-in transformation.")
        String savedAs,

        @Setting(value = "no_execution", inject = "NO_EXECUTION")
        boolean onlySaves)
        implements TaskStep {

    @NoEffect(value = "target_detail", because = "the key shows whether it is part of a table")
    public record Injection(
            @Setting(value = "target_step_name", inject = "MAPPING_TARGET_STEP")
            String step,

            @Setting(value = "target_attribute_key", inject = "MAPPING_TARGET_FIELD")
            String key,

            @Setting(value = "source_step", inject = "MAPPING_SOURCE_STEP")
            String source,

            @Setting(
                    value = "source_field",
                    inject = "MAPPING_SOURCE_FIELD",
                    help = "Without a source step, the value itself.")
            String field) {}

    @Override
    public Set<Trait> traits() {
        return Set.of(Trait.READS_INPUTS_APART);
    }

    @Override
    public List<String> infoSteps() {
        return Stream.concat(injections.stream().map(Injection::source), Stream.of(streamFrom))
                .filter(step -> !step.isEmpty())
                .distinct()
                .toList();
    }

    @Override
    public List<FileReference> calledFiles() {
        return List.of(file.transformation());
    }

    @Override
    public Optional<Schema> outputSchema(Layouts inputs, StepEnvironment environment) {
        return DeclaredField.layout(readFields);
    }

    @Override
    public void check(Environment environment) {
        Template template;
        try {
            template = new Template(environment.load(file.transformation()), environment);
        } catch (SamovarException e) {
            return; // Reported as a called file that cannot be read.
        }
        injections.stream()
                .filter(injection -> template.has(injection.step()))
                .forEach(injection -> template.target(injection.step(), injection.key()));
    }

    @Override
    public void review(Review review) {
        review.injects();
        review.outputMayDiffer();
    }

    @Override
    public Task open(StepContext context) {
        Template template = new Template(context.load(file.transformation()), context);
        return running -> {
            inject(template, readInputs(running), running);
            KettleFile filledIn = template.filledIn();
            if (!savedAs.isEmpty()) {
                save(filledIn, running);
            }
            if (!onlySaves) {
                StreamedCall.run(call(filledIn, running), running);
            }
        };
    }

    private boolean streams() {
        return !streamFrom.isEmpty() && !streamTo.isEmpty();
    }

    private Map<String, List<Row>> readInputs(StepContext context) {
        Map<String, List<Row>> rowsByStep = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        for (String step : context.inputSteps()) {
            if (!streams() || !step.equalsIgnoreCase(streamFrom)) {
                boolean isUsed = injections.stream()
                        .anyMatch(injection -> injection.source().equalsIgnoreCase(step));
                List<Row> rows = new ArrayList<>();
                context.input(step).forEach(batch -> rows.addAll(isUsed ? batch.rows() : List.of()));
                rowsByStep.put(step, rows);
            }
        }
        return rowsByStep;
    }

    /** Constants come last, so that they reach every line that the rows have made. */
    private void inject(Template template, Map<String, List<Row>> rowsByStep, Environment environment) {
        Map<Injection, List<String>> fromRows = new LinkedHashMap<>();
        List<Injection> constants = new ArrayList<>();
        for (Injection injection : injections) {
            List<Row> rows = rowsByStep.get(injection.source());
            // Spoon keeps mappings whose steps or fields are gone, and Kettle runs without them.
            String leftOut = "Nothing is injected into " + injection.key() + " of '" + injection.step() + "': ";
            if (!template.has(injection.step())) {
                environment.log().error(leftOut + "the template has no such step");
            } else if (injection.source().isEmpty()) {
                constants.add(injection);
            } else if (rows == null) {
                environment.log().error(leftOut + "no hop comes from '" + injection.source() + "'");
            } else if (!rows.isEmpty() && rows.get(0).schema().find(injection.field()) < 0) {
                environment
                        .log()
                        .error(leftOut + "'" + injection.source() + "' has no field '" + injection.field() + "'");
            } else if (!rows.isEmpty()) {
                fromRows.put(
                        injection,
                        rows.stream()
                                .map(row -> text(row, injection.field(), environment))
                                .toList());
                template.prepare(injection.step(), injection.key());
            }
        }
        fromRows.forEach((injection, values) -> template.change(
                injection.step(),
                step -> template.target(injection.step(), injection.key()).set(step, values)));
        constants.forEach(injection -> template.change(
                injection.step(),
                step -> template.target(injection.step(), injection.key()).setEverywhere(step, injection.field())));
    }

    /** A number is written plainly, since a setting knows nothing of its mask. */
    private static String text(Row row, String field, Environment environment) {
        return row.get(field) instanceof Number number
                ? new BigDecimal(number.toString()).toPlainString()
                : RowText.of(row, field, environment);
    }

    private void save(KettleFile filledIn, Environment environment) {
        Path target = environment.files().resolve(savedAs);
        Element root = filledIn.root()
                .withText("info/name", FileFacts.shortName(target).replace(".ktr", ""));
        FileOperations.requireFolderOf(target, false);
        FileOperations.write(
                environment.files(),
                target,
                out -> out.write(("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n" + root).getBytes(UTF_8)));
    }

    private Call call(KettleFile filledIn, StepContext context) {
        Call call = new Call(filledIn);
        for (String own : context.execution().passedParameters().keySet()) {
            call.parameter(own, context.variables().get(own, ""));
        }
        if (streams()) {
            call.feed(streamTo, context.input(streamFrom));
        }
        return readStep.isEmpty() ? call : call.observe(readStep, context.outputs()::emit);
    }
}
