package dev.samovar.kernel.server.carte;

import dev.samovar.api.run.KettleFile;
import dev.samovar.kernel.server.auth.Identity;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.History;
import dev.samovar.kernel.server.history.RunFilter;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.history.RunSummary.Origin;
import dev.samovar.kernel.server.runs.RunIds;
import dev.samovar.kernel.server.runs.RunRequest;
import dev.samovar.kernel.server.runs.Runs;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Carte's view of things: files that have been registered, and runs, each under one id that survives restarts of it. */
public final class CarteObjects {
    private static final int MOST_REGISTERED = 10_000;
    private static final int MOST_LISTED = 1000;

    private final Runs runs;
    private final History history;
    private final Duration timeout;
    private final Clock clock;
    private final RunIds ids = new RunIds();
    /** Those that have not been started. */
    private final Map<String, Registered> waiting = new LinkedHashMap<>();

    private record Registered(CarteObject object, RunRequest request) {}

    /** {@code run} is the latest, or empty while it waits to be started. */
    record CarteObject(String id, String name, FileKind kind, Instant time, Optional<RunSummary> run) {
        static CarteObject of(RunSummary run) {
            return new CarteObject(
                    Objects.requireNonNullElse(run.origin().carteId(), run.id()),
                    run.name(),
                    run.kind(),
                    run.submitted(),
                    Optional.of(run));
        }
    }

    public CarteObjects(Runs runs, History history, Duration timeout, Clock clock) {
        this.runs = runs;
        this.history = history;
        this.timeout = timeout;
        this.clock = clock;
    }

    synchronized CarteObject register(RunRequest request, FileKind kind) {
        KettleFile file = runs.load(Path.of(request.path()));
        if (FileKind.of(file) != kind) {
            throw Refusal.badRequest("The file is not a " + kind.name().toLowerCase(Locale.ROOT));
        }
        if (waiting(kind).size() >= MOST_REGISTERED) {
            throw Refusal.unavailable(MOST_REGISTERED + " files have been registered and not started");
        }
        CarteObject object = new CarteObject(ids.next(), file.name(), kind, clock.instant(), Optional.empty());
        waiting.put(object.id(), new Registered(object, request));
        return object;
    }

    private synchronized List<CarteObject> waiting(FileKind kind) {
        waiting.values().removeIf(registered -> registered.object().time().isBefore(since()));
        return waiting.values().stream()
                .map(Registered::object)
                .filter(object -> object.kind() == kind)
                .toList();
    }

    private Instant since() {
        return clock.instant().minus(timeout);
    }

    private RunFilter listed(FileKind kind) {
        return RunFilter.ALL.kind(kind).listedInCarteSince(since());
    }

    /** The newest first. */
    List<CarteObject> list(FileKind kind) {
        return merge(waiting(kind).stream(), listed(kind), MOST_LISTED);
    }

    List<CarteObject> named(FileKind kind, String name) {
        return merge(
                waiting(kind).stream().filter(object -> object.name().equalsIgnoreCase(name)),
                listed(kind).name(name),
                10);
    }

    private List<CarteObject> merge(Stream<CarteObject> registered, RunFilter filter, int limit) {
        Map<String, CarteObject> found = new LinkedHashMap<>();
        Stream.concat(registered, runs.list(filter, limit).stream().map(CarteObject::of))
                .sorted(Comparator.comparing(CarteObject::time).reversed())
                .forEach(object -> found.putIfAbsent(object.id(), object));
        return List.copyOf(found.values());
    }

    Optional<CarteObject> withId(FileKind kind, String id) {
        return waiting(kind).stream()
                .filter(object -> object.id().equals(id))
                .findFirst()
                .or(() -> Stream.of(listed(kind).carteId(id), listed(kind).id(id))
                        .flatMap(filter -> runs.list(filter, 1).stream())
                        .findFirst()
                        .map(CarteObject::of));
    }

    /** Starts what has been registered or, with the same values, what has ended. */
    synchronized void start(CarteObject seen, Identity caller) {
        // Looked up again, so that of two requests to start it, the second finds it running.
        CarteObject object = withId(seen.kind(), seen.id()).orElse(seen);
        if (object.run().filter(run -> !run.status().hasEnded()).isPresent()) {
            throw Refusal.conflict("[" + object.name() + "] is running already");
        }
        RunRequest request = object.run()
                .map(run -> runs.requestOf(run.id()))
                .or(() -> Optional.ofNullable(waiting.get(object.id())).map(Registered::request))
                .orElseThrow(() -> Refusal.notFound("[" + object.name() + "] has been removed"));
        runs.requireMayRun(request, caller);
        runs.submit(request, new Origin(RunSummary.Trigger.CARTE, caller.name(), null, 1, null, object.id()));
        waiting.remove(object.id());
    }

    synchronized void remove(CarteObject object) {
        if (object.run().filter(run -> !run.status().hasEnded()).isPresent()) {
            throw Refusal.conflict("[" + object.name() + "] is still running. Stop it first");
        }
        waiting.remove(object.id());
        history.hideFromCarte(object.id());
    }
}
