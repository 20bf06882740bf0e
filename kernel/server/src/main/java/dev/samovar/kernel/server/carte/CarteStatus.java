package dev.samovar.kernel.server.carte;

import static dev.samovar.kernel.server.carte.CarteReply.tag;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.run.Result;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.server.carte.CarteObjects.CarteObject;
import dev.samovar.kernel.server.history.Counts;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.history.RunNode.StepProgress;
import dev.samovar.kernel.server.history.RunStatus;
import dev.samovar.kernel.server.history.RunSummary;
import dev.samovar.kernel.server.history.RunSummary.RunOutcome;
import dev.samovar.kernel.server.runs.Runs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.GZIPOutputStream;

/** Carte's serverstatus, jobstatus and transstatus. */
final class CarteStatus {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("yyyy/MM/dd HH:mm:ss.SSS", Locale.ROOT);

    private final Runs runs;
    private final int logLines;

    CarteStatus(Runs runs, int logLines) {
        this.runs = runs;
        this.logLines = logLines;
    }

    static Element server(List<CarteObject> transformations, List<CarteObject> jobs) {
        Runtime runtime = Runtime.getRuntime();
        return Element.of(
                "serverstatus",
                List.of(
                        tag("statusdesc", "Online"),
                        tag("memory_free", runtime.freeMemory()),
                        tag("memory_total", runtime.totalMemory()),
                        tag("cpu_cores", runtime.availableProcessors()),
                        tag(
                                "cpu_process_time",
                                ProcessHandle.current()
                                        .info()
                                        .totalCpuDuration()
                                        .orElse(Duration.ZERO)
                                        .toNanos()),
                        tag("uptime", ManagementFactory.getRuntimeMXBean().getUptime()),
                        tag("thread_count", ManagementFactory.getThreadMXBean().getThreadCount()),
                        tag(
                                "load_avg",
                                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage()),
                        tag("os_name", System.getProperty("os.name")),
                        tag("os_version", System.getProperty("os.version")),
                        tag("os_arch", System.getProperty("os.arch")),
                        Element.of(
                                "transstatuslist",
                                transformations.stream().map(CarteStatus::brief).toList()),
                        Element.of(
                                "jobstatuslist",
                                jobs.stream().map(CarteStatus::brief).toList())));
    }

    private static Element brief(CarteObject object) {
        return status(object, List.of(), new LogPart("", 0, 0), Optional.empty());
    }

    private record LogPart(String text, long from, long end) {}

    /** @param readable whether the log is left as text, for a page */
    Element detailed(CarteObject found, long from, boolean readable) {
        if (found.run().isEmpty()) {
            return brief(found);
        }
        // The status is read before the log, so that a client which sees the end has all the lines too.
        Runs.RunDetail detail = runs.detail(found.run().get().id());
        String text = logText(detail, from);
        RunSummary run = detail.run();
        return status(
                CarteObject.of(run),
                detail.tree() == null ? List.of() : detail.tree().steps(),
                new LogPart(readable ? text : encode(text), from, detail.logLines()),
                run.status().hasEnded() ? Optional.of(result(run)) : Optional.empty());
    }

    String logText(Runs.RunDetail detail, long from) {
        long first = Math.max(from, detail.logLines() - logLines);
        return first >= detail.logLines()
                ? ""
                : runs.log(detail.run().id(), first, (int) (detail.logLines() - first)).stream()
                        .map(line -> line.text() + "\n")
                        .collect(Collectors.joining());
    }

    private static String encode(String text) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(Base64.getEncoder().wrap(packed))) {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return "<![CDATA[" + packed.toString(UTF_8) + "]]>";
    }

    private static Element status(CarteObject object, List<StepProgress> steps, LogPart log, Optional<Element> result) {
        boolean isJob = object.kind() == FileKind.JOB;
        boolean paused = object.run().map(RunSummary::status).equals(Optional.of(RunStatus.PAUSED));
        List<Element> tags = new ArrayList<>(List.of(
                tag(isJob ? "jobname" : "transname", object.name()),
                tag("id", object.id()),
                tag("status_desc", object.run().map(CarteStatus::description).orElse("Waiting")),
                tag("error_desc", ""),
                tag(
                        "log_date",
                        object.run()
                                .map(RunSummary::started)
                                .map(time -> DATE.format(time.atZone(ZoneId.systemDefault())))
                                .orElse(""))));
        Element text = tag("logging_string", log.text().isEmpty() ? "<![CDATA[]]>" : log.text());
        tags.addAll(
                isJob
                        ? List.of(text)
                        : List.of(
                                tag("paused", paused),
                                Element.of(
                                        "stepstatuslist",
                                        steps.stream()
                                                .map(step -> step(step, paused))
                                                .toList())));
        tags.add(tag("first_log_line_nr", log.from()));
        tags.add(tag("last_log_line_nr", log.end()));
        result.ifPresent(tags::add);
        if (!isJob) {
            tags.add(text);
        }
        return Element.of(isJob ? "jobstatus" : "transstatus", tags);
    }

    private static String description(RunSummary run) {
        return switch (run.status()) {
            // Kettle's clients take a transformation that is "Waiting" for one that has ended.
            case QUEUED -> run.kind() == FileKind.JOB ? "Waiting" : "Initializing";
            case RUNNING -> "Running";
            case PAUSED -> "Paused";
            case STOPPING -> "Halting";
            case SUCCEEDED -> "Finished";
            case FAILED -> "Finished (with errors)";
            case STOPPED -> "Stopped";
            case INTERRUPTED -> "Stopped (with errors)";
        };
    }

    private static Element step(StepProgress step, boolean paused) {
        Counts counts = step.counts();
        long rows = Math.max(
                Math.max(counts.input(), counts.read()),
                Math.max(counts.output() + counts.updated(), counts.written() + counts.rejected()));
        String description = switch (step.state()) {
            case WAITING -> "Idle";
            case RUNNING -> paused ? "Paused" : "Running";
            case FINISHED -> "Finished";
            case STOPPED, FAILED -> "Stopped";
        };
        return Element.of(
                "stepstatus",
                List.of(
                        tag("stepname", step.name()),
                        tag("copy", step.copy()),
                        tag("linesRead", counts.read()),
                        tag("linesWritten", counts.written()),
                        tag("linesInput", counts.input()),
                        tag("linesOutput", counts.output()),
                        tag("linesUpdated", counts.updated()),
                        tag("linesRejected", counts.rejected()),
                        tag("errors", counts.errors()),
                        tag("statusDescription", description),
                        tag("seconds", Math.round(step.elapsedMillis() / 100.0) / 10.0),
                        tag(
                                "speed",
                                step.elapsedMillis() == 0
                                        ? "-"
                                        : String.format(Locale.US, " %,d", rows * 1000 / step.elapsedMillis())),
                        tag("priority", "-"),
                        tag("stopped", description.equals("Stopped")),
                        tag("paused", description.equals("Paused"))));
    }

    private static Element result(RunSummary run) {
        RunOutcome outcome = Objects.requireNonNullElse(
                run.outcome(), new RunOutcome(1, false, 0, 0, Counts.of(Result.EMPTY.failed()::count), 0, null, null));
        Counts counts = outcome.counts();
        return Element.of(
                "result",
                List.of(
                        tag("lines_input", counts.input()),
                        tag("lines_output", counts.output()),
                        tag("lines_read", counts.read()),
                        tag("lines_written", counts.written()),
                        tag("lines_updated", counts.updated()),
                        tag("lines_rejected", counts.rejected()),
                        tag("lines_deleted", counts.deleted()),
                        tag("nr_errors", counts.errors()),
                        tag("nr_files_retrieved", counts.filesRetrieved()),
                        tag("entry_nr", outcome.entryNumber()),
                        tag("result", outcome.result()),
                        tag("exit_status", outcome.exitStatus()),
                        tag("is_stopped", run.status() == RunStatus.STOPPED || run.status() == RunStatus.INTERRUPTED),
                        tag("log_channel_id", run.id()),
                        tag("log_text", ""),
                        tag(
                                "elapsedTimeMillis",
                                run.started() == null || run.ended() == null
                                        ? 0
                                        : Duration.between(run.started(), run.ended())
                                                .toMillis()),
                        tag("executionId", "")));
    }
}
