package dev.samovar.kernel.transformation;

import dev.samovar.api.run.Resources;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepDefinition;
import dev.samovar.api.step.StepEnvironment;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.model.StepNode;
import dev.samovar.kernel.model.TransformationGraph;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.PluginContext;
import java.util.List;

/** One step copy's place in its transformation, with its settings bound. It has no hops yet, so a check can use it too. */
public class StepPlace extends PluginContext implements StepEnvironment {
    private final TransformationGraph graph;
    private final StepNode node;
    private final int copy;
    private final int copies;
    private final String partitionId;

    public StepPlace(
            FileRun run, TransformationGraph graph, StepNode node, int copy, int copies, Resources stepResources) {
        this(
                run,
                graph,
                node,
                copy,
                copies,
                graph.partitioning(node, run.variables())
                        .map(partitioning -> partitioning.ids().get(copy))
                        .orElse(""),
                stepResources);
    }

    public StepPlace(
            FileRun run,
            TransformationGraph graph,
            StepNode node,
            int copy,
            int copies,
            String partitionId,
            Resources stepResources) {
        super(run, node.name(), node.name() + "." + copy, run.variables().copy(), stepResources);
        this.graph = graph;
        this.node = node;
        this.copy = copy;
        this.copies = copies;
        this.partitionId = partitionId;
        Variables variables = variables();
        variables.set("Internal.Step.Name", node.name());
        variables.set("Internal.Step.CopyNr", Integer.toString(copy));
        variables.set("Internal.Step.Unique.Number", Integer.toString(copy));
        variables.set("Internal.Step.Unique.Count", Integer.toString(copies));
        if (!partitionId.isEmpty()) {
            variables.set("Internal.Step.Partition.ID", partitionId);
            variables.set("Internal.Step.Partition.Number", (copy < 10 ? "00" : copy < 100 ? "0" : "") + copy);
        }
    }

    /** Binds the step's settings, with this copy's variables. */
    public final StepDefinition configure() {
        Class<? extends StepDefinition> plugin =
                fileRun().session().catalog().require(Step.POINT, node.type(), StepDefinition.class);
        return callInto(plugin, () -> node.bind(plugin, variables()));
    }

    final TransformationGraph graph() {
        return graph;
    }

    final StepNode node() {
        return node;
    }

    @Override
    public final int copy() {
        return copy;
    }

    @Override
    public final int copies() {
        return copies;
    }

    @Override
    public final String partitionId() {
        return partitionId;
    }

    @Override
    public final List<String> inputSteps() {
        return graph.inputs(node).stream().map(hop -> hop.from().name()).toList();
    }

    @Override
    public final List<String> outputSteps() {
        return graph.outputs(node).stream()
                .filter(hop -> !hop.isError())
                .map(hop -> hop.to().name())
                .toList();
    }
}
