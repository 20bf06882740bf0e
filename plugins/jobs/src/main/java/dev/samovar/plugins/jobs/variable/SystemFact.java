package dev.samovar.plugins.jobs.variable;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.Counter;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.LoggedRun;
import dev.samovar.api.run.Result;
import dev.samovar.api.step.StepEnvironment;
import java.text.SimpleDateFormat;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Date;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One of the things that Get system info can tell. */
record SystemFact(ValueType type, Function<StepEnvironment, @Nullable Object> value) {
    private static final String ARGUMENT = "command line argument ";
    private static final String PREVIOUS = "previous result ";

    /** By the name in Kettle's files. */
    static SystemFact named(String given) {
        String name = given.strip().toLowerCase(Locale.ROOT);
        if (name.startsWith(ARGUMENT) && name.substring(ARGUMENT.length()).matches("[1-9]|10")) {
            int index = Integer.parseInt(name.substring(ARGUMENT.length())) - 1;
            return text(step -> step.execution().arguments().stream()
                    .skip(index)
                    .findFirst()
                    .filter(text -> !text.isEmpty())
                    .orElse(null));
        }
        if (name.startsWith(PREVIOUS)) {
            return ofPreviousResult(name.substring(PREVIOUS.length()));
        }
        return switch (name) {
            case "" -> new SystemFact(ValueType.NONE, step -> null);
            case "system date (variable)" -> date(step -> Instant.now());
            case "system date (fixed)" -> date(step -> step.execution().startTime());
            case "start date range" -> date(step -> step.execution().logged().rangeStart());
            case "end date range" -> date(step -> step.execution().logged().rangeEnd());
            case "job start date range" ->
                date(step -> rootJob(step).map(LoggedRun::rangeStart).orElse(null));
            case "job end date range" ->
                date(step -> rootJob(step).map(LoggedRun::rangeEnd).orElse(null));
            case "batch id" -> whole(step -> step.execution().logged().batchId());
            case "job batch id" -> whole(step -> passedBatchId(step.execution()));
            case "copy of step" -> whole(StepEnvironment::copy);
            case "transformation name" -> text(step -> step.execution().file().name());
            case "transformation file name" ->
                text(step -> FileAccess.url(step.execution().file().path()));
            case "user modified" -> text(step -> step.execution().file().info().text("modified_user"));
            case "date modified" ->
                savedDate(step -> step.execution().file().info().text("modified_date"), "yyyy/MM/dd HH:mm:ss.SSS");
            case "kettle version", "kettle build version" ->
                text(step -> step.variables().get("Internal.Kettle.Version"));
            case "kettle build date" ->
                savedDate(step -> step.variables().get("Internal.Kettle.Build.Date", ""), "yyyy-MM-dd-HH.mm.ss");
            case "hostname" -> text(StepEnvironment::hostName);
            case "hostname real" -> text(step -> Machine.realHostName());
            case "ip address" -> text(step -> Machine.address());
            default -> Periods.find(name).map(SystemFact::ofPeriod).orElseGet(() -> ofProcess(name));
        };
    }

    private static SystemFact ofPeriod(Function<LocalDate, LocalDateTime> period) {
        return date(step -> period.apply(LocalDate.now(ZoneId.systemDefault()))
                .atZone(ZoneId.systemDefault())
                .toInstant());
    }

    private static SystemFact ofProcess(String name) {
        Runtime jvm = Runtime.getRuntime();
        return whole(
                switch (name) {
                    case "current pid" -> step -> ProcessHandle.current().pid();
                    case "jvm max memory" -> step -> jvm.maxMemory();
                    case "jvm total memory" -> step -> jvm.totalMemory();
                    case "jvm free memory" -> step -> jvm.freeMemory();
                    case "jvm available memory" -> step -> jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory();
                    case "available processors" -> step -> jvm.availableProcessors();
                    case "jvm cpu time" -> step -> Machine.measure("ProcessCpuTime") / 1_000_000;
                    case "total physical memory size" -> step -> Machine.measure("TotalMemorySize");
                    case "free physical memory size" -> step -> Machine.measure("FreeMemorySize");
                    case "total swap space size" -> step -> Machine.measure("TotalSwapSpaceSize");
                    case "free swap space size" -> step -> Machine.measure("FreeSwapSpaceSize");
                    case "committed virtual memory size" -> step -> Machine.measure("CommittedVirtualMemorySize");
                    default -> throw unknown(name);
                });
    }

    private static SystemFact ofPreviousResult(String part) {
        if (part.equals("result") || part.equals("is stopped")) {
            // Without a job there is no previous result, which Kettle reports as false.
            return new SystemFact(
                    ValueType.BOOLEAN,
                    step -> part.equals("result")
                            ? step.execution().caller().isPresent()
                                    && step.execution().previousResult().success()
                            : step.execution().previousResult().stopped());
        }
        java.util.function.ToLongFunction<Result> number = switch (part) {
            case "exist status" -> Result::exitStatus;
            case "entry nr" -> Result::entryNumber;
            case "nr rows" ->
                result -> result.batches().stream().mapToLong(Batch::size).sum();
            case "nr files" -> result -> result.files().size();
            case "nr errors" -> Result::errors;
            case "nr files retrieved" -> result -> result.count(Counter.FILES_RETRIEVED);
            case "nr lines input" -> result -> result.count(Counter.INPUT);
            case "nr lines output" -> result -> result.count(Counter.OUTPUT);
            case "nr lines read" -> result -> result.count(Counter.READ);
            case "nr lines written" -> result -> result.count(Counter.WRITTEN);
            case "nr lines updated" -> result -> result.count(Counter.UPDATED);
            case "nr lines deleted" -> result -> result.count(Counter.DELETED);
            case "nr lines rejected", "nr lines rejeted" -> result -> result.count(Counter.REJECTED);
            default -> throw unknown(PREVIOUS + part);
        };
        return whole(step -> number.applyAsLong(step.execution().previousResult()));
    }

    /** A job hands on its caller's batch id if it was given one, and otherwise its own. */
    private static long passedBatchId(Execution run) {
        Optional<Execution> job = passingCaller(run);
        return job.isEmpty()
                ? 0
                : passingCaller(job.get())
                        .filter(outer -> outer.logged().batchId() > 0)
                        .orElse(job.get())
                        .logged()
                        .batchId();
    }

    private static Optional<Execution> passingCaller(Execution run) {
        return run.caller()
                .filter(caller -> caller.file().isJob() && caller.file().info().flag("pass_batchid", false));
    }

    private static Optional<LoggedRun> rootJob(StepEnvironment step) {
        return step.execution().callers().stream()
                .filter(run -> run.file().isJob())
                .reduce((inner, outer) -> outer)
                .map(Execution::logged);
    }

    private static SamovarException unknown(String name) {
        return SamovarException.unsupported("type", "Samovar cannot tell the '" + name + "'");
    }

    private static SystemFact text(Function<StepEnvironment, @Nullable Object> value) {
        return new SystemFact(ValueType.STRING, value);
    }

    private static SystemFact whole(java.util.function.ToLongFunction<StepEnvironment> value) {
        return new SystemFact(ValueType.INTEGER, value::applyAsLong);
    }

    private static SystemFact date(Function<StepEnvironment, @Nullable Instant> value) {
        return new SystemFact(
                ValueType.DATE,
                step -> Optional.ofNullable(value.apply(step)).map(Date::from).orElse(null));
    }

    private static SystemFact savedDate(Function<StepEnvironment, String> text, String mask) {
        return new SystemFact(
                ValueType.DATE,
                step -> new SimpleDateFormat(mask).parse(text.apply(step), new java.text.ParsePosition(0)));
    }
}
