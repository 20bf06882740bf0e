package dev.samovar.plugins.javascript;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Lifetime;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.kettle.CodePlace;
import dev.samovar.library.kettle.UserClassLoader;
import dev.samovar.library.kettle.UserCodeScope;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ClassCache;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.WrappedException;

/** Rhino on the current thread, with one global scope, from construction until it is closed. */
final class ScriptSession implements AutoCloseable {
    private static final int INSTRUCTIONS_BETWEEN_STOP_CHECKS = 100_000;
    private static final int DEEPEST_INTERPRETED_CALL = 10_000;
    private static final Pattern UNKNOWN_CLASS = Pattern.compile("\\[JavaPackage ([\\w.$]+)]");

    private final RunContext run;
    private final int optimisation;
    private final Map<String, String> sources = new HashMap<>();
    private final UserCodeScope userCode;
    private final Context context;
    private final Globals globals = new Globals();
    private final StringMethods strings = new StringMethods();

    ScriptSession(RunContext run, String pluginFolder, int optimisation) {
        this.run = run;
        this.optimisation = optimisation;
        ClassLoader loader = UserClassLoader.of(run, pluginFolder, ScriptSession.class);
        userCode = new UserCodeScope(run, loader);
        context = new Contexts(run, loader).enterContext();
        // Reflecting on a Java class takes longer than most scripts, so a loop's scripts share what is known.
        globals.associateValue(
                "ClassCache",
                run.shared(
                        Lifetime.TOP_LEVEL_RUN,
                        List.of(ClassCache.class, loader),
                        ClassCache.class,
                        () -> ClassCache.get(context.initStandardObjects())));
        context.initStandardObjects(globals);
        strings.install(globals);
    }

    private static final class Contexts extends ContextFactory {
        private final RunContext run;

        Contexts(RunContext run, ClassLoader loader) {
            this.run = run;
            initApplicationClassLoader(loader);
        }

        @Override
        protected Context makeContext() {
            Context context = super.makeContext();
            context.setLanguageVersion(Context.VERSION_1_8);
            context.setInstructionObserverThreshold(INSTRUCTIONS_BETWEEN_STOP_CHECKS);
            context.setOptimizationLevel(-1);
            context.setMaximumInterpreterStackDepth(DEEPEST_INTERPRETED_CALL);
            context.setWrapFactory(new JavaWrapping());
            return context;
        }

        @Override
        protected boolean hasFeature(Context context, int feature) {
            // As in Kettle, "this" in a plain function is the global object.
            return feature == Context.FEATURE_OLD_UNDEF_NULL_THIS || super.hasFeature(context, feature);
        }

        @Override
        protected void observeInstructionCount(Context context, int instructions) {
            run.throwIfStopped();
        }
    }

    Globals globals() {
        return globals;
    }

    /** A Java object as scripts see it. */
    @Nullable
    Object wrap(@Nullable Object value) {
        return Context.javaToJS(value, globals, context);
    }

    Script compile(String tab, String source) {
        sources.put(tab, source);
        strings.consider(source);
        return ScriptCompiler.compile(tab, source, optimisation, run);
    }

    /** The value of a script that is part of this bundle. */
    Object builtIn(String resource) {
        try (InputStream in = ScriptSession.class.getResourceAsStream(resource)) {
            return ScriptCompiler.compile(resource, new String(in.readAllBytes(), UTF_8), optimisation, run)
                    .exec(context, globals);
        } catch (IOException e) {
            throw SamovarException.io("read " + resource, e);
        }
    }

    /** Runs a script from within another, which may catch what it throws. */
    void load(String tab, String source) {
        compile(tab, source).exec(context, globals);
    }

    /** Runs a script, and gives its last value. {@code row} is for messages, and is 0 if there is none. */
    @Nullable
    Object run(Script script, String tab, long row) {
        try {
            return script.exec(context, globals);
        } catch (RuntimeException | LinkageError | AssertionError | StackOverflowError thrown) {
            run.throwIfStopped();
            throw explain(thrown, tab, row);
        }
    }

    private SamovarException explain(Throwable thrown, String tab, long row) {
        CodePlace place = placeOf(thrown, tab);
        if (thrown instanceof StackOverflowError) {
            return place.failure(ErrorCode.SCRIPT, "Functions call each other too deeply", row, null);
        }
        if (thrown instanceof WrappedException wrapped) {
            return place.explain(wrapped.getWrappedException(), row);
        }
        if (!(thrown instanceof RhinoException failure)) {
            return place.explain(thrown, row);
        }
        // Rhino takes a name that is no class for a package, and notices only when it is called.
        Matcher unknown = UNKNOWN_CLASS.matcher(failure.details());
        return unknown.find()
                ? place.missingClass(unknown.group(1), row, thrown)
                : place.failure(ErrorCode.SCRIPT, failure.details(), row, thrown);
    }

    private CodePlace placeOf(Throwable thrown, String tab) {
        if (thrown instanceof RhinoException failure && sources.containsKey(failure.sourceName())) {
            return place(failure.sourceName(), failure.lineNumber());
        }
        return Arrays.stream(thrown.getStackTrace())
                .filter(frame -> sources.containsKey(frame.getFileName()) && frame.getLineNumber() > 0)
                .findFirst()
                .map(frame -> place(frame.getFileName(), frame.getLineNumber()))
                .orElseGet(() -> place(tab, 0));
    }

    CodePlace place(String tab, int line) {
        return new CodePlace(tab, sources.getOrDefault(tab, ""), line);
    }

    @Override
    public void close() {
        context.close();
        userCode.close();
    }
}
