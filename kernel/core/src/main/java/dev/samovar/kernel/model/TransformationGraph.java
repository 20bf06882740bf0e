package dev.samovar.kernel.model;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The steps of a transformation that run, and the enabled hops between them. */
public final class TransformationGraph {
    public static final int MAX_COPIES = 1000;

    private final KettleFile file;
    private final Map<String, StepNode> byName = new HashMap<>();
    private final Map<String, StepNode> byLooseName = new HashMap<>();
    private final Map<StepNode, Element> errorHandling = new HashMap<>();
    private final Map<StepNode, List<Hop>> incoming = new HashMap<>();
    private final Map<StepNode, List<Hop>> outgoing = new HashMap<>();
    private final List<StepNode> steps;

    public record Hop(StepNode from, StepNode to, boolean isError) {}

    public TransformationGraph(KettleFile file) {
        this.file = file;
        List<StepNode> all = new ArrayList<>();
        for (Element element : file.root().findAll("step")) {
            StepNode step = new StepNode(element);
            if (byName.putIfAbsent(step.name(), step) == null) {
                byLooseName.putIfAbsent(loose(step.name()), step);
                all.add(step);
            }
        }
        for (Element error : file.root().findAll("step_error_handling/error")) {
            if (error.flag("is_enabled", false)
                    && find(error.text("target_step")).isPresent()) {
                find(error.text("source_step")).ifPresent(source -> errorHandling.put(source, error));
            }
        }
        Set<StepNode> onAnyHop = readHops();
        all.removeIf(step ->
                inputs(step).isEmpty() && outputs(step).isEmpty() && (onAnyHop.contains(step) || !step.isDrawn()));
        steps = upstreamFirst(all);
    }

    private Set<StepNode> readHops() {
        Set<StepNode> onAnyHop = new HashSet<>();
        for (Element element : file.root().findAll("order/hop")) {
            StepNode from = find(element.text("from")).orElse(null);
            StepNode to = find(element.text("to")).orElse(null);
            if (from == null || to == null) {
                continue;
            }
            onAnyHop.add(from);
            onAnyHop.add(to);
            if (element.flag("enabled", true)
                    && outputs(from).stream().noneMatch(hop -> hop.to().equals(to))) {
                Element error = errorHandling.get(from);
                Hop hop = new Hop(
                        from,
                        to,
                        error != null
                                && to.equals(find(error.text("target_step")).orElse(null)));
                outgoing.computeIfAbsent(from, unused -> new ArrayList<>()).add(hop);
                incoming.computeIfAbsent(to, unused -> new ArrayList<>()).add(hop);
            }
        }
        return onAnyHop;
    }

    private List<StepNode> upstreamFirst(List<StepNode> running) {
        Map<StepNode, Integer> inputsSeen = new HashMap<>();
        List<StepNode> ordered = new ArrayList<>(running);
        ordered.removeIf(step -> !inputs(step).isEmpty());
        for (int next = 0; next < ordered.size(); next++) {
            for (Hop hop : outputs(ordered.get(next))) {
                if (inputsSeen.merge(hop.to(), 1, Integer::sum)
                        == inputs(hop.to()).size()) {
                    ordered.add(hop.to());
                }
            }
        }
        if (ordered.size() < running.size()) {
            running.removeAll(new HashSet<>(ordered));
            throw new SamovarException(ErrorCode.MALFORMED_FILE, "The hops that lead here form a loop")
                    .at(running.get(0).placeIn(file));
        }
        return List.copyOf(ordered);
    }

    private static String loose(String name) {
        return name.strip().toLowerCase(Locale.ROOT);
    }

    /** Each step comes after all that feed it. */
    public List<StepNode> steps() {
        return steps;
    }

    /** The step of this name, whether it runs or not. Failing an exact match, case and outer spaces do not count. */
    public Optional<StepNode> find(String name) {
        StepNode exact = byName.get(name);
        return Optional.ofNullable(exact == null ? byLooseName.get(loose(name)) : exact);
    }

    public List<Hop> inputs(StepNode step) {
        return incoming.getOrDefault(step, List.of());
    }

    public List<Hop> outputs(StepNode step) {
        return outgoing.getOrDefault(step, List.of());
    }

    /** Present if the step's error handling is on, even if its hop is disabled. */
    public Optional<ErrorHandling> errorHandling(StepNode step, Variables variables) {
        return Optional.ofNullable(errorHandling.get(step))
                .map(error -> Settings.bind(ErrorHandling.class, error, variables));
    }

    public Optional<Partitioning> partitioning(StepNode step, Variables variables) {
        return Partitioning.of(step, file, variables);
    }

    public int copies(StepNode step, Variables variables) {
        Optional<Partitioning> partitioning = partitioning(step, variables);
        return partitioning.isPresent() ? partitioning.get().ids().size() : count("copies", step.element(), variables);
    }

    static int count(String tag, Element parent, Variables variables) {
        String text = variables.expand(parent.text(tag)).strip();
        try {
            int count = text.isEmpty() ? 1 : Integer.parseInt(text);
            if (count >= 1 && count <= MAX_COPIES) {
                return count;
            }
        } catch (NumberFormatException e) {
            // Reported below, as is a number out of range.
        }
        ErrorCode code =
                Variables.firstReference(text).isPresent() ? ErrorCode.UNDEFINED_VARIABLE : ErrorCode.INVALID_SETTING;
        throw new SamovarException(
                code, "The setting <" + tag + "> is '" + text + "', and must be a number from 1 to " + MAX_COPIES);
    }
}
