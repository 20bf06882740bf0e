package dev.samovar.library.kettle;

import dev.samovar.api.convert.Conversions;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.run.RunContext;
import dev.samovar.api.variable.Variables;
import org.jspecify.annotations.Nullable;

/**
 * The time during which a thread runs users' code. Much of Kettle's API is static, or is reached through constructors
 * that take no parent, so it can learn of the run only from the thread. Nothing is left behind on closing.
 */
public final class UserCodeScope implements AutoCloseable {
    private static final ThreadLocal<Environment> CURRENT = new ThreadLocal<>();

    private final @Nullable Environment outer = CURRENT.get();
    private final @Nullable ClassLoader outerLoader = Thread.currentThread().getContextClassLoader();

    public UserCodeScope(Environment environment, ClassLoader loader) {
        CURRENT.set(environment);
        Thread.currentThread().setContextClassLoader(loader);
    }

    public static Environment environment() {
        Environment current = CURRENT.get();
        if (current == null) {
            throw new SamovarException(
                    ErrorCode.SCRIPT, "This Kettle method works only on the thread that runs the step or job entry");
        }
        return current;
    }

    public static RunContext run() {
        if (environment() instanceof RunContext context) {
            return context;
        }
        throw new SamovarException(
                ErrorCode.SCRIPT, "This Kettle method works only in a script or a Java class, not in an expression");
    }

    /** The run's conversions, or Kettle's defaults on a thread that the user started. */
    public static Conversions conversions() {
        Environment current = CURRENT.get();
        return current == null ? Conversions.of(new Variables()) : current.conversions();
    }

    @Override
    public void close() {
        Thread.currentThread().setContextClassLoader(outerLoader);
        if (outer == null) {
            CURRENT.remove();
        } else {
            CURRENT.set(outer);
        }
    }
}
