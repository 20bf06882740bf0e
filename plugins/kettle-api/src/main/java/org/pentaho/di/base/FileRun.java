package org.pentaho.di.base;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.kettle.UserCodeScope;
import java.util.Arrays;
import java.util.Date;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.Result;
import org.pentaho.di.core.logging.LogLevel;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.job.Job;
import org.pentaho.di.trans.Trans;

/** A transformation or job: either one that is under way, or one that users' code sets up and starts. */
public abstract class FileRun extends ParameterSpace {
    private final @Nullable Execution execution;
    private final @Nullable Runnable stop;
    private @Nullable LogLevel logLevel;
    private @Nullable Result previousResult;
    private @Nullable CompletableFuture<Result> outcome;

    /** {@code stop} is null for a run that the code at hand cannot stop. */
    protected FileRun(Environment environment, Execution execution, @Nullable Runnable stop) {
        super(environment, execution.file(), execution.variables(), execution.passedParameters());
        this.execution = execution;
        this.stop = stop;
    }

    /** As in Kettle, it shares its variables with its file. */
    protected FileRun(AbstractMeta meta) {
        super(
                UserCodeScope.run(),
                ((ParameterSpace) meta).file(),
                new dev.samovar.api.variable.Variables(),
                ((ParameterSpace) meta).parameterValues());
        shareVariablesWith(meta);
        this.execution = null;
        this.stop = null;
    }

    private Optional<Execution> caller() {
        return execution == null ? Optional.of(environment().execution()) : execution.caller();
    }

    public @Nullable Job getParentJob() {
        return caller().filter(caller -> caller.file().isJob())
                .map(caller -> Job.of(environment(), caller, null))
                .orElse(null);
    }

    public @Nullable Trans getParentTrans() {
        return caller().filter(caller -> !caller.file().isJob())
                .map(caller -> Trans.of(environment(), caller, null))
                .orElse(null);
    }

    @Override
    public @Nullable VariableSpace getParentVariableSpace() {
        Job job = getParentJob();
        return job != null ? job : getParentTrans();
    }

    @Override
    public String getLogChannelId() {
        return execution == null ? super.getLogChannelId() : execution.id();
    }

    public String[] getArguments() {
        return underWay("getArguments").arguments().toArray(String[]::new);
    }

    public Date getCurrentDate() {
        return Date.from(underWay("getCurrentDate").startTime());
    }

    public @Nullable Result getPreviousResult() {
        return execution == null ? previousResult : Result.of(execution.previousResult());
    }

    public void setPreviousResult(Result result) {
        requireNotUnderWay("setPreviousResult");
        previousResult = result;
    }

    public void setLogLevel(LogLevel level) {
        requireNotUnderWay("setLogLevel");
        logLevel = level;
    }

    public void stopAll() {
        if (stop == null) {
            throw unsupported("stopAll", "only on the transformation or job that holds the code");
        }
        stop.run();
    }

    public boolean isStopped() {
        return environment() instanceof RunContext context && context.isStopped();
    }

    protected final void launch(@Nullable String @Nullable [] arguments) {
        requireNotUnderWay("start");
        RunContext context = (RunContext) environment();
        Call call = new Call(file());
        variableValues().asMap().forEach(call::variable);
        parameterValues().forEach(call::parameter);
        if (arguments != null) {
            call.arguments(Arrays.stream(arguments).map(Const::nullToEmpty).toList());
        }
        if (logLevel != null) {
            call.logLevel(logLevel.toSamovar());
        }
        if (previousResult != null) {
            call.previousResult(previousResult.toSamovar());
        }
        Launches launches = context.shared(Lifetime.STEP, Launches.class, Launches.class, Launches::new);
        outcome = launches.start(getName(), () -> Result.of(context.run(call)));
    }

    public void waitUntilFinished() {
        getResult();
    }

    public boolean isFinished() {
        return outcome != null && outcome.isDone();
    }

    /** Waits for the end of the run. */
    public Result getResult() {
        if (outcome == null) {
            throw unsupported("getResult", "only on a transformation or job that the code has started");
        }
        return outcome.join();
    }

    public int getErrors() {
        return Math.toIntExact(getResult().getNrErrors());
    }

    private Execution underWay(String method) {
        if (execution == null) {
            throw unsupported(method, "only on a transformation or job that was running before the code");
        }
        return execution;
    }

    private void requireNotUnderWay(String method) {
        if (execution != null) {
            throw unsupported(method, "only on a transformation or job that the code has created");
        }
    }

    private SamovarException unsupported(String method, String when) {
        return new SamovarException(
                ErrorCode.UNSUPPORTED_SETTING,
                "Samovar provides " + getClass().getSimpleName() + "." + method + " " + when);
    }

    /** The runs that a step or entry has started. It waits for them, so that none outlives it. */
    private static final class Launches implements AutoCloseable {
        private final Set<CompletableFuture<Result>> running = ConcurrentHashMap.newKeySet();

        CompletableFuture<Result> start(String name, Supplier<Result> work) {
            running.removeIf(CompletableFuture::isDone);
            CompletableFuture<Result> outcome =
                    CompletableFuture.supplyAsync(work, task -> new Thread(task, name).start());
            running.add(outcome);
            return outcome;
        }

        @Override
        public void close() {
            // How a run ended is for the code that started it to ask.
            running.forEach(outcome -> outcome.handle((result, failure) -> true).join());
        }
    }
}
