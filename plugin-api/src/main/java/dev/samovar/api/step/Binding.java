package dev.samovar.api.step;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;

/**
 * A {@link BatchStep} fitted to its input: the layout that it emits, and the work. One thread at a time calls the
 * function, in the order of the stream, so it may keep state.
 */
public record Binding(Schema output, BatchFunction function) {
    /** Sends any number of rows to any outputs. */
    @FunctionalInterface
    public interface BatchFunction {
        void apply(Batch input, Outputs outputs);
    }

    /** Gives exactly one row for each input row. The engine takes the rejected ones out. */
    @FunctionalInterface
    public interface Mapping {
        Batch apply(Batch input, Rejects rejects);
    }

    public static Binding mapping(Schema output, Mapping mapping) {
        return new Binding(output, (input, outputs) -> {
            Rejects rejects = new Rejects();
            outputs.emit(input, mapping.apply(input, rejects), rejects);
        });
    }
}
