package dev.samovar.plugins.compiler;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.eclipse.jdt.core.compiler.CharOperation;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFileReader;
import org.eclipse.jdt.internal.compiler.classfmt.ClassFormatException;
import org.eclipse.jdt.internal.compiler.env.INameEnvironment;
import org.eclipse.jdt.internal.compiler.env.NameEnvironmentAnswer;
import org.jspecify.annotations.Nullable;

/** Answers the compiler's questions about names from the class files of a class loader. */
final class LoaderNames implements INameEnvironment {
    private final ClassLoader loader;
    private final Set<String> compiledClasses;

    LoaderNames(ClassLoader loader, Set<String> compiledClasses) {
        this.loader = loader;
        this.compiledClasses = compiledClasses;
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[] name, char[][] packageName) {
        return findType(CharOperation.arrayConcat(packageName, name));
    }

    @Override
    public @Nullable NameEnvironmentAnswer findType(char[][] compoundName) {
        String resource = resourceOf(compoundName);
        try (InputStream in = open(resource)) {
            return in == null
                    ? null
                    : new NameEnvironmentAnswer(new ClassFileReader(in.readAllBytes(), resource.toCharArray()), null);
        } catch (IOException e) {
            throw SamovarException.io("read " + resource, e);
        } catch (ClassFormatException e) {
            throw new SamovarException(ErrorCode.MALFORMED_FILE, resource + " is not a valid class file", e);
        }
    }

    /** A class loader cannot list its packages, so any name that is not a class is taken for one. */
    @Override
    public boolean isPackage(char @Nullable [][] parent, char[] name) {
        char[][] compoundName = parent == null ? new char[][] {name} : CharOperation.arrayConcat(parent, name);
        return !compiledClasses.contains(CharOperation.toString(compoundName)) && findType(compoundName) == null;
    }

    @Override
    public void cleanup() {
        // Nothing stays open between two questions.
    }

    private @Nullable InputStream open(String resource) {
        InputStream in = loader.getResourceAsStream(resource);
        // A bundle's loader shows only those packages of the JDK that it imports.
        return in != null ? in : ClassLoader.getPlatformClassLoader().getResourceAsStream(resource);
    }

    private static String resourceOf(char[][] compoundName) {
        return new String(CharOperation.concatWith(compoundName, '/')) + ".class";
    }
}
