package dev.samovar.plugins.java;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Schema;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.JavaCompiler;
import dev.samovar.library.kettle.CodePlace;
import dev.samovar.library.kettle.SourceText;
import dev.samovar.library.kettle.UserCodeScope;
import java.io.IOException;
import java.io.StringReader;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import javax.lang.model.SourceVersion;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.Parser;
import org.codehaus.janino.Scanner;
import org.jspecify.annotations.Nullable;

/** A Java expression in which the fields that it mentions are variables. It reads them straight from their columns. */
final class CompiledExpression {
    private static final String CLASS_NAME = "UserExpression";

    private final CompiledCode code;
    private final RowExpression expression;
    private final Environment environment;

    /** Takes the value of one row, and may refuse it by throwing. */
    interface Sink {
        void accept(int row, @Nullable Object value);
    }

    CompiledExpression(String label, String text, Schema layout, String pluginFolder, Environment environment) {
        this.environment = environment;
        code = CompiledCode.of(List.of(sourceOf(label, text, layout)), pluginFolder, environment);
        try {
            expression = code.type(CLASS_NAME)
                    .asSubclass(RowExpression.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw code.explain(e, 0);
        }
    }

    private static JavaSource sourceOf(String label, String text, Schema layout) {
        StringJoiner parameters = new StringJoiner(", ");
        StringJoiner arguments = new StringJoiner(", ");
        Set<String> taken = new HashSet<>();
        for (int i = 0; i < layout.size(); i++) {
            String name = layout.field(i).name();
            if (SourceText.mentions(text, name) && isVariableName(name) && taken.add(name)) {
                String type = layout.field(i).type().valueClass().getCanonicalName();
                parameters.add(type + " " + name);
                arguments.add("(" + type + ") columns[" + i + "].get(row)");
            }
        }
        return JavaSource.wrap(
                label,
                CLASS_NAME,
                text,
                "",
                "public class " + CLASS_NAME + " implements " + RowExpression.class.getName() + " { "
                        + "public Object evaluate(" + Column.class.getName()
                        + "[] columns, int row) throws Exception { return of$(" + arguments + "); } "
                        + "static Object of$(" + parameters + ") throws Exception { return ",
                "; } }");
    }

    private static boolean isVariableName(String name) {
        return SourceVersion.isIdentifier(name) && !SourceVersion.isKeyword(name);
    }

    /** Without the layout, an expression's names mean nothing, but its syntax can still be wrong. */
    static void checkSyntax(String label, String text, Environment environment) {
        JavaSource source = sourceOf(label, text, Schema.EMPTY);
        try {
            new Parser(new Scanner(null, new StringReader(source.file()))).parseAbstractCompilationUnit();
        } catch (CompileException | IOException perhapsModern) {
            environment.extension(JavaCompiler.POINT, JavaCompiler.ECJ, JavaCompiler.class).stream()
                    .flatMap(compiler -> compiler
                            .compile(CompiledCode.filesOf(List.of(source)), CompiledExpression.class.getClassLoader())
                            .problems()
                            .stream())
                    .filter(problem -> problem.message().startsWith("Syntax error")
                            || problem.message().startsWith("String literal"))
                    .findFirst()
                    .ifPresent(problem -> {
                        throw source.place(problem.line()).failure(ErrorCode.SCRIPT, problem.message(), 0, null);
                    });
        }
    }

    /** Gives the sink a value for each row: null for one that is rejected, now or already. */
    void evaluate(Column[] columns, int size, Sink sink, Rejects rejects, String errorCode) {
        try (var unused = new UserCodeScope(environment, code)) {
            for (int row = 0; row < size; row++) {
                if (!rejects.isEmpty() && rejects.contains(row)) {
                    sink.accept(row, null);
                    continue;
                }
                try {
                    sink.accept(row, expression.evaluate(columns, row));
                } catch (Exception | LinkageError | StackOverflowError thrown) {
                    SamovarException failure = code.explain(thrown, 0);
                    if (CodePlace.isSetupFault(failure)) {
                        throw failure;
                    }
                    rejects.add(row, errorCode, "", failure.getMessage());
                    sink.accept(row, null);
                }
            }
        }
    }
}
