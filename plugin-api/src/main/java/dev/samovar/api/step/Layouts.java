package dev.samovar.api.step;

import dev.samovar.api.data.Schema;
import java.util.Optional;

/** What is known of a step's inputs. A layout is empty where only a run can tell. */
public interface Layouts {
    Optional<Schema> main();

    Optional<Schema> of(String step);
}
