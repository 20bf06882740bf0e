package dev.samovar.kernel.server.client;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.check.Checker;
import dev.samovar.kernel.check.FileReport;
import dev.samovar.kernel.check.Report;
import dev.samovar.kernel.cli.ExitCodes;
import dev.samovar.kernel.cli.Options;
import dev.samovar.kernel.cli.RunCommand;
import dev.samovar.kernel.cli.Shell;
import dev.samovar.kernel.cli.UsageException;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.run.KettleHome;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Outcome;
import dev.samovar.kernel.run.Patience;
import dev.samovar.kernel.server.api.RunRoutes;
import dev.samovar.kernel.server.common.Json;
import dev.samovar.kernel.server.history.LogLine;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.runs.Runs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** {@code samovar run --server}: sends a job, prints its log as it comes, and ends as it does. */
public final class RemoteRun {
    private static final int RECONNECTIONS = 30;

    private final ServerClient server;
    private final Shell shell;
    private long nextLine;

    private RemoteRun(ServerClient server, Shell shell) {
        this.server = server;
        this.shell = shell;
    }

    public static int run(Options options, Shell shell) {
        if (options.has("--capture") || options.has("--resume")) {
            throw new UsageException(
                    "--server goes with neither --capture nor --resume. The server's API resumes its runs");
        }
        ServerClient server = new ServerClient(options.value("--server").orElseThrow(), System.getenv());
        String file = options.operand("FILE");
        KettleFile top;
        try {
            top = Shell.read(file);
        } catch (SamovarException e) {
            shell.console().printError(e.getMessage());
            return ExitCodes.of(
                    Outcome.failedWhile(Outcome.Stage.LOADING),
                    file.toLowerCase(Locale.ROOT).endsWith(".kjb"),
                    Map.of());
        }
        try {
            RunSummary started = server.post("/api/submissions", pack(top, options, shell), RunSummary.class);
            return new RemoteRun(server, shell).follow(started.id());
        } catch (IOException e) {
            throw SamovarException.io("reach " + server.address(), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return ExitCodes.UNEXPECTED;
        }
    }

    /** The run gets the server's kettle.properties. This machine's serves only to find the files. */
    private static byte[] pack(KettleFile top, Options options, Shell shell) throws IOException {
        Map<String, String> parameters = RunCommand.parameters(options);
        parameters
                .keySet()
                .retainAll(top.parameters().stream()
                        .map(KettleFile.Parameter::name)
                        .toList());
        Map<String, String> sent = new HashMap<>();
        options.all("--env").forEach(file -> sent.putAll(KettleHome.read(Path.of(file))));

        Variables local = new Variables(shell.variables(options.all("--env")));
        Launch launch = new Launch(top.path().toString())
                .variables(local.asMap())
                .parameters(parameters)
                .level(LogLevel.NOTHING);
        Report report = shell.withKernel(
                new KettleLog(shell.console(), LogLevel.NOTHING, "Samovar"),
                kernel -> kernel.inspect(launch, session -> new Checker(session).check(top)));
        top.parameters()
                .forEach(parameter -> local.set(
                        parameter.name(), parameters.getOrDefault(parameter.name(), parameter.defaultValue())));
        Parcel parcel = new Parcel(
                Stream.concat(Stream.of(top.path()), report.files().stream().map(FileReport::path))
                        .toList(),
                local);
        return parcel.zip(new RunRoutes.StartRun(
                parcel.nameOf(top.path()),
                parameters,
                sent,
                options.rest(),
                RunCommand.level(options).label()));
    }

    private int follow(String id) throws InterruptedException {
        CountDownLatch ended = new CountDownLatch(1);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> stopUnlessEnded(id, ended)));
        try {
            for (int failures = 0; failures < RECONNECTIONS; Thread.sleep(2000)) {
                try (BufferedReader events = server.stream("/api/runs/" + id + "/events?from=" + nextLine)) {
                    failures = 0;
                    Optional<RunSummary> end = print(events);
                    if (end.isPresent()) {
                        return exitCode(end.get());
                    }
                } catch (IOException | UncheckedIOException e) {
                    failures++;
                }
            }
            throw new SamovarException(
                    ErrorCode.IO,
                    "Lost the connection to " + server.address() + ". The run " + id + " may still be under way");
        } finally {
            ended.countDown();
        }
    }

    private Optional<RunSummary> print(BufferedReader events) throws IOException {
        String event = "";
        for (String line = events.readLine(); line != null; line = events.readLine()) {
            if (line.startsWith("event: ")) {
                event = line.substring("event: ".length());
            } else if (line.startsWith("data: ") && event.equals("end")) {
                return Optional.of(Json.read(line.substring("data: ".length()), Runs.RunDetail.class)
                        .run());
            } else if (line.startsWith("data: ") && event.equals("log")) {
                for (LogLine logged : Json.read(line.substring("data: ".length()), LogLine[].class)) {
                    shell.console().write(logged.level(), logged.text());
                    nextLine = logged.number() + 1;
                }
            }
        }
        return Optional.empty();
    }

    private int exitCode(RunSummary run) {
        if (run.outcome() == null) {
            shell.console().printError("The run was interrupted, because the server ended under it");
            return ExitCodes.UNEXPECTED;
        }
        return run.outcome().exitCode();
    }

    /** Ctrl-C stops the run on the server, as it would a local one. */
    private void stopUnlessEnded(String id, CountDownLatch ended) {
        try {
            if (ended.getCount() > 0) {
                server.post("/api/runs/" + id + "/stop", new byte[0], RunSummary.class);
                ended.await(Patience.BEFORE_ABANDONING.multipliedBy(2).toSeconds(), TimeUnit.SECONDS);
            }
        } catch (IOException | SamovarException e) {
            shell.console().printError("The run " + id + " could not be stopped, and may still be under way");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
