package dev.samovar.plugins.database.read;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.ValueType;
import dev.samovar.plugins.database.common.Key;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Set;

/** Kettle's Database lookup takes the time off a Date key whose mask is one of those that show only a day. */
final class DayKeys {
    private static final Set<String> DAY_MASKS = Set.of(
            "yyyy/MM/dd",
            "yyyy-MM-dd",
            "yyyyMMdd",
            "MM/dd/yyyy",
            "MM-dd-yyyy",
            "MM/dd/yy",
            "MM-dd-yy",
            "dd/MM/yyyy",
            "dd-MM-yyyy");

    private DayKeys() {}

    static Batch trim(Batch input, List<Key> keys) {
        Batch trimmed = input;
        for (Key key : keys) {
            int index = input.schema().find(key.field());
            if (index >= 0
                    && input.schema().field(index).type() == ValueType.DATE
                    && DAY_MASKS.contains(input.schema().field(index).format().mask())) {
                trimmed = trimmed.replace(input.schema(), index, days(input.column(index)));
            }
        }
        return trimmed;
    }

    private static Column days(Column dates) {
        Calendar calendar = new GregorianCalendar();
        ColumnBuilder days = new ColumnBuilder(ValueType.DATE, dates.size());
        for (int row = 0; row < dates.size(); row++) {
            if (dates.isNull(row)) {
                days.appendNull();
            } else {
                calendar.setTimeInMillis(dates.getLong(row));
                calendar.set(Calendar.HOUR_OF_DAY, 0);
                calendar.set(Calendar.MINUTE, 0);
                calendar.set(Calendar.SECOND, 0);
                calendar.set(Calendar.MILLISECOND, 0);
                days.appendLong(calendar.getTimeInMillis());
            }
        }
        return days.build();
    }
}
