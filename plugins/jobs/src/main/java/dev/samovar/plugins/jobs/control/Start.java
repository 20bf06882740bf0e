package dev.samovar.plugins.jobs.control;

import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.Codes;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;

@JobEntry(id = "SPECIAL", summary = "Starts the job, at once or on a schedule. As Dummy, it does nothing.")
@NoEffect(value = "dummy", because = "an entry that is not the start is a dummy")
public record Start(
        @Setting("start") boolean isStart,

        @Setting(value = "repeat", help = "Runs the job again each time it has ended.")
        boolean repeat,

        @Setting("schedulerType") Schedule schedule,
        @Setting("intervalSeconds") long intervalSeconds,
        @Setting("intervalMinutes") long intervalMinutes,
        @Setting("hour") int hour,
        @Setting("minutes") int minute,

        @Setting(value = "weekDay", help = "From 0 for Sunday to 6 for Saturday.")
        int weekDay,

        @Setting(value = "DayOfMonth", help = "In a shorter month, its last day.")
        int dayOfMonth)
        implements EntryDefinition {

    public enum Schedule {
        @Codes(value = "0", fallback = true)
        NONE,
        @Codes("1")
        INTERVAL,
        @Codes("2")
        DAILY,
        @Codes("3")
        WEEKLY,
        @Codes("4")
        MONTHLY
    }

    @Override
    public Result execute(Result previous, EntryContext context) {
        if (!isStart) {
            return previous;
        }
        if (schedule != Schedule.NONE) {
            ZonedDateTime now = ZonedDateTime.now(ZoneId.systemDefault());
            ZonedDateTime due = nextRun(now);
            context.log().basic("Sleeping until " + due.toLocalDateTime().withNano(0));
            context.sleep(Duration.between(now, due));
        }
        return previous.withSuccess(true);
    }

    ZonedDateTime nextRun(ZonedDateTime now) {
        if (schedule == Schedule.INTERVAL) {
            return now.plusMinutes(intervalMinutes).plusSeconds(intervalSeconds);
        }
        LocalTime time = LocalTime.MIDNIGHT.plusHours(hour).plusMinutes(minute);
        for (LocalDate day = now.toLocalDate(); ; day = day.plusDays(1)) {
            ZonedDateTime due = ZonedDateTime.of(day, time, now.getZone());
            if (runsOn(day) && due.isAfter(now)) {
                return due;
            }
        }
    }

    private boolean runsOn(LocalDate day) {
        return switch (schedule) {
            case WEEKLY -> day.getDayOfWeek() == DayOfWeek.SUNDAY.plus(weekDay);
            case MONTHLY -> day.getDayOfMonth() == Math.max(1, Math.min(dayOfMonth, day.lengthOfMonth()));
            default -> true;
        };
    }

    @Override
    public boolean evaluates() {
        return false;
    }

    @Override
    public boolean repeatsJob() {
        return repeat;
    }
}
