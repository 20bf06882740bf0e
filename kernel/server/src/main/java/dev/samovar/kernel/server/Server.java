package dev.samovar.kernel.server;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.api.run.Resources;
import dev.samovar.kernel.Kernel;
import dev.samovar.kernel.plugin.Installation;
import dev.samovar.kernel.resume.Vault;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.server.api.AccountRoutes;
import dev.samovar.kernel.server.api.MonitoringRoutes;
import dev.samovar.kernel.server.api.PluginRoutes;
import dev.samovar.kernel.server.api.RunRoutes;
import dev.samovar.kernel.server.api.ScheduleRoutes;
import dev.samovar.kernel.server.api.WorkspaceRoutes;
import dev.samovar.kernel.server.auth.Logins;
import dev.samovar.kernel.server.auth.Tokens;
import dev.samovar.kernel.server.auth.Users;
import dev.samovar.kernel.server.carte.CarteObjects;
import dev.samovar.kernel.server.carte.CarteRequests;
import dev.samovar.kernel.server.carte.CarteRoutes;
import dev.samovar.kernel.server.common.Digests;
import dev.samovar.kernel.server.history.History;
import dev.samovar.kernel.server.http.Routes;
import dev.samovar.kernel.server.http.WebServer;
import dev.samovar.kernel.server.runs.RunRequests;
import dev.samovar.kernel.server.runs.RunServices;
import dev.samovar.kernel.server.runs.Runs;
import dev.samovar.kernel.server.schedules.Scheduler;
import dev.samovar.kernel.server.store.Database;
import dev.samovar.kernel.server.workspace.ServerVariables;
import dev.samovar.kernel.server.workspace.Submissions;
import dev.samovar.kernel.server.workspace.Workspace;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** The running server: it puts the parts together, keeps house, and shuts down in order. */
public final class Server implements AutoCloseable {
    private static final Duration TICK = Duration.ofMillis(500);
    private static final Duration SWEEP = Duration.ofMinutes(10);

    private final ServerSettings settings;
    private final Log log;
    private final Clock clock = Clock.tickMillis(java.time.ZoneOffset.UTC);
    private final Routes routes = new Routes();
    /** Closed in the reverse of the order in which they were opened. */
    private final Resources parts = new Resources();

    private final CompletableFuture<Boolean> stopRequested = new CompletableFuture<>();
    private final ScheduledExecutorService housekeeping = Executors.newScheduledThreadPool(2, work -> {
        Thread thread = new Thread(work, "samovar housekeeping");
        thread.setDaemon(true);
        return thread;
    });

    private final Runs runs;
    private final Scheduler scheduler;
    private final URI address;

    public Server(ServerSettings settings, Installation installation, Log log) {
        this.settings = settings;
        this.log = log;
        try {
            Workspace workspace = new Workspace(settings.workspace());
            ServerVariables variables = new ServerVariables(settings.environmentFiles());
            // Kettle does the same, and users' scripts and libraries read them there.
            variables.values().forEach(System.getProperties()::putIfAbsent);
            Path state = privateFolder(installation.state().resolve("server"));
            Database database = parts.own(new Database(state));
            Vault vault = new Vault(installation.state());
            History history = new History(database, settings.retention().logLines());
            Submissions submissions = new Submissions(state.resolve("submissions"));
            Kernel kernel = parts.own(new Kernel(installation, log));

            runs = new Runs(
                    new RunServices(kernel, workspace, submissions, variables, history, vault, clock, log),
                    settings.limits());
            RunRequests requests = new RunRequests(runs, variables);
            scheduler = new Scheduler(
                    database,
                    vault,
                    (schedule, origin) -> runs.submit(schedule.toRequest(workspace), origin)::summary,
                    clock,
                    log);
            Users users = new Users(database, settings.logins());
            Tokens tokens = new Tokens(database, users, clock);
            Logins logins = new Logins(users, tokens, clock);

            new AccountRoutes(logins, users, tokens).addTo(routes);
            new WorkspaceRoutes(workspace, variables, runs).addTo(routes);
            new RunRoutes(runs, requests, workspace, submissions).addTo(routes);
            new ScheduleRoutes(scheduler, runs, requests, workspace).addTo(routes);
            new PluginRoutes(kernel.plugins(), installation.watched(), runs).addTo(routes);
            new MonitoringRoutes(runs, kernel.plugins()).addTo(routes);
            new CarteRoutes(
                            runs,
                            requests,
                            new CarteRequests(runs, workspace, variables, submissions),
                            new CarteObjects(runs, history, settings.carte().timeout(), clock),
                            settings.carte(),
                            this::requestStop)
                    .addTo(routes);

            int interrupted = history.markInterrupted(clock.instant());
            if (interrupted > 0) {
                log.basic("Runs that were cut off when the server last ended, and now show as interrupted: "
                        + interrupted);
            }
            provideAdmin(users);
            address = parts.own(new WebServer(settings.listener(), routes, logins, log))
                    .address();
            kernel.plugins().watch();
            every(TICK, scheduler::tick);
            every(TICK.multipliedBy(2), runs::saveProgress);
            every(SWEEP, () -> sweep(history, submissions, workspace));
            log.basic("Listening on " + address + ", with the workspace " + workspace.root());
        } catch (RuntimeException e) {
            parts.close();
            throw e;
        }
    }

    private static Path privateFolder(Path folder) {
        try {
            Files.createDirectories(folder);
            if (folder.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
            }
            return folder.toRealPath();
        } catch (IOException e) {
            throw SamovarException.io("create " + folder, e);
        }
    }

    /** After a moment, in which the reply gets out. */
    private void requestStop() {
        stopRequested.completeOnTimeout(true, TICK.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void provideAdmin(Users users) {
        if (settings.logins().stream().anyMatch(login -> login.accepts().test("cluster"))) {
            log.error(
                    "A user in Carte's files has the password that Kettle is shipped with. Whoever can reach this port can run code here. Change it.");
        }
        if (settings.adminPassword().isPresent()) {
            users.setAdminPassword(settings.adminPassword().get());
        } else if (users.needsAdmin()) {
            String password = Digests.random(12);
            users.setAdminPassword(password);
            log.basic("Created the user admin with this password, which is shown only once: " + password);
        }
    }

    private void every(Duration interval, Runnable work) {
        Future<?> unused = housekeeping.scheduleWithFixedDelay(
                () -> {
                    try {
                        work.run();
                    } catch (RuntimeException | Error e) {
                        log.error(Failures.explain(e).getMessage());
                    }
                },
                0,
                interval.toMillis(),
                TimeUnit.MILLISECONDS);
    }

    private void sweep(History history, Submissions submissions, Workspace workspace) {
        history.retain(
                clock.instant().minus(settings.retention().age()),
                settings.retention().runs());
        try {
            submissions.sweep(
                    clock.instant().minus(Duration.ofDays(2)),
                    history.files().stream().map(workspace.root()::resolve).toList());
        } catch (IOException e) {
            throw SamovarException.io("remove old submissions", e);
        }
    }

    public URI address() {
        return address;
    }

    public Routes routes() {
        return routes;
    }

    /** Completes when a client has asked the server to shut down. */
    public CompletableFuture<Boolean> stopRequested() {
        return stopRequested;
    }

    /** Lets the runs end or stops them, while clients can still follow them, and then closes all. */
    @Override
    public synchronized void close() {
        if (housekeeping.isShutdown()) {
            return;
        }
        try (parts) {
            log.basic("Shutting down. Runs under way have " + settings.drain().toSeconds() + " s to end.");
            runs.drain(settings.drain());
            housekeeping.shutdown();
            housekeeping.awaitTermination(10, TimeUnit.SECONDS);
            scheduler.tick();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        log.basic("Stopped.");
    }
}
