package dev.samovar.kernel.server.schedules;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import dev.samovar.kernel.server.common.Refusal;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Optional;

/** The times of a cron expression in a time zone. */
public final class CronTimes {
    private final ExecutionTime times;
    private final ZoneId zone;
    private final boolean everyHour;

    public CronTimes(String cron, String timeZone) {
        String[] fields = cron.strip().split("\\s+", -1);
        try {
            zone = ZoneId.of(timeZone);
        } catch (DateTimeException e) {
            throw Refusal.badRequest("There is no time zone '" + timeZone + "'. Write it like Europe/Berlin");
        }
        if (fields.length != 5 && fields.length != 6) {
            throw Refusal.badRequest(
                    "A cron expression is minute, hour, day, month and weekday, with or without the second before them");
        }
        try {
            times = ExecutionTime.forCron(new CronParser(CronDefinitionBuilder.instanceDefinitionFor(
                            fields.length == 5 ? CronType.UNIX : CronType.SPRING53))
                    .parse(String.join(" ", fields)));
        } catch (IllegalArgumentException e) {
            throw Refusal.badRequest("The cron expression '" + cron + "' is not valid. " + e.getMessage());
        }
        everyHour = fields[fields.length - 4].equals("*");
    }

    /**
     * The first time after this one. When the clocks change, a time of day still comes exactly once: a skipped one comes
     * as much later as the clocks jumped. What runs every hour keeps its pace.
     */
    public Optional<Instant> after(Instant time) {
        if (everyHour) {
            return times.nextExecution(time.atZone(zone)).map(ZonedDateTime::toInstant);
        }
        // From the day before, since a skipped time lies earlier on the clock than the instant that it is moved to.
        ZoneOffset earlier = zone.getRules().getOffset(time.minus(Duration.ofHours(3)));
        ZoneOffset now = zone.getRules().getOffset(time);
        Optional<ZonedDateTime> onTheClock = Optional.of(
                LocalDateTime.ofInstant(time, earlier.getTotalSeconds() < now.getTotalSeconds() ? earlier : now)
                        .atZone(ZoneOffset.UTC));
        do {
            onTheClock = onTheClock.flatMap(times::nextExecution);
        } while (onTheClock.isPresent() && !instant(onTheClock.get()).isAfter(time));
        return onTheClock.map(this::instant);
    }

    private Instant instant(ZonedDateTime onTheClock) {
        return onTheClock.toLocalDateTime().atZone(zone).toInstant();
    }
}
