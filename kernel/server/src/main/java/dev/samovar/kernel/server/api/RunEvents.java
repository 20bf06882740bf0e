package dev.samovar.kernel.server.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.history.LogLine;
import dev.samovar.kernel.server.http.Request;
import dev.samovar.kernel.server.runs.Runs;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** Follows a run as server-sent events. Each stream reads at its own pace, so a slow client holds up no run. */
final class RunEvents {
    private static final int MOST_STREAMS = 100;
    private static final int LINES_IN_AN_EVENT = 1000;
    private static final Duration INTERVAL = Duration.ofMillis(250);
    /** Proxies close a silent connection, and only a write finds out that the client has gone. */
    private static final int INTERVALS_BETWEEN_SIGNS_OF_LIFE = 20;

    private final Runs runs;
    private final Semaphore streams = new Semaphore(MOST_STREAMS);

    RunEvents(Runs runs) {
        this.runs = runs;
    }

    void stream(Request request) {
        String id = runs.summary(request.path("id")).id();
        String resumed = request.context().header("Last-Event-ID");
        long from = resumed == null
                ? request.number("from", 0, 0, Long.MAX_VALUE)
                : Request.number("Last-Event-ID", resumed, 0, Long.MAX_VALUE);
        if (!streams.tryAcquire()) {
            throw Refusal.unavailable(MOST_STREAMS + " clients are following runs already. Read the run's log instead");
        }
        try {
            request.context().header("X-Accel-Buffering", "no");
            follow(id, from, request.context().res().getOutputStream());
        } catch (IOException e) {
            // The client has gone.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        } finally {
            streams.release();
        }
    }

    private void follow(String id, long from, OutputStream out) throws IOException, InterruptedException {
        CountDownLatch ended = new CountDownLatch(1);
        runs.findLive(id).ifPresent(run -> run.whenEnded().thenRun(ended::countDown));
        long next = from;
        String shown = "";
        for (int round = 1; ; round++) {
            // Read before the log: a run that had ended by then has no lines to come.
            Runs.RunDetail detail = runs.detail(id);
            while (next < detail.logLines()) {
                List<LogLine> lines = runs.log(id, next, LINES_IN_AN_EVENT);
                next = lines.isEmpty()
                        ? detail.logLines()
                        : lines.get(lines.size() - 1).number() + 1;
                write(out, "event: log\nid: " + next + "\ndata: " + Json.text(lines));
            }
            String now = Json.text(detail);
            if (detail.run().status().hasEnded()) {
                write(out, "event: end\ndata: " + now);
                return;
            } else if (!now.equals(shown)) {
                write(out, "event: progress\ndata: " + now);
                shown = now;
            } else if (round % INTERVALS_BETWEEN_SIGNS_OF_LIFE == 0) {
                write(out, ": waiting");
            }
            if (ended.await(INTERVAL.toMillis(), TimeUnit.MILLISECONDS)
                    && !runs.summary(id).status().hasEnded()) {
                return; // The history could not be written.
            }
        }
    }

    private static void write(OutputStream out, String event) throws IOException {
        out.write((event + "\n\n").getBytes(UTF_8));
        out.flush();
    }
}
