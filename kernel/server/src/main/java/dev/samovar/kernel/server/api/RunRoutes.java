package dev.samovar.kernel.server.api;

import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.LogLine;
import dev.samovar.kernel.server.history.RunFilter;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.history.RunSummary.Origin;
import dev.samovar.kernel.server.history.RunSummary.Trigger;
import dev.samovar.kernel.server.http.Request;
import dev.samovar.kernel.server.http.Routes;
import dev.samovar.kernel.server.runs.LiveRun;
import dev.samovar.kernel.server.runs.RunRequest;
import dev.samovar.kernel.server.runs.RunRequests;
import dev.samovar.kernel.server.runs.Runs;
import dev.samovar.kernel.server.workspace.Submissions;
import dev.samovar.kernel.server.workspace.Workspace;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Starting, following and stopping runs, and their history. */
public final class RunRoutes {
    /** The entry of a submitted zip that says what to run: a {@link StartRun}. */
    public static final String SUBMISSION_MANIFEST = "samovar-run.json";

    private static final String WAIT = "true to reply when the run has ended, rather than when it is accepted";

    private final Runs runs;
    private final RunRequests requests;
    private final Workspace workspace;
    private final Submissions submissions;

    /** @param level one of Kettle's log levels; Basic by default */
    public record StartRun(
            String file,
            @Nullable Map<String, String> parameters,
            @Nullable Map<String, String> variables,
            @Nullable List<String> arguments,
            @Nullable String level) {}

    /** @param next the value of {@code before} for the next page, if there is one */
    record RunPage(List<RunSummary> runs, @Nullable String next) {}

    /** @param next the value of {@code from} for the lines after these */
    record LogPage(List<LogLine> lines, long next) {}

    public RunRoutes(Runs runs, RunRequests requests, Workspace workspace, Submissions submissions) {
        this.runs = runs;
        this.requests = requests;
        this.workspace = workspace;
        this.submissions = submissions;
    }

    public void addTo(Routes routes) {
        routes.get("/api/runs", Role.VIEWER, "List runs, live and past, the newest first")
                .query("file", "only runs of this workspace file")
                .query("status", "only runs with this status")
                .query("kind", "JOB or TRANSFORMATION")
                .query("schedule", "only runs that this schedule started")
                .query("before", "the 'next' of the previous page")
                .query("limit", "runs on a page: 50 by default, at most 1000")
                .returns(RunPage.class, this::list);
        routes.post("/api/runs", Role.OPERATOR, "Start a workspace file")
                .query("wait", WAIT)
                .body(StartRun.class)
                .status(201)
                .returnsLater(RunSummary.class, request -> start(request, request.body(StartRun.class), workspace));
        routes.post(
                        "/api/submissions",
                        Role.ADMIN,
                        "Start a file from a zip. Its entry " + SUBMISSION_MANIFEST + " holds a StartRun")
                .query("wait", WAIT)
                .rawBody("application/zip")
                .status(201)
                .returnsLater(
                        RunSummary.class,
                        request -> submissions.unpack(
                                request.bytes(), folder -> start(request, manifest(folder), folder)));
        routes.get(
                        "/api/runs/{id}",
                        Role.VIEWER,
                        "One run, with the step counters of all that it has called, and its plugins")
                .returns(Runs.RunDetail.class, request -> runs.detail(request.path("id")));
        routes.get("/api/runs/{id}/log", Role.VIEWER, "Lines of a run's log")
                .query("from", "the number of the first line; 0 by default")
                .query("limit", "5000 by default, at most 50000")
                .returns(LogPage.class, this::log);
        routes.get(
                        "/api/runs/{id}/events",
                        Role.VIEWER,
                        "Follow a run. Event 'log' has an array of LogLine; 'progress' a RunDetail, when that has changed; 'end' the last RunDetail")
                .query("from", "the number of the first log line; the header Last-Event-ID overrides it")
                .produces("text/event-stream", new RunEvents(runs)::stream);
        routes.post("/api/runs/{id}/stop", Role.OPERATOR, "Stop a run, or take it from the queue")
                .returns(
                        RunSummary.class,
                        request ->
                                runs.stop(request.path("id"), request.caller().name()));
        routes.post(
                        "/api/runs/{id}/resume",
                        Role.OPERATOR,
                        "Go on with a failed or stopped job, as a new run, from the entry in its 'resumeAt'")
                .query("wait", WAIT)
                .status(201)
                .returnsLater(
                        RunSummary.class,
                        request -> accepted(request, () -> runs.resume(request.path("id"), request.caller())));
        routes.put("/api/runs/{id}/pause", Role.OPERATOR, "Pause a transformation")
                .returns(RunSummary.class, request -> runs.setPaused(request.path("id"), true));
        routes.delete("/api/runs/{id}/pause", Role.OPERATOR, "Let a paused transformation go on")
                .returns(RunSummary.class, request -> runs.setPaused(request.path("id"), false));
    }

    private static StartRun manifest(Workspace folder) {
        try (InputStream in = Files.newInputStream(folder.resolve(SUBMISSION_MANIFEST))) {
            return Json.readRequest(in.readNBytes(16 << 20), StartRun.class);
        } catch (IOException e) {
            throw Refusal.badRequest("The zip file has no entry " + SUBMISSION_MANIFEST);
        }
    }

    private CompletionStage<RunSummary> start(Request request, StartRun start, Workspace folder) {
        RunRequest checked = requests.check(
                new RunRequest(
                        folder.kettleFile(start.file()),
                        Objects.requireNonNullElse(start.parameters(), Map.of()),
                        Objects.requireNonNullElse(start.variables(), Map.of()),
                        Objects.requireNonNullElse(start.arguments(), List.of()),
                        RunRequests.level(start.level())),
                request.caller());
        return accepted(
                request,
                () -> runs.submit(
                        checked, Origin.of(Trigger.API, request.caller().name())));
    }

    private static CompletionStage<RunSummary> accepted(Request request, Supplier<LiveRun> submit) {
        boolean wait = request.flag("wait");
        LiveRun run = submit.get();
        request.context().header("Location", "/api/runs/" + run.summary().id());
        return wait ? run.whenEnded() : CompletableFuture.completedFuture(run.summary());
    }

    private RunPage list(Request request) {
        RunFilter filter = RunFilter.ALL;
        filter = request.query("file").map(filter::file).orElse(filter);
        filter = request.choice("status", RunStatus.class).map(filter::status).orElse(filter);
        filter = request.choice("kind", FileKind.class).map(filter::kind).orElse(filter);
        filter = request.query("schedule").map(filter::schedule).orElse(filter);
        filter = request.query("before").map(filter::before).orElse(filter);
        int limit = (int) request.number("limit", 50, 1, 1000);
        List<RunSummary> found = runs.list(filter, limit + 1);
        return found.size() > limit
                ? new RunPage(found.subList(0, limit), found.get(limit - 1).id())
                : new RunPage(found, null);
    }

    private LogPage log(Request request) {
        long from = request.number("from", 0, 0, Long.MAX_VALUE);
        List<LogLine> lines =
                runs.log(runs.summary(request.path("id")).id(), from, (int) request.number("limit", 5000, 1, 50_000));
        return new LogPage(
                lines, lines.isEmpty() ? from : lines.get(lines.size() - 1).number() + 1);
    }
}
