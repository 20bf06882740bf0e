package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Output;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.api.step.TaskStep;
import dev.samovar.api.xml.Element;
import dev.samovar.plugins.jobs.call.CalledFile;
import dev.samovar.plugins.jobs.call.PassedValues;
import dev.samovar.plugins.jobs.call.StepParameters;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

@Step(
        id = {"Mapping", "SimpleMapping"},
        summary = "Streams its rows through another transformation.")
@NoEffect(
        value = {"allow_multiple_input", "allow_multiple_output"},
        because = "only the dialog reads it")
public record Mapping(
        @Setting(".") CalledFile file,
        @Setting("mappings/input/mapping") List<Link> inputs,
        @Setting("mappings/output/mapping") List<Link> outputs,
        @Setting("mappings/parameters") StepParameters parameters)
        implements TaskStep {

    private static final Link MAIN_PATH = new Link("", "", true, false, List.of());

    /** One stream into or out of the called transformation. */
    @NoEffect(value = "description", because = "is a comment")
    public record Link(
            @Setting(value = "input_step", help = "The step that the rows come from.")
            String from,

            @Setting(value = "output_step", help = "The step that the rows go to.")
            String to,

            @Setting("main_path") boolean isMain,

            @Setting(value = "rename_on_output", help = "Gives the fields their old names back when they leave.")
            boolean renamesBack,

            @Setting("connector") List<Rename> renames) {

        boolean readsApart() {
            return !isMain && !from.isEmpty();
        }
    }

    public record Rename(
            @Setting("parent") String from,
            @Setting("child") String to) {}

    @Override
    public List<String> infoSteps() {
        return inputs.stream().filter(Link::readsApart).map(Link::from).toList();
    }

    @Override
    public List<FileReference> calledFiles() {
        return List.of(file.transformation());
    }

    @Override
    public void review(Review review) {
        parameters.review(review);
    }

    @Override
    public Task open(StepContext context) {
        KettleFile called = context.load(file.transformation());
        PassedValues values = new PassedValues(context);
        parameters.listed().forEach(parameter -> values.putExpanded(parameter.name(), parameter.text()));
        Call call = values.to(called, parameters.passesAll())
                .arguments(context.execution().arguments());
        return running -> {
            feed(call, running);
            observe(call, running);
            StreamedCall.run(call, running);
        };
    }

    private void feed(Call call, StepContext context) {
        List<String> entrances = stepsOfType(call.file(), MappingInput.TYPE);
        for (Link link : inputs.isEmpty() ? List.of(MAIN_PATH) : inputs) {
            if (entrances.isEmpty() && link.to().isEmpty()) {
                // The rows have nowhere to go, but the transformation may rely on what the steps before it do.
                context.input().forEach(unused -> {});
                continue;
            }
            String entrance = choose(link.to(), entrances, "Mapping input", call.file());
            if (call.feeds().containsKey(entrance)) {
                throw SamovarException.unsupported(
                        "mappings/input", "join the streams for '" + entrance + "' in a Dummy step first");
            }
            call.feed(
                    entrance,
                    new Renaming(link.renames(), true)
                            .of(link.readsApart() ? context.input(link.from()) : context.input()));
        }
    }

    private void observe(Call call, StepContext context) {
        List<String> exits = stepsOfType(call.file(), MappingOutput.TYPE);
        for (Link link : outputs.isEmpty() ? List.of(MAIN_PATH) : outputs) {
            boolean toAll = link.to().isEmpty()
                    || (link.isMain() && !context.outputSteps().contains(link.to()));
            if (toAll
                    && (exits.isEmpty()
                            || (exits.size() > 1 && context.outputSteps().isEmpty()))
                    && link.from().isEmpty()) {
                continue;
            }
            List<Rename> renames = new ArrayList<>();
            inputs.stream()
                    .filter(Link::renamesBack)
                    .flatMap(input -> input.renames().stream())
                    .forEach(rename -> renames.add(new Rename(rename.to(), rename.from())));
            renames.addAll(link.renames());
            Renaming renaming = new Renaming(renames, false);
            Output output = toAll ? context.outputs() : context.outputs().target(link.to());
            call.observe(
                    choose(link.from(), exits, "Mapping output", call.file()),
                    batch -> output.emit(renaming.apply(batch)));
        }
    }

    private static String choose(String named, List<String> steps, String kind, KettleFile called) {
        if (steps.contains(named)) {
            return named;
        }
        if (steps.size() == 1) {
            return steps.get(0);
        }
        throw new SamovarException(
                ErrorCode.INVALID_SETTING,
                named.isEmpty()
                        ? called.path() + " has the " + kind + " steps " + steps + ", so the mapping must name one"
                        : called.path() + " has no " + kind + " step '" + named + "'");
    }

    /** Those on an enabled hop, since no rows can pass through any other. */
    private static List<String> stepsOfType(KettleFile called, String type) {
        Set<String> connected = new HashSet<>();
        for (Element hop : called.root().findAll("order/hop")) {
            if (hop.flag("enabled", true)) {
                connected.add(hop.text("from"));
                connected.add(hop.text("to"));
            }
        }
        return called.root().findAll("step").stream()
                .filter(step -> step.text("type").strip().equals(type))
                .map(step -> step.text("name"))
                .filter(connected::contains)
                .toList();
    }
}
