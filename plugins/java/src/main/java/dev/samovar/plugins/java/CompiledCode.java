package dev.samovar.plugins.java;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.JavaCompiler;
import dev.samovar.library.kettle.CodePlace;
import dev.samovar.library.kettle.UserClassLoader;
import java.lang.reflect.InvocationTargetException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.commons.compiler.InternalCompilerException;
import org.codehaus.janino.SimpleCompiler;

/**
 * The classes of one step's code. Janino compiles them if it can: it is what Kettle uses, it takes old code that is not
 * quite Java, and it starts sooner. The Eclipse compiler takes the rest.
 */
final class CompiledCode extends ClassLoader {
    private final List<JavaSource> sources;
    private final Map<String, byte[]> classFiles;

    private CompiledCode(List<JavaSource> sources, Map<String, byte[]> classFiles, ClassLoader parent) {
        super(parent);
        this.sources = sources;
        this.classFiles = Map.copyOf(classFiles);
    }

    /** Each source may use those before it. Loads the classes, and initialises none. */
    static CompiledCode of(List<JavaSource> sources, String pluginFolder, Environment environment) {
        ClassLoader parent = UserClassLoader.of(environment, pluginFolder, CompiledCode.class);
        return environment.cached(
                List.of(sources, parent), CompiledCode.class, () -> compile(sources, parent, environment));
    }

    private static CompiledCode compile(List<JavaSource> sources, ClassLoader parent, Environment environment) {
        Map<String, byte[]> classFiles = new HashMap<>();
        JavaSource current = sources.get(0);
        try {
            for (JavaSource source : sources) {
                current = source;
                SimpleCompiler janino = new SimpleCompiler();
                janino.setParentClassLoader(new CompiledCode(sources, classFiles, parent));
                janino.setDebuggingInformation(true, true, true);
                janino.cook(source.className() + ".java", source.file());
                classFiles.putAll(janino.getBytecodes());
            }
            return new CompiledCode(sources, classFiles, parent).verified();
        } catch (CompileException | InternalCompilerException | AssertionError | LinkageError refusal) {
            int line = refusal instanceof CompileException known && known.getLocation() != null
                    ? known.getLocation().getLineNumber()
                    : 0;
            CodePlace place = current.place(line);
            JavaCompiler.Compilation compiled = environment
                    .extension(JavaCompiler.POINT, JavaCompiler.ECJ, JavaCompiler.class)
                    .orElseThrow(
                            () -> place.failure(ErrorCode.SCRIPT, String.valueOf(refusal.getMessage()), 0, refusal))
                    .compile(filesOf(sources), parent);
            if (!compiled.problems().isEmpty()) {
                throw explain(sources, compiled.problems(), current.className(), line);
            }
            return new CompiledCode(sources, compiled.classes(), parent);
        }
    }

    static Map<String, String> filesOf(List<JavaSource> sources) {
        Map<String, String> files = new LinkedHashMap<>();
        sources.forEach(source -> files.put(source.className(), source.file()));
        return files;
    }

    /** Each compiler refuses some code that the other takes, so the true fault is likeliest where both complain. */
    private static SamovarException explain(
            List<JavaSource> sources, List<JavaCompiler.Problem> problems, String janinoClass, int janinoLine) {
        JavaCompiler.Problem problem = problems.stream()
                .filter(found -> found.className().equals(janinoClass) && found.line() == janinoLine)
                .findFirst()
                .orElse(problems.get(0));
        JavaSource source = sources.stream()
                .filter(found -> found.className().equals(problem.className()))
                .findFirst()
                .orElse(sources.get(0));
        String missing = problem.missingClass();
        // A simple name that no import could bring in is a slip of the pen, and no jar would help.
        boolean needsJar = missing.contains(".")
                || (!missing.isEmpty() && source.userText().contains(".*;"));
        CodePlace place = source.place(problem.line());
        return needsJar
                ? place.missingClass(missing, 0, null)
                : place.failure(ErrorCode.SCRIPT, problem.message(), 0, null);
    }

    /** Janino can write byte code that the JVM refuses. Asking for a class's constructors makes the JVM check it. */
    private CompiledCode verified() {
        for (String name : classFiles.keySet()) {
            var unused = type(name).getDeclaredConstructors();
        }
        return this;
    }

    Class<?> type(String name) {
        try {
            return loadClass(name);
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(e);
        }
    }

    /** The step's own classes come first: a user's jar may hold a class of the same name. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = classFiles.get(name);
        if (bytes == null) {
            return getParent().loadClass(name);
        }
        Class<?> loaded = findLoadedClass(name);
        return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }

    /** Tells what the code threw, at the user's line that is nearest to its origin. */
    SamovarException explain(Throwable thrown, long row) {
        Throwable failure = thrown instanceof InvocationTargetException call ? requireNonNull(call.getCause()) : thrown;
        CodePlace place = sources.get(sources.size() - 1).place(0);
        Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Throwable cause = failure; cause != null && seen.add(cause); cause = cause.getCause()) {
            place = Arrays.stream(cause.getStackTrace())
                    .flatMap(this::placeOf)
                    .findFirst()
                    .orElse(place);
        }
        return place.explain(failure, row);
    }

    private Stream<CodePlace> placeOf(StackTraceElement frame) {
        String topLevel = frame.getClassName().split("\\$", 2)[0];
        return sources.stream()
                .filter(source -> source.className().equals(topLevel))
                .map(source -> source.place(frame.getLineNumber()));
    }
}
