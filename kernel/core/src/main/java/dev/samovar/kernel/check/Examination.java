package dev.samovar.kernel.check;

import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.FileReference;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.step.Layouts;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.run.FileRun;
import dev.samovar.kernel.run.PluginContext;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** The check of one step or job entry: it asks the plugin, and turns the answers and failures into findings. */
final class Examination implements Review {
    private final Examined file;
    private final Element element;
    private final PluginContext context;
    private final Set<Finding> findings = new LinkedHashSet<>();
    private final VariableUses uses;
    private final Passing passing = new Passing();
    private final Map<String, Optional<String>> sets = new LinkedHashMap<>();
    private Class<?> plugin = Examination.class;
    private Optional<Layouts> inputs = Optional.empty();
    /** The step, this one or one before it, that has only declared its layout. */
    private Optional<String> doubted = Optional.empty();

    private boolean hasDefaults;
    private boolean injects;

    /** Checks a file that is called, and tells what is learnt of it. */
    @FunctionalInterface
    interface Follower {
        Optional<Examined> follow(FileRun called, boolean injected);
    }

    Examination(Examined file, Element element, PluginContext context) {
        this.file = file;
        this.element = element;
        this.context = context;
        this.uses = new VariableUses(context);
    }

    /** The plugin with its settings, as far as they can be bound. */
    <T> Optional<T> configure(String point, Class<T> kind, List<String> envelope) {
        String type = element.text("type").strip();
        Optional<Settings.Inspection<? extends T>> inspection = attempt(() -> {
            Class<? extends T> found = context.fileRun().session().catalog().require(point, type, kind);
            plugin = found;
            return PluginContext.callInto(found, () -> Settings.inspect(found, element, context.variables(), envelope));
        });
        if (inspection.isEmpty()) {
            return Optional.empty();
        }
        References.forEachSetting(element, (parent, setting) -> {
            ask(() -> uses.scan(setting));
            ForeignNames.problemWith(parent, setting, context)
                    .ifPresent(failure -> reportForeignName(failure, setting.line()));
        });
        inspection.get().problems().forEach(problem -> report(problem.failure(), problem.line()));
        hasDefaults = !inspection.get().problems().isEmpty();
        return inspection.get().value().map(kind::cast);
    }

    private void reportForeignName(SamovarException failure, int line) {
        if (failure.code() == ErrorCode.MISSING_PLUGIN) {
            report(failure, line);
        } else {
            findings.add(new Finding(
                    Finding.Severity.WARNING,
                    failure.code().name(),
                    context.name(),
                    line,
                    failure.getMessage() + ". Change it if it names a file on this machine",
                    ""));
        }
    }

    /** Whether some setting other than an undefined variable is at fault, so that the step's layout is in doubt. */
    boolean isFaulty() {
        return findings.stream().anyMatch(finding -> finding.blocksSupport() || finding.is(ErrorCode.INVALID_SETTING));
    }

    /** Calls into the plugin. What it throws becomes a finding. */
    <T> Optional<T> attempt(Supplier<T> question) {
        try {
            return Optional.of(PluginContext.callInto(plugin, question));
        } catch (RuntimeException | LinkageError | StackOverflowError e) {
            SamovarException failure = Failures.explain(e);
            if (!hasDefaults || failure.code() != ErrorCode.INVALID_SETTING) {
                report(
                        failure,
                        element.search(failure.setting()).orElse(element).line());
            }
            return Optional.empty();
        }
    }

    void ask(Runnable question) {
        attempt(() -> {
            question.run();
            return true;
        });
    }

    private void report(SamovarException failure, int line) {
        ErrorCode code = failure.code();
        String message = failure.getMessage();
        if (code == ErrorCode.UNDEFINED_VARIABLE
                && uses.explains(failure, element, line == 0 ? element.line() : line)) {
            return;
        }
        // An unsupported setting or a syntax error stays one, whatever the variables in its message turn out to be.
        boolean aboutVariable =
                code != ErrorCode.SCRIPT && code != ErrorCode.UNSUPPORTED_SETTING && uses.namesUndefined(message);
        // A plugin may stumble over what the look at its file names has found already.
        if (code == ErrorCode.MISSING_PLUGIN || code == ErrorCode.MISSING_FILE) {
            findings.removeIf(earlier -> earlier.is(code) && earlier.message().startsWith(message));
        }
        if (aboutVariable
                || (element.search(failure.setting()).filter(uses::isUnresolved).isPresent() && !isUnread(failure))) {
            return;
        }
        String type = element.text("type").strip();
        String subject = switch (code) {
            case MISSING_PLUGIN -> plugin == Examination.class ? type : message;
            case UNSUPPORTED_SETTING -> type + " <" + failure.setting() + ">";
            default -> "";
        };
        Finding.Severity severity = code == ErrorCode.OFFLINE ? Finding.Severity.NOTE : Finding.Severity.ERROR;
        findings.add(new Finding(
                severity,
                code.name(),
                context.name(),
                line == 0 ? element.line() : line,
                message + advice(failure),
                subject));
    }

    /** Whether no value of the setting would be honoured. */
    private static boolean isUnread(SamovarException failure) {
        return failure.code() == ErrorCode.UNSUPPORTED_SETTING
                && !failure.getMessage().startsWith("The setting");
    }

    private static String advice(SamovarException failure) {
        if (isUnread(failure)) {
            return ". Switch it off or clear it, if the file can do without";
        }
        return failure.code() == ErrorCode.MISSING_FILE && failure.getMessage().startsWith("Cannot read")
                ? ". Put it there, or correct the name"
                : "";
    }

    void add(Finding.Severity severity, String code, String message) {
        findings.add(new Finding(severity, code, context.name(), element.line(), message, ""));
    }

    void follow(Supplier<List<FileReference>> references, Follower follower) {
        for (FileReference reference : attempt(references).orElse(List.of())) {
            String named = reference.fileName() + reference.directory() + reference.name();
            Optional<KettleFile> called =
                    References.in(named).isEmpty() ? attempt(() -> context.load(reference)) : Optional.empty();
            called.ifPresent(found -> file.calls.add(found.path()));
            Optional<Examined> examined =
                    called.flatMap(found -> follower.follow(passing.to(found, context, this), injects));
            examined.ifPresent(child -> sets.putAll(child.sets));
            file.setsAnyVariable |= examined.map(child -> child.setsAnyVariable).orElse(called.isEmpty());
        }
    }

    boolean reads(String variable) {
        return uses.reads(variable);
    }

    Map<String, Optional<String>> sets() {
        return sets;
    }

    /** Hands what was found to the file. */
    void finish() {
        // What an entry passes or sets can refer to what it has passed or set before.
        findings.addAll(uses.findings(name -> passing.setsVariable(name) || sets.containsKey(name)));
        file.findings.addAll(findings);
        file.sets.putAll(sets);
        context.stopSignal().close();
    }

    @Override
    public Environment environment() {
        return context;
    }

    void knows(Layouts layouts) {
        inputs = Optional.of(layouts);
    }

    @Override
    public Optional<Schema> input() {
        return inputs.flatMap(Layouts::main);
    }

    @Override
    public Optional<Schema> input(String step) {
        return inputs.flatMap(layouts -> layouts.of(step));
    }

    @Override
    public void warn(String message) {
        add(Finding.Severity.WARNING, Finding.LIKELY_MISTAKE, message);
    }

    @Override
    public void differs(String how) {
        add(Finding.Severity.NOTE, Finding.DIFFERS_FROM_KETTLE, how);
    }

    @Override
    public void setsVariable(String name, Optional<String> value) {
        if (References.in(name).isEmpty()) {
            sets.put(name, value);
        } else {
            setsAnyVariable();
        }
    }

    @Override
    public void setsAnyVariable() {
        file.setsAnyVariable = true;
    }

    @Override
    public void readsVariable(String name) {
        uses.noteRead(name);
    }

    @Override
    public void passesParameter(String name, Optional<String> value) {
        if (!name.isEmpty()) {
            passing.parameter(name, value);
        }
    }

    @Override
    public void passesVariable(String name, Optional<String> value) {
        if (!name.isEmpty()) {
            passing.variable(name, value);
        }
    }

    @Override
    public void outputMayDiffer() {
        doubted = doubted.or(() -> Optional.of(context.name()));
    }

    /** A task may reject the rows that it has made, in place of those that it was given. */
    void follows(Examination earlier, boolean byErrorHopOfTask) {
        doubted = doubted.or(() -> byErrorHopOfTask ? Optional.of(earlier.context.name()) : earlier.doubted);
    }

    /** Like {@link #attempt}, for a question whose answer depends on the layout of the input. */
    <T> Optional<T> attemptWithLayout(Supplier<T> question) {
        Set<Finding> before = Set.copyOf(findings);
        Optional<T> answer = attempt(question);
        for (Finding finding : List.copyOf(findings)) {
            if (doubted.isPresent() && !before.contains(finding) && !finding.blocksSupport()) {
                findings.remove(finding);
                findings.add(finding.softened(
                        Finding.Severity.WARNING,
                        "That holds if the rows are as '" + doubted.get() + "' declares them"));
            }
        }
        return answer;
    }

    @Override
    public void injects() {
        injects = true;
    }
}
