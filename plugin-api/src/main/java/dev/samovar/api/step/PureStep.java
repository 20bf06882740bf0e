package dev.samovar.api.step;

import java.util.Set;

/**
 * A {@link BatchStep} whose result for a row depends on that row alone, which keeps rows in order and changes nothing
 * outside. It must derive its output from its input with {@code Schema}'s methods, so that the sort keys stay true.
 */
public interface PureStep extends BatchStep {
    @Override
    default Set<Trait> traits() {
        return Set.of(Trait.READ_ONLY, Trait.KEEPS_ORDER);
    }

    @Override
    default Split split() {
        return Split.BY_ROWS;
    }
}
