package dev.samovar.api.run;

import java.util.List;
import java.util.Map;

/** Compiles Java source in memory, so that a machine needs no JDK. An {@link Extension}. Thread-safe. */
public interface JavaCompiler {
    String POINT = "java-compiler";

    /** The id of the compiler that Samovar ships. */
    String ECJ = "ecj";

    /**
     * An error in the source.
     *
     * @param className the key of the source that holds it
     * @param line counted from 1, or 0 if it has no place
     * @param missingClass the class or package that was not found, as the source spells it, or "" for any other error
     */
    record Problem(String className, int line, String message, String missingClass) {}

    /**
     * Class files or problems, never both.
     *
     * @param classes by binary name, such as {@code a.b.Outer$Inner}
     */
    record Compilation(Map<String, byte[]> classes, List<Problem> problems) {}

    /**
     * Compiles Java 17, with line numbers and parameter names. Warnings are dropped.
     *
     * @param sources the text of each file, by the qualified name of its main class
     * @param classPath what the source may refer to besides the JDK; its class files are read as resources, not loaded
     */
    Compilation compile(Map<String, String> sources, ClassLoader classPath);
}
