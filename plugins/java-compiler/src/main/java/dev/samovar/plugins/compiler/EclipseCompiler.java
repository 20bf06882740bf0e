package dev.samovar.plugins.compiler;

import dev.samovar.api.run.Extension;
import dev.samovar.api.run.JavaCompiler;
import java.io.File;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.eclipse.jdt.core.compiler.CategorizedProblem;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.internal.compiler.ClassFile;
import org.eclipse.jdt.internal.compiler.CompilationResult;
import org.eclipse.jdt.internal.compiler.Compiler;
import org.eclipse.jdt.internal.compiler.DefaultErrorHandlingPolicies;
import org.eclipse.jdt.internal.compiler.batch.CompilationUnit;
import org.eclipse.jdt.internal.compiler.env.ICompilationUnit;
import org.eclipse.jdt.internal.compiler.impl.CompilerOptions;
import org.eclipse.jdt.internal.compiler.problem.DefaultProblemFactory;

@Extension(point = JavaCompiler.POINT, ids = JavaCompiler.ECJ)
public final class EclipseCompiler implements JavaCompiler {
    private static final String SUFFIX = ".java";

    @Override
    public Compilation compile(Map<String, String> sources, ClassLoader classPath) {
        ICompilationUnit[] units = sources.entrySet().stream()
                .map(source -> new CompilationUnit(
                        source.getValue().toCharArray(), source.getKey().replace('.', '/') + SUFFIX, null))
                .toArray(ICompilationUnit[]::new);
        Map<String, byte[]> classes = new HashMap<>();
        List<Problem> problems = new ArrayList<>();
        new Compiler(
                        new LoaderNames(classPath, sources.keySet()),
                        DefaultErrorHandlingPolicies.proceedWithAllProblems(),
                        options(),
                        result -> collect(result, classes, problems),
                        new DefaultProblemFactory(Locale.ENGLISH))
                .compile(units);
        return new Compilation(problems.isEmpty() ? classes : Map.of(), problems);
    }

    private static CompilerOptions options() {
        return new CompilerOptions(Map.of(
                CompilerOptions.OPTION_Compliance, CompilerOptions.VERSION_17,
                CompilerOptions.OPTION_Source, CompilerOptions.VERSION_17,
                CompilerOptions.OPTION_TargetPlatform, CompilerOptions.VERSION_17,
                CompilerOptions.OPTION_LineNumberAttribute, CompilerOptions.GENERATE,
                CompilerOptions.OPTION_SourceFileAttribute, CompilerOptions.GENERATE,
                CompilerOptions.OPTION_LocalVariableAttribute, CompilerOptions.GENERATE,
                CompilerOptions.OPTION_MethodParametersAttribute, CompilerOptions.GENERATE));
    }

    private static void collect(CompilationResult result, Map<String, byte[]> classes, List<Problem> problems) {
        if (result.hasErrors()) {
            String file = new String(result.getFileName());
            String className = file.substring(0, file.length() - SUFFIX.length())
                    .replace(File.separatorChar, '.')
                    .replace('/', '.');
            for (CategorizedProblem error : result.getErrors()) {
                // A class that does not exist is taken for a package, which the compiler's own message would claim.
                String message = error.getID() == IProblem.CannotImportPackage
                        ? "The import " + missing(error) + " cannot be resolved"
                        : error.getMessage();
                problems.add(new Problem(className, error.getSourceLineNumber(), message, missing(error)));
            }
            return;
        }
        for (ClassFile file : result.getClassFiles()) {
            classes.put(CharOperation.toString(file.getCompoundName()), file.getBytes());
        }
    }

    private static String missing(CategorizedProblem error) {
        return switch (error.getID()) {
            case IProblem.ImportNotFound,
                    IProblem.CannotImportPackage,
                    IProblem.UndefinedType,
                    IProblem.IsClassPathCorrect -> error.getArguments()[0];
            default -> "";
        };
    }
}
