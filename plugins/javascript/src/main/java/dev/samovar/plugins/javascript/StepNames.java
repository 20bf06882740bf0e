package dev.samovar.plugins.javascript;

import static dev.samovar.plugins.javascript.Builtin.ANY;
import static dev.samovar.plugins.javascript.Builtin.action;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Execution;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.step.StepContext;
import dev.samovar.api.variable.VariableScope;
import dev.samovar.plugins.javascript.Builtin.Arguments;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.pentaho.di.core.exception.KettleStepException;
import org.pentaho.di.core.row.RowMeta;
import org.pentaho.di.core.row.RowMetaInterface;
import org.pentaho.di.trans.steps.scriptvalues_mod.ScriptValuesMod;

/** Everything but fields that Kettle puts in a step's scope. The functions that concern the run itself are here too. */
final class StepNames {
    private final JavaScriptStep settings;
    private final ScriptSession session;
    private final StepContext context;
    private final ScriptValuesMod step;
    private final RowVariables row;
    private final FileFunctions files;
    private final List<Function<String, @Nullable Builtin>> families;
    private @Nullable Schema written;

    StepNames(
            JavaScriptStep settings,
            ScriptSession session,
            StepContext context,
            ScriptValuesMod step,
            RowVariables row) {
        this.settings = settings;
        this.session = session;
        this.context = context;
        this.step = step;
        this.row = row;
        files = new FileFunctions(context);
        families = List.of(
                this::find,
                new TextFunctions()::find,
                new NumberFunctions()::find,
                new DateFunctions(context.variables())::find,
                files::find,
                new OutsideFunctions(context)::find);
    }

    @Nullable
    Object valueOf(String name) {
        for (var family : families) {
            Builtin function = family.apply(name);
            if (function != null) {
                return function.named(name, session.globals());
            }
        }
        return switch (name) {
            case "CONTINUE_TRANSFORMATION" -> RowLoop.CONTINUE;
            case "SKIP_TRANSFORMATION" -> RowLoop.SKIP;
            case "ABORT_TRANSFORMATION" -> RowLoop.ABORT;
            case "ERROR_TRANSFORMATION" -> RowLoop.FAIL;
            case "sendMail" -> session.builtIn("send-mail.js");
            case "_step_" -> session.wrap(step);
            case "_TransformationName_" -> step.getTrans().getName();
            case "rowMeta" -> session.wrap(step.getInputRowMeta());
            default -> settings.tab(name).map(JavaScriptStep.Tab::script).orElse(null);
        };
    }

    private @Nullable Builtin find(String name) {
        return switch (name) {
            case "getVariable" -> Builtin.of(2, 2, a -> context.variables().get(a.text(0), a.text(1)));
            case "setVariable" -> action(3, 3, a -> setVariable(a.text(0), a.text(1), a.text(2)));
            case "getEnvironmentVar" ->
                Builtin.of(
                        1,
                        1,
                        a -> context.variables()
                                .get(a.text(0), context.topLevelVariables().get(a.text(0), "")));
            case "setEnvironmentVar" ->
                action(2, 2, a -> context.topLevelVariables().set(a.text(0), a.text(1)));
            case "getTransformationName" ->
                Builtin.of(0, ANY, a -> step.getTrans().getName());
            case "getProcessCount" -> Builtin.of(1, 1, a -> (double) count(a.text(0)));
            case "getInputRowMeta" -> Builtin.of(0, 0, a -> step.getInputRowMeta());
            case "getOutputRowMeta" -> Builtin.of(0, 0, a -> step.getOutputRowMeta());
            case "createRowCopy" -> Builtin.of(1, 1, a -> row.copy(a.rounded(0)));
            case "putRow" -> action(1, 1, this::putRow);
            case "writeToLog" -> action(1, 2, this::log);
            case "print" -> action(0, ANY, a -> System.out.print(joined(a)));
            case "println" -> action(0, ANY, a -> System.out.println(joined(a)));
            // Kettle shows a dialog only in Spoon.
            case "Alert" ->
                Builtin.of(0, ANY, a -> {
                    context.log().detailed("Alert: " + joined(a));
                    return "";
                });
            case "LoadScriptFromTab" -> action(0, ANY, a -> texts(a).forEach(this::loadTab));
            case "LoadScriptFile" ->
                action(
                        0,
                        ANY,
                        a -> texts(a).map(context.files()::resolve)
                                .forEach(path -> session.load(path.toString(), files.read(path, ""))));
            default -> null;
        };
    }

    private static Stream<String> texts(Arguments arguments) {
        return IntStream.range(0, arguments.count()).mapToObj(arguments::text);
    }

    private static String joined(Arguments arguments) {
        return texts(arguments).collect(Collectors.joining());
    }

    /** A scope that reaches past the outermost run ends there. */
    private void setVariable(String name, String value, String scope) {
        int callers = switch (scope) {
            case "p" -> 1;
            case "g" -> 2;
            case "r", "s" -> Integer.MAX_VALUE;
            default ->
                throw new SamovarException(ErrorCode.SCRIPT, "The scope '" + scope + "' is not one of s, r, p and g");
        };
        context.setVariable(name, value, scope.equals("s") ? VariableScope.TOP_LEVEL_RUN : VariableScope.CURRENT_FILE);
        Optional<Execution> caller = context.execution().caller();
        for (int level = 0; level < callers && caller.isPresent(); level++) {
            caller.get().variables().set(name, value);
            caller = caller.get().caller();
        }
    }

    private long count(String kind) {
        return switch (kind.toLowerCase(Locale.ROOT)) {
            case "i" -> step.getLinesInput();
            case "o" -> step.getLinesOutput();
            case "r" -> step.getLinesRead();
            case "u" -> step.getLinesUpdated();
            case "w" -> step.getLinesWritten();
            case "e" -> step.getLinesRejected();
            default -> 0;
        };
    }

    private void putRow(Arguments arguments) throws KettleStepException {
        RowMetaInterface layout = step.getOutputRowMeta();
        if (written == null || written.size() != layout.size()) {
            written = RowMeta.schemaOf(layout);
        }
        Object[] given = (Object[]) Context.jsToJava(arguments.get(0), Object[].class);
        step.putRow(layout, ResultRows.fit(Arrays.copyOf(given, written.size(), Object[].class), written));
    }

    private void log(Arguments arguments) {
        int message = arguments.count() - 1;
        LogLevel level = switch (message == 0 ? "d" : arguments.text(0).toLowerCase(Locale.ROOT)) {
            case "e" -> LogLevel.ERROR;
            case "m" -> LogLevel.MINIMAL;
            case "b" -> LogLevel.BASIC;
            case "l" -> LogLevel.DETAILED;
            case "r" -> LogLevel.ROW_LEVEL;
            default -> LogLevel.DEBUG;
        };
        if (!arguments.isAbsent(message) && context.log().shows(level)) {
            context.log().log(level, arguments.text(message));
        }
    }

    private void loadTab(String name) {
        // Kettle goes on without the tab, so files in use hold such calls.
        settings.tab(name)
                .ifPresentOrElse(
                        tab -> session.load(name, tab.script()),
                        () -> context.log().basic("There is no tab '" + name + "' to load"));
    }
}
