package dev.samovar.plugins.sets.group;

import dev.samovar.api.error.SamovarException;

/** One line of the aggregates of Group by or Memory group by. The two steps inject it under different keys. */
interface Measure {
    String VALUE_HELP = "The separator for CONCAT_STRING, or the percentile, above 0 and up to 100.";

    String name();

    String subject();

    GroupFunction function();

    String value();

    default double percentile() {
        try {
            double percent = Double.parseDouble(value());
            if (percent > 0 && percent <= 100) {
                return percent;
            }
        } catch (NumberFormatException e) {
            throw badPercentile();
        }
        throw badPercentile();
    }

    private SamovarException badPercentile() {
        return SamovarException.invalid(
                "valuefield",
                "of '" + name() + "' is '" + value() + "', and must be a percentile above 0 and up to 100");
    }
}
