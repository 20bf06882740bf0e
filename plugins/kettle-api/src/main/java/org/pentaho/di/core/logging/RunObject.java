package org.pentaho.di.core.logging;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Log;
import dev.samovar.api.run.RunContext;
import dev.samovar.library.kettle.UserCodeScope;
import java.text.MessageFormat;
import org.jspecify.annotations.Nullable;
import org.pentaho.di.core.Const;
import org.pentaho.di.core.variables.Variables;

/** What Kettle's steps, entries, transformations, jobs and databases all have: variables and a log. */
public abstract class RunObject extends Variables implements LoggingObjectInterface {
    private final Environment environment;

    protected RunObject(Environment environment, dev.samovar.api.variable.Variables variables) {
        super(variables);
        this.environment = environment;
    }

    protected final Environment environment() {
        return environment;
    }

    /** The run that this belongs to, for Kettle's classes that take a parent. */
    public final RunContext runContext() {
        return environment instanceof RunContext context ? context : UserCodeScope.run();
    }

    protected Log destination() {
        return environment.log();
    }

    public LogChannelInterface getLogChannel() {
        return new LogChannel(environment, destination());
    }

    @Override
    public String getObjectName() {
        return environment.name();
    }

    @Override
    public String getLogChannelId() {
        return environment.execution().id();
    }

    @Override
    public LogLevel getLogLevel() {
        return LogLevel.getLogLevelForCode(destination().level().label());
    }

    public void logMinimal(@Nullable String message) {
        write(LogLevel.MINIMAL, message);
    }

    public void logMinimal(String pattern, Object... arguments) {
        write(LogLevel.MINIMAL, MessageFormat.format(pattern, arguments));
    }

    public void logBasic(@Nullable String message) {
        write(LogLevel.BASIC, message);
    }

    public void logBasic(String pattern, Object... arguments) {
        write(LogLevel.BASIC, MessageFormat.format(pattern, arguments));
    }

    public void logDetailed(@Nullable String message) {
        write(LogLevel.DETAILED, message);
    }

    public void logDetailed(String pattern, Object... arguments) {
        write(LogLevel.DETAILED, MessageFormat.format(pattern, arguments));
    }

    public void logDebug(@Nullable String message) {
        write(LogLevel.DEBUG, message);
    }

    public void logDebug(String pattern, Object... arguments) {
        write(LogLevel.DEBUG, MessageFormat.format(pattern, arguments));
    }

    public void logRowlevel(@Nullable String message) {
        write(LogLevel.ROWLEVEL, message);
    }

    public void logRowlevel(String pattern, Object... arguments) {
        write(LogLevel.ROWLEVEL, MessageFormat.format(pattern, arguments));
    }

    public void logError(@Nullable String message) {
        write(LogLevel.ERROR, message);
    }

    public void logError(String pattern, Object... arguments) {
        write(LogLevel.ERROR, MessageFormat.format(pattern, arguments));
    }

    public void logError(@Nullable String message, Throwable cause) {
        logError(message + System.lineSeparator() + (isDebug() ? Const.getStackTracker(cause) : cause.toString()));
    }

    public boolean isBasic() {
        return destination().shows(LogLevel.BASIC.toSamovar());
    }

    public boolean isDetailed() {
        return destination().shows(LogLevel.DETAILED.toSamovar());
    }

    public boolean isDebug() {
        return destination().shows(LogLevel.DEBUG.toSamovar());
    }

    public boolean isRowLevel() {
        return destination().shows(LogLevel.ROWLEVEL.toSamovar());
    }

    private void write(LogLevel level, @Nullable String message) {
        destination().log(level.toSamovar(), String.valueOf(message));
    }

    @Override
    public String toString() {
        return getObjectName();
    }
}
