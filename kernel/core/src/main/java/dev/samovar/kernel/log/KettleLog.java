package dev.samovar.kernel.log;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Log;
import dev.samovar.api.run.LogLevel;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.LocalDateTime;
import java.util.TimeZone;

/** A log whose lines look like Kettle's, so that users' monitoring keeps matching them. */
public record KettleLog(LogSink sink, LogLevel level, String subject) implements Log {
    @Override
    public void log(LogLevel messageLevel, String message) {
        if (!shows(messageLevel)) {
            return;
        }
        String prefix = timestamp() + " - " + subject + " - ";
        String text = messageLevel == LogLevel.ERROR
                ? "ERROR (version " + Version.number() + ", build 0 from " + Version.buildDate() + " by samovar) : "
                        + message
                : message;
        if (text.indexOf('\n') < 0 && text.indexOf('\r') < 0) {
            sink.write(messageLevel, prefix + text);
        } else {
            text.lines().forEach(line -> sink.write(messageLevel, prefix + line));
        }
    }

    @Override
    public KettleLog withSubject(String other) {
        return new KettleLog(sink, level, other);
    }

    /** Logs a failure as one message, with a stack trace only at Debug level. */
    public void failure(SamovarException failure) {
        error(failure.getMessage());
        if (shows(LogLevel.DEBUG)) {
            StringWriter trace = new StringWriter();
            failure.printStackTrace(new PrintWriter(trace));
            debug(trace.toString());
        }
    }

    // By hand, because a DateTimeFormatter costs a short run more than all of its logging.
    private static String timestamp() {
        long now = System.currentTimeMillis();
        LocalDateTime time = LocalDateTime.ofEpochSecond(
                (now + TimeZone.getDefault().getOffset(now)) / 1000, 0, java.time.ZoneOffset.UTC);
        return time.getYear() + "/" + twoDigits(time.getMonthValue()) + "/" + twoDigits(time.getDayOfMonth()) + " "
                + twoDigits(time.getHour()) + ":" + twoDigits(time.getMinute()) + ":" + twoDigits(time.getSecond());
    }

    private static String twoDigits(int number) {
        return number < 10 ? "0" + number : Integer.toString(number);
    }
}
