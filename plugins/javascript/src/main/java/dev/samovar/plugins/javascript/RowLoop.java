package dev.samovar.plugins.javascript;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Rejection;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.kettle.CodePlace;
import dev.samovar.plugins.javascript.JavaScriptStep.Tab;
import dev.samovar.plugins.javascript.JavaScriptStep.When;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.trans.step.RunningStep;
import org.pentaho.di.trans.steps.scriptvalues_mod.ScriptValuesMod;

/** Runs one step copy's scripts over its input. */
final class RowLoop {
    static final int CONTINUE = 0;
    static final int SKIP = 1;
    static final int ABORT = -1;
    static final int FAIL = -2;

    private static final String ERROR_CODE = "SCR-001";

    private final JavaScriptStep settings;
    private final ScriptSession session;
    private final StepContext context;
    private final RunningStep step;
    private final RowVariables variables;
    private final ResultRows results;
    private final Tab rowTab;
    private final Script rowScript;

    RowLoop(JavaScriptStep settings, Schema input, ScriptSession session, StepContext context) {
        this.settings = settings;
        this.session = session;
        this.context = context;
        Schema output = settings.outputOf(input);
        step = new RunningStep(context);
        RowMeta inputLayout = RowMeta.of(input);
        var view = new ScriptValuesMod(step, RowMeta.of(output));
        view.setInputRowMeta(inputLayout);
        variables = new RowVariables(input, settings.compatible(), session);
        session.globals().supplyOnDemand(new StepNames(settings, session, context, view, variables)::valueOf);
        rowTab = settings.tab(When.EACH_ROW);
        variables.declare(
                rowTab.script(),
                settings.fields().stream()
                        .map(JavaScriptStep.ResultField::variable)
                        .toList());
        results = new ResultRows(settings, input, output, variables, context.outputs());
        step.beforeOutput(results::goRowByRow);
        rowScript = session.compile(rowTab.name(), rowTab.script());
    }

    void run(Batch first) {
        Tab start = settings.tab(When.START);
        Tab end = settings.tab(When.END);
        Script endScript = end.script().isEmpty() ? null : session.compile(end.name(), end.script());
        if (!start.script().isEmpty()) {
            variables.moveTo(first, 0);
            session.run(session.compile(start.name(), start.script()), start.name(), 0);
        }
        for (Batch batch = first; batch != null; batch = context.input().next()) {
            if (!process(batch)) {
                step.conclude();
                context.stopSources();
                return;
            }
        }
        if (endScript != null) {
            session.run(endScript, end.name(), 0);
        }
        step.conclude();
    }

    /** Returns false if the script has ended the transformation. */
    private boolean process(Batch batch) {
        results.begin(batch);
        boolean goesOn = true;
        for (int row = 0; row < batch.size() && goesOn; row++) {
            context.throwIfStopped();
            step.countRead();
            variables.moveTo(batch, row);
            int status = statusOf(batch, row);
            if (status != CONTINUE && status != SKIP && status != ABORT) {
                results.flush();
                throw session.place(rowTab.name(), 0)
                        .failure(
                                ErrorCode.ABORTED,
                                "trans_Status was set to " + (status == FAIL ? "ERROR_TRANSFORMATION" : status),
                                step.rowsRead(),
                                null);
            }
            goesOn = status != ABORT && !step.stopRequested();
        }
        results.flush();
        return goesOn;
    }

    private int statusOf(Batch batch, int row) {
        try {
            session.run(rowScript, rowTab.name(), step.rowsRead());
            int status = variables.status();
            if (status == CONTINUE) {
                keep(row);
            }
            return status;
        } catch (SamovarException failure) {
            if (!context.outputs().handlesErrors() || CodePlace.isSetupFault(failure)) {
                results.flush();
                throw failure;
            }
            context.outputs().reject(batch, row, new Rejection(ERROR_CODE, "", failure.getMessage()));
            return SKIP;
        }
    }

    private void keep(int row) {
        try {
            results.add(row);
        } catch (SamovarException | RhinoException e) {
            throw session.place(rowTab.name(), 0).explain(e, step.rowsRead());
        }
        step.countWritten();
    }
}
