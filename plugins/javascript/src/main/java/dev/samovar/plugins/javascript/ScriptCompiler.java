package dev.samovar.plugins.javascript;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.run.Environment;
import dev.samovar.library.kettle.CodePlace;
import dev.samovar.library.kettle.SourceText;
import java.util.List;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.Script;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.VariableDeclaration;

/** Compiles a text once for all runs. The result refers to no user's class, so any scope may run it. */
final class ScriptCompiler {
    static final int FULLY_OPTIMISED = 9;

    private ScriptCompiler() {}

    static Script compile(String tab, String source, int optimisation, Environment environment) {
        return environment.cached(
                List.of(ScriptCompiler.class, tab, source, optimisation),
                Script.class,
                () -> compile(tab, source, optimisation));
    }

    /** In Kettle, let and yield are plain names. Only a text that does not compile that way is read as modern. */
    private static Script compile(String tab, String source, int optimisation) {
        try (Context context = new ContextFactory().enterContext()) {
            int runningVersion = context.getLanguageVersion();
            try {
                context.setOptimizationLevel(optimisation);
                context.setGenerateObserverCount(true);
                try {
                    return compile(context, Context.VERSION_1_6, tab, source);
                } catch (EvaluatorException old) {
                    return compile(context, Context.VERSION_ES6, tab, source);
                }
            } catch (EvaluatorException e) {
                throw new CodePlace(tab, source, e.lineNumber()).failure(ErrorCode.SCRIPT, e.details(), 0, e);
            } finally {
                // The context is that of a running script, if that script loads this one.
                context.setLanguageVersion(runningVersion);
            }
        }
    }

    private static Script compile(Context context, int version, String tab, String source) {
        context.setLanguageVersion(version);
        return context.compileString(
                SourceText.mentions(source, "const") ? withoutConstants(context, tab, source) : source, tab, 1, null);
    }

    /** A script runs again for each row in the same scope, where a constant could not be declared a second time. */
    private static String withoutConstants(Context context, String tab, String source) {
        CompilerEnvirons settings = new CompilerEnvirons();
        settings.initFromContext(context);
        StringBuilder changed = new StringBuilder(source);
        new Parser(settings).parse(source, tab, 1).visit(node -> {
            if (node instanceof VariableDeclaration
                    && node.getType() == Token.CONST
                    && node.getEnclosingFunction() == null
                    && source.startsWith("const", node.getAbsolutePosition())) {
                changed.replace(node.getAbsolutePosition(), node.getAbsolutePosition() + "const".length(), "var  ");
            }
            return true;
        });
        return changed.toString();
    }
}
