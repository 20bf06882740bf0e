package dev.samovar.plugins.sets;

import dev.samovar.api.data.Schema;
import dev.samovar.api.step.Input;
import dev.samovar.api.step.Task;
import java.util.function.Consumer;

/** Small things that most steps of the family need. */
public final class Steps {
    private Steps() {}

    /**
     * A task that does its work only if the main input has rows. Kettle looks fields up on the first row, so a stale name
     * on a branch that gets none does no harm. The engine then declares the step's layout itself.
     */
    public static Task task(Consumer<Schema> work) {
        return context -> {
            Input input = context.input();
            if (input.hasMore()) {
                work.accept(input.schema().orElseThrow());
            }
        };
    }

    /** The numbers from 0 up to, but without, {@code count}. */
    public static int[] upTo(int count) {
        int[] numbers = new int[count];
        for (int i = 0; i < count; i++) {
            numbers[i] = i;
        }
        return numbers;
    }
}
