package dev.samovar.kernel.server.schedules;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.kernel.resume.Vault;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.common.Secrets;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.history.RunSummary.Origin;
import dev.samovar.kernel.server.store.Database;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps the schedules, and starts their runs as {@link #tick} finds them due. Thread-safe. */
public final class Scheduler {
    private static final Pattern NAME = Pattern.compile("[\\p{L}\\d][\\p{L}\\d ._-]{0,99}");
    /** A time counts as missed when it is noticed later than this. */
    private static final Duration GRACE = Duration.ofMinutes(1);

    private final Database database;
    private final Vault vault;
    private final Starter starter;
    private final Clock clock;
    private final Log log;
    private final Map<String, Entry> entries = new TreeMap<>();

    /** Starts a schedule's file. The run's summary is read again at each tick, until it has ended. */
    @FunctionalInterface
    public interface Starter {
        Supplier<RunSummary> start(Schedule schedule, Origin origin);
    }

    /** @param notice why the latest time started no run */
    public record ScheduleStatus(
            String name,
            Schedule schedule,
            String owner,
            @Nullable Instant nextTime,
            @Nullable Instant retryTime,
            @Nullable String lastRun,
            @Nullable String notice) {}

    record Retry(Instant time, int attempt) {}

    /** What outlives the server. */
    record Stored(
            Schedule schedule,
            String owner,
            @Nullable Instant nextTime,
            boolean waiting,
            List<Retry> retries,
            @Nullable String lastRun,
            @Nullable String notice) {}

    private static final class Entry {
        final String name;
        final List<Supplier<RunSummary>> running = new ArrayList<>();
        final List<Retry> retries;
        Schedule schedule;
        String owner;

        @Nullable
        Instant nextTime;
        /** A time has come, and its run has yet to start. */
        boolean waiting;

        @Nullable
        String lastRun;

        @Nullable
        String notice;

        Entry(String name, Stored stored) {
            this.name = name;
            schedule = stored.schedule();
            owner = stored.owner();
            nextTime = stored.nextTime();
            waiting = stored.waiting();
            retries = new ArrayList<>(stored.retries());
            lastRun = stored.lastRun();
            notice = stored.notice();
        }

        Stored stored() {
            return new Stored(schedule, owner, nextTime, waiting, List.copyOf(retries), lastRun, notice);
        }

        boolean isBusy() {
            return !running.isEmpty() || !retries.isEmpty();
        }
    }

    public Scheduler(Database database, Vault vault, Starter starter, Clock clock, Log log) {
        this.database = database;
        this.vault = vault;
        this.starter = starter;
        this.clock = clock;
        this.log = log;
        database.read(sql -> sql.list(
                        "SELECT name, sealed FROM schedules",
                        row -> new Entry(row.getString(1), Json.read(vault.open(row.getBytes(2)), Stored.class))))
                .forEach(entry -> entries.put(entry.name, entry));
    }

    public synchronized List<ScheduleStatus> list() {
        return entries.keySet().stream().map(this::status).toList();
    }

    public synchronized ScheduleStatus status(String name) {
        Entry entry = entry(name);
        return new ScheduleStatus(
                name,
                entry.schedule.withParameters(Secrets.shown(entry.schedule.parameterValues())),
                entry.owner,
                entry.nextTime,
                entry.retries.stream()
                        .map(Retry::time)
                        .min(Comparator.naturalOrder())
                        .orElse(null),
                entry.lastRun,
                entry.notice);
    }

    private Entry entry(String name) {
        return Optional.ofNullable(entries.get(name))
                .orElseThrow(() -> Refusal.notFound("There is no schedule " + name));
    }

    /** Adds or replaces a schedule. A parameter that comes back as it was shown, masked, keeps its value. */
    public synchronized ScheduleStatus put(String name, Schedule given, String owner) {
        if (!NAME.matcher(name).matches()) {
            throw Refusal.badRequest("A schedule's name is up to 100 letters, digits, spaces and . _ -");
        }
        Entry entry = entries.getOrDefault(
                name,
                new Entry(name, new Stored(given.withParameters(Map.of()), owner, null, false, List.of(), null, null)));
        Map<String, String> parameters = new LinkedHashMap<>(given.parameterValues());
        entry.schedule
                .parameterValues()
                .forEach((parameter, old) -> parameters.replace(parameter, Secrets.shown(parameter, old), old));
        Schedule schedule = given.withParameters(parameters).withDefaults();
        if (requireNonNull(schedule.retries()) < 0 || requireNonNull(schedule.retryDelaySeconds()) < 0) {
            throw Refusal.badRequest("Neither 'retries' nor 'retryDelaySeconds' can be negative");
        }
        Instant next = next(schedule, clock.instant())
                .orElseThrow(() -> Refusal.badRequest(
                        "The cron expression '" + schedule.cron() + "' names no time that will come"));
        boolean enabled = requireNonNull(schedule.enabled());
        entry.schedule = schedule;
        entry.owner = owner;
        entry.nextTime = enabled ? next : null;
        entry.notice = null;
        if (!enabled) {
            entry.waiting = false;
            entry.retries.clear();
        }
        save(entry);
        entries.put(name, entry);
        return status(name);
    }

    private static Optional<Instant> next(Schedule schedule, Instant after) {
        return new CronTimes(schedule.cron(), requireNonNull(schedule.timeZone())).after(after);
    }

    public synchronized void remove(String name) {
        entry(name);
        database.write(sql -> sql.update("DELETE FROM schedules WHERE name = ?", name));
        entries.remove(name);
    }

    /** Starts a schedule's run out of turn. Returns its id. */
    public synchronized String runNow(String name, String user) {
        Entry entry = entry(name);
        if (!entry.running.isEmpty() && entry.schedule.overlap() != Schedule.Overlap.ALLOW) {
            throw Refusal.conflict("A run of " + name + " is under way, and the schedule allows no overlap");
        }
        String id = start(entry, user, 1);
        entry.retries.clear();
        save(entry);
        return id;
    }

    public synchronized void tick() {
        for (Entry entry : entries.values()) {
            Stored before = entry.stored();
            Instant now = clock.instant();
            noteEnds(entry, now);
            if (entry.nextTime != null && !entry.nextTime.isAfter(now)) {
                timeHasCome(entry, entry.nextTime, now);
            }
            for (Retry retry : List.copyOf(entry.retries)) {
                if (!retry.time().isAfter(now)) {
                    startDue(entry, retry.attempt(), () -> entry.retries.remove(retry), () -> entry.retries.add(retry));
                }
            }
            if (entry.waiting && (!entry.isBusy() || entry.schedule.overlap() == Schedule.Overlap.ALLOW)) {
                startDue(entry, 1, () -> entry.waiting = false, () -> entry.waiting = true);
            }
            if (!entry.stored().equals(before)) {
                save(entry);
            }
        }
    }

    private static void noteEnds(Entry entry, Instant now) {
        entry.running.removeIf(started -> {
            RunSummary run = started.get();
            if (run.status() == RunStatus.FAILED) {
                retryLater(entry, run.origin().attempt(), now);
            }
            return run.status().hasEnded();
        });
    }

    private static void retryLater(Entry entry, int failedAttempt, Instant now) {
        if (failedAttempt <= requireNonNull(entry.schedule.retries()) && requireNonNull(entry.schedule.enabled())) {
            entry.retries.add(
                    new Retry(now.plusSeconds(requireNonNull(entry.schedule.retryDelaySeconds())), failedAttempt + 1));
        }
    }

    private void timeHasCome(Entry entry, Instant time, Instant now) {
        entry.nextTime = next(entry.schedule, now).orElse(null);
        boolean missed = next(entry.schedule, now.minus(GRACE))
                .filter(recent -> !recent.isAfter(now))
                .isEmpty();
        if (missed && entry.schedule.missed() == Schedule.Missed.SKIP) {
            notice(entry, "Skipped " + time + ", which passed while the server was down");
        } else if (entry.isBusy() && entry.schedule.overlap() == Schedule.Overlap.SKIP) {
            notice(entry, "Skipped " + time + ", because the previous run was still under way");
        } else {
            entry.waiting = true;
        }
    }

    /** The start is noted first: after a crash in between, a run is lost from view rather than run twice. */
    private void startDue(Entry entry, int attempt, Runnable take, Runnable putBack) {
        take.run();
        save(entry);
        try {
            start(entry, entry.owner, attempt);
        } catch (Refusal | SamovarException e) {
            notice(entry, "Could not start. " + e.getMessage());
            if (e instanceof Refusal refusal && refusal.status() == 503) {
                putBack.run();
            } else {
                retryLater(entry, attempt, clock.instant());
            }
        }
        save(entry);
    }

    private String start(Entry entry, String user, int attempt) {
        Supplier<RunSummary> run = starter.start(
                entry.schedule, new Origin(RunSummary.Trigger.SCHEDULE, user, entry.name, attempt, null, null));
        entry.running.add(run);
        entry.lastRun = run.get().id();
        entry.notice = null;
        return entry.lastRun;
    }

    private void notice(Entry entry, String text) {
        if (!text.equals(entry.notice)) {
            log.basic("Schedule " + entry.name + ": " + text);
        }
        entry.notice = text;
    }

    private void save(Entry entry) {
        byte[] sealed = vault.seal(Json.bytes(entry.stored()));
        database.write(sql -> sql.update("MERGE INTO schedules VALUES (?, ?)", entry.name, sealed));
    }
}
