package org.pentaho.di.core.logging;

import dev.samovar.api.run.Environment;
import dev.samovar.api.run.Log;
import dev.samovar.library.kettle.UserCodeScope;
import org.jspecify.annotations.Nullable;

public class LogChannel extends RunObject implements LogChannelInterface {
    private final Log log;

    public LogChannel(Object subject) {
        this(UserCodeScope.environment(), subject.toString());
    }

    public LogChannel(Object subject, @Nullable LoggingObjectInterface parent) {
        this(parent instanceof RunObject known ? known.environment() : UserCodeScope.environment(), subject.toString());
    }

    private LogChannel(Environment environment, String subject) {
        this(environment, environment.log().withSubject(subject));
    }

    LogChannel(Environment environment, Log log) {
        super(environment, environment.variables());
        this.log = log;
    }

    @Override
    protected Log destination() {
        return log;
    }
}
