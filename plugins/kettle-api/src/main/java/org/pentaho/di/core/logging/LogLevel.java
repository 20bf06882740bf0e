package org.pentaho.di.core.logging;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

public enum LogLevel {
    NOTHING(0, dev.samovar.api.run.LogLevel.NOTHING),
    ERROR(1, dev.samovar.api.run.LogLevel.ERROR),
    MINIMAL(2, dev.samovar.api.run.LogLevel.MINIMAL),
    BASIC(3, dev.samovar.api.run.LogLevel.BASIC),
    DETAILED(4, dev.samovar.api.run.LogLevel.DETAILED),
    DEBUG(5, dev.samovar.api.run.LogLevel.DEBUG),
    ROWLEVEL(6, dev.samovar.api.run.LogLevel.ROW_LEVEL);

    private final int level;
    private final dev.samovar.api.run.LogLevel own;

    LogLevel(int level, dev.samovar.api.run.LogLevel own) {
        this.level = level;
        this.own = own;
    }

    /** Any unknown code means Basic. */
    public static LogLevel getLogLevelForCode(@Nullable String code) {
        return Arrays.stream(values())
                .filter(level -> level.getCode().equals(code))
                .findFirst()
                .orElse(BASIC);
    }

    public int getLevel() {
        return level;
    }

    public String getCode() {
        return own.label();
    }

    public dev.samovar.api.run.LogLevel toSamovar() {
        return own;
    }
}
