package dev.samovar.kernel.run;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogTable;
import dev.samovar.api.run.LoggedRun;
import dev.samovar.api.run.Resources;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.RunFollower;
import dev.samovar.api.variable.VariableScope;
import dev.samovar.api.variable.Variables;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.log.LogSink;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One run of one file: its variables, its log and its place among its callers. */
public final class FileRun implements Execution {
    private final Session session;
    private final @Nullable FileRun caller;
    private final Call call;
    private final Variables variables;
    private final Map<String, String> passedParameters = new LinkedHashMap<>();
    private final KettleLog log;
    private final StopSignal stop;
    private final Resources resources = new Resources();
    private volatile boolean unsupported;
    private final Instant startTime = Instant.now();
    private volatile RunFollower.Following following = RunFollower.Following.NONE;

    FileRun(
            Session session,
            @Nullable FileRun caller,
            Call call,
            Variables inherited,
            KettleLog callerLog,
            StopSignal stop) {
        this.session = session;
        this.caller = caller;
        this.call = call;
        this.stop = stop;
        this.log = new KettleLog(
                sink(call, callerLog).and((level, line) -> following.logLine(line)),
                call.logLevel().orElse(callerLog.level()),
                call.file().name());
        variables = session.variables().copy();
        if (call.inheritsVariables()) {
            variables.setAll(inherited.asMap());
        }
        variables.setAll(call.variables());
        InternalVariables.describe(call.file(), call.id(), session.repository(), variables);
        call.variables().forEach((name, value) -> {
            if (call.parameters().containsKey(name)) {
                passedParameters.put(name, value);
            }
        });
        for (KettleFile.Parameter parameter : call.file().parameters()) {
            String passed = call.parameters().getOrDefault(parameter.name(), "");
            passedParameters.put(parameter.name(), passed);
            variables.set(parameter.name(), passed.isEmpty() ? parameter.defaultValue() : passed);
        }
    }

    private static LogSink sink(Call call, KettleLog callerLog) {
        if (call.logCopy().isEmpty()) {
            return callerLog.sink();
        }
        Consumer<String> copy = call.logCopy().get();
        return callerLog.sink().and((level, line) -> {
            synchronized (copy) {
                copy.accept(line);
            }
        });
    }

    /** A run that this one calls, and that has not started. */
    public FileRun child(Call childCall, Variables inherited, StopSignal callerStop) {
        return new FileRun(session, this, childCall, inherited, log, callerStop.child());
    }

    /** Tells the followers of the callers about this run, and gives it one of its own if it has a log table. */
    void beginFollowing() {
        for (FileRun run = caller; run != null; run = run.caller) {
            run.following.called(this);
        }
        if (session.writesLogTables() && LogTable.anyIn(this)) {
            PluginContext context =
                    new PluginContext(this, file().name(), file().name(), variables, resources, new StopSignal());
            try {
                RunFollower follower = context.extension(RunFollower.POINT, RunFollower.LOG_TABLES, RunFollower.class)
                        .orElseThrow(
                                () -> new SamovarException(ErrorCode.MISSING_PLUGIN, "No plugin writes log tables"));
                following = PluginContext.callInto(follower.getClass(), () -> follower.follow(context));
            } catch (SamovarException e) {
                throw e.at(file().path().toString());
            }
        }
    }

    /** Logs why the run, or one of its steps or entries, has failed. */
    public void report(KettleLog to, SamovarException failure) {
        to.failure(failure);
        if (failure.code() == ErrorCode.UNSUPPORTED_SETTING || failure.code() == ErrorCode.MISSING_PLUGIN) {
            unsupported = true;
        }
    }

    /** Whether it has failed where Kettle would have gone on. What its author does about failures then does not apply. */
    public boolean isUnsupported() {
        return unsupported;
    }

    public RunFollower.Following following() {
        return following;
    }

    @Override
    public LoggedRun logged() {
        return following.logged().orElseGet(() -> LoggedRun.withoutTable(this));
    }

    void checkCallDepth() {
        if (caller != null && file().isJob() && caller.file().path().equals(file().path())) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    file().path() + ": a job cannot call its own file. Draw a hop back to make a loop");
        }
        int depth = 0;
        for (FileRun run = caller; run != null; run = run.caller) {
            depth++;
        }
        if (depth > Session.MAX_CALL_DEPTH) {
            throw new SamovarException(
                    ErrorCode.LIMIT,
                    file().path() + ": calls are nested more than " + Session.MAX_CALL_DEPTH
                            + " deep. Do some files call each other without end?");
        }
    }

    /** As in Kettle, a job that a step runs is a root job of its own. */
    private @Nullable FileRun nextInScope() {
        return caller != null && file().isJob() && !caller.file().isJob() ? null : caller;
    }

    void setVariable(String name, @Nullable String value, VariableScope scope) {
        int jobsNeeded = switch (scope) {
            case NEAREST_JOB -> 1;
            case CALLING_JOB -> 2;
            default -> 0;
        };
        boolean toTheTop = scope == VariableScope.ROOT_JOB || scope == VariableScope.TOP_LEVEL_RUN;
        List<FileRun> reached = new ArrayList<>();
        int jobs = 0;
        for (FileRun run = this;
                run != null && (toTheTop || reached.isEmpty() || jobs < jobsNeeded);
                run = run.nextInScope()) {
            reached.add(run);
            jobs += run.file().isJob() ? 1 : 0;
        }
        if (jobs < jobsNeeded) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING,
                    "The variable " + name + " cannot be set in "
                            + (jobs == 0
                                    ? "the parent job, because no job runs this file"
                                    : "the calling job, because no job has called this one"));
        }
        reached.forEach(run -> run.variables.set(name, value));
        if (scope == VariableScope.TOP_LEVEL_RUN) {
            session.variables().set(name, value);
        }
    }

    public Session session() {
        return session;
    }

    public Call call() {
        return call;
    }

    public KettleLog log() {
        return log;
    }

    public StopSignal stopSignal() {
        return stop;
    }

    Resources resources() {
        return resources;
    }

    @Override
    public String id() {
        return call.id();
    }

    @Override
    public KettleFile file() {
        return call.file();
    }

    @Override
    public Variables variables() {
        return variables;
    }

    @Override
    public Map<String, String> passedParameters() {
        return Collections.unmodifiableMap(passedParameters);
    }

    @Override
    public List<String> arguments() {
        return call.arguments();
    }

    @Override
    public Result previousResult() {
        return call.previousResult();
    }

    @Override
    public Instant startTime() {
        return startTime;
    }

    @Override
    public Optional<Execution> caller() {
        return Optional.ofNullable(caller);
    }

    @Override
    public <T> T shared(Object key, Class<T> type, Supplier<T> factory) {
        return resources.shared(key, type, factory);
    }
}
