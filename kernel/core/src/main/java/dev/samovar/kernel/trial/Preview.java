package dev.samovar.kernel.trial;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Row;
import dev.samovar.api.data.Schema;
import dev.samovar.api.run.KettleFile;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.Runner;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * The first rows of one step.
 *
 * @param schema empty if the step has passed on no rows, and has not told its layout
 * @param more whether the step had further rows, so that the run was cut short
 * @param refused the steps that may write or execute something; if there is any, nothing has run
 * @param failed whether the run has failed before it had the rows; its log says why
 */
public record Preview(Optional<Schema> schema, List<Row> rows, boolean more, List<String> refused, boolean failed) {
    public static final int MAX_ROWS = 100_000;

    /** {@code rows} is from 1 to {@link #MAX_ROWS}. */
    public record Request(KettleFile file, String step, int rows, boolean allowsWrites) {}

    /** Runs what feeds the step until it has passed enough rows on. The file need not have been saved. */
    public static Preview of(Request request, Launch launch, Runner runner) {
        Collector collector = new Collector(request);
        Outcome outcome = Trial.launch(runner, launch, request.file(), collector::run);
        return collector.result(outcome);
    }

    private static final class Collector {
        private final Request request;
        private final List<Row> rows = new ArrayList<>();
        private final List<String> refused = new CopyOnWriteArrayList<>();
        private Optional<Schema> schema = Optional.empty();
        private boolean more;

        Collector(Request request) {
            this.request = request;
        }

        Outcome run(FileRun run) {
            Trial trial = new Trial(run);
            trial.observe(trial.step(request.step()), batch -> {
                if (!take(batch)) {
                    run.stopSignal().stop();
                }
            });
            if (!request.allowsWrites()) {
                trial.writers().forEach(step -> refused.add(step.name()));
            }
            return refused.isEmpty() ? trial.run() : Outcome.failedWhile(Outcome.Stage.LOADING);
        }

        private synchronized boolean take(Batch batch) {
            schema = schema.or(() -> Optional.of(batch.schema()));
            int room = request.rows() - rows.size();
            rows.addAll(batch.slice(0, Math.min(room, batch.size())).rows());
            more |= batch.size() > room;
            return !more;
        }

        synchronized Preview result(Outcome outcome) {
            return new Preview(
                    schema,
                    List.copyOf(rows),
                    more,
                    List.copyOf(refused),
                    !more && refused.isEmpty() && !outcome.succeeded());
        }
    }
}
