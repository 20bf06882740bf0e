package dev.samovar.plugins.java;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.step.Task;
import dev.samovar.library.kettle.UserCodeScope;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.core.variables.VariableSpace;
import org.pentaho.di.trans.step.RunningStep;
import org.pentaho.di.trans.step.StepMeta;
import org.pentaho.di.trans.steps.userdefinedjavaclass.TransformClassBase;
import org.pentaho.di.trans.steps.userdefinedjavaclass.UserDefinedJavaClass;
import org.pentaho.di.trans.steps.userdefinedjavaclass.UserDefinedJavaClassData;
import org.pentaho.di.trans.steps.userdefinedjavaclass.UserDefinedJavaClassMeta;

/** Takes one instance of the user's class through Kettle's life of a step. */
final class UserClassTask implements Task {
    private static final Pattern PROCESS_ROW = Pattern.compile("boolean\\s+processRow\\s*\\([^{]*\\{");
    private static final Pattern USES_LAYOUT = Pattern.compile("RowMeta\\b|\\bFields\\s*\\.");

    private final CompiledCode code;
    private final Class<? extends TransformClassBase> type;
    private final StepContext context;
    private final RunningStep step;
    private final UserDefinedJavaClass parent;
    private final UserDefinedJavaClassMeta meta;
    private final UserDefinedJavaClassData data;
    private volatile @Nullable TransformClassBase instance;

    private interface Action {
        void run() throws Exception;
    }

    UserClassTask(UserClass settings, CompiledCode code, StepContext context) {
        this.code = code;
        this.type = code.type(settings.mainTab().name()).asSubclass(TransformClassBase.class);
        this.context = context;
        this.step = new RunningStep(context);
        this.parent = new UserDefinedJavaClass(step);
        this.meta = settings.newMeta();
        this.data = settings.newData();
        if (!settings.hasMainInput(context)
                || !mayNeedLayoutToStart(settings.mainTab().source())) {
            try {
                inUserCode(() -> {
                    describeRows(null);
                    start();
                });
            } catch (SamovarException failure) {
                disposeAfter(failure);
                throw failure;
            }
        }
    }

    /**
     * Kettle knows the input's layout before any row moves, and here only the running input tells it. So a class that
     * may ask for it outside processRow is initialised late, when the layout has arrived.
     */
    static boolean mayNeedLayoutToStart(String source) {
        Matcher method = PROCESS_ROW.matcher(source);
        if (!method.find()) {
            return true;
        }
        int end = method.end();
        for (int depth = 1; depth > 0 && end < source.length(); end++) {
            depth += source.charAt(end) == '{' ? 1 : source.charAt(end) == '}' ? -1 : 0;
        }
        return (end == source.length() && !source.endsWith("}"))
                ? USES_LAYOUT.matcher(source).find()
                : USES_LAYOUT
                        .matcher(source.substring(0, method.start()) + source.substring(end))
                        .find();
    }

    @Override
    public void run(StepContext unused) {
        inUserCode(() -> {
            RowMetaInterface input = parent.getInputRowMeta();
            if (input != null || instance == null) {
                describeRows(input);
            }
            TransformClassBase user = instance == null ? start() : instance;
            user.initBeforeStart();
            while (!step.stopRequested() && user.processRow(meta, data)) {
                context.throwIfStopped();
            }
        });
        context.throwIfStopped();
        step.conclude();
    }

    private void describeRows(@Nullable RowMetaInterface input) throws ReflectiveOperationException {
        data.inputRowMeta = input == null ? new RowMeta() : input;
        data.outputRowMeta = data.inputRowMeta.clone();
        type.getMethod(
                        "getFields",
                        boolean.class,
                        RowMetaInterface.class,
                        String.class,
                        RowMetaInterface[].class,
                        StepMeta.class,
                        VariableSpace.class,
                        List.class)
                .invoke(
                        null,
                        meta.isClearingResultFields(),
                        data.outputRowMeta,
                        context.name(),
                        null,
                        null,
                        parent,
                        meta.getFieldInfo());
    }

    private TransformClassBase start() throws ReflectiveOperationException {
        TransformClassBase user = type.getConstructor(
                        UserDefinedJavaClass.class, UserDefinedJavaClassMeta.class, UserDefinedJavaClassData.class)
                .newInstance(parent, meta, data);
        instance = user;
        if (!user.init(meta, data)) {
            throw new SamovarException(ErrorCode.SCRIPT, "init() returned false");
        }
        context.onStop(() -> {
            try {
                inUserCode(() -> user.stopRunning(meta, data));
            } catch (SamovarException e) {
                // The run is ending for another reason, which this must not hide.
                context.log().error(e.getMessage());
            }
        });
        return user;
    }

    @Override
    public void close() {
        TransformClassBase user = instance;
        if (user != null) {
            instance = null;
            long errors = parent.getErrors();
            inUserCode(() -> user.dispose(meta, data));
            if (parent.getErrors() > errors) {
                step.conclude();
            }
        }
    }

    /** Kettle disposes of a step whose init has failed, and code relies on that to close what it had opened. */
    private void disposeAfter(SamovarException failure) {
        try {
            close();
        } catch (SamovarException also) {
            failure.addSuppressed(also);
        }
    }

    private void inUserCode(Action action) {
        try (var unused = new UserCodeScope(context, code)) {
            action.run();
        } catch (Exception | LinkageError | AssertionError | StackOverflowError thrown) {
            // What a stop makes the code throw, such as an interruption, is no fault of its own.
            if (thrown instanceof InterruptedException || thrown.getCause() instanceof InterruptedException) {
                context.throwIfStopped();
            }
            throw code.explain(thrown, step.rowsRead());
        }
    }
}
