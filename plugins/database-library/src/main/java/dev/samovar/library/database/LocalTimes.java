package dev.samovar.library.database;

import dev.samovar.api.convert.CivilTime;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.util.TimeZone;

/** Turns instants into local times and back as Kettle's masks do, with the calendar and zones of java.util. Not thread-safe. */
final class LocalTimes {
    private final CivilTime clock = new CivilTime(TimeZone.getDefault());

    LocalDateTime toLocal(Timestamp time) {
        long wall = clock.toWallClock(time.getTime());
        return wall == CivilTime.IRREGULAR
                ? time.toLocalDateTime()
                : LocalDateTime.ofEpochSecond(Math.floorDiv(wall, 1000), time.getNanos(), java.time.ZoneOffset.UTC);
    }

    Timestamp toTimestamp(LocalDateTime local) {
        long instant = clock.toInstant(local.toEpochSecond(java.time.ZoneOffset.UTC) * 1000);
        if (instant == CivilTime.IRREGULAR) {
            return Timestamp.valueOf(local);
        }
        Timestamp time = new Timestamp(instant);
        time.setNanos(local.get(java.time.temporal.ChronoField.NANO_OF_SECOND));
        return time;
    }
}
