package dev.samovar.library.files;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import java.text.SimpleDateFormat;
import java.util.Date;

/** The date and time that Kettle's writers add to a file's name. Bind it to the element that holds these tags. */
public record NameStamp(
        @Setting(
                value = {"add_date", "adddate"},
                inject = "INC_DATE_IN_FILENAME,INCLUDE_DATE_IN_FILENAME,DATE_IN_FILENAME")
        boolean date,

        @Setting(
                value = {"add_time", "addtime"},
                inject = "INC_TIME_IN_FILENAME,INCLUDE_TIME_IN_FILENAME,TIME_IN_FILENAME")
        boolean time,

        @Setting(
                value = "SpecifyFormat",
                inject = "SPECIFY_DATE_FORMAT,SPECIFY_DATE_TIME_FORMAT,DATE_FORMAT_SPECIFIED,SPEFICY_FORMAT")
        boolean ownFormat,

        @Setting(value = "date_time_format", expand = Expand.VARIABLES, inject = "DATE_FORMAT,DATE_TIME_FORMAT")
        String format) {

    /** What follows the base name: "_20240229_130500", the user's own format with no underscore, or nothing. */
    public String text(Date now) {
        String pattern = ownFormat && !format.isEmpty() ? format : (date ? "_yyyyMMdd" : "") + (time ? "_HHmmss" : "");
        try {
            return pattern.isEmpty() ? "" : new SimpleDateFormat(pattern).format(now);
        } catch (IllegalArgumentException e) {
            throw SamovarException.invalid("date_time_format", "is '" + format + "', which is not a date mask");
        }
    }

    /** The name with the stamp put before its extension. */
    public String insertInto(String name, Date now) {
        int dot = name.lastIndexOf('.');
        int end = dot > Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\')) ? dot : name.length();
        return name.substring(0, end) + text(now) + name.substring(end);
    }
}
