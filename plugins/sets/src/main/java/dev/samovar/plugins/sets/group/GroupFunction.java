package dev.samovar.plugins.sets.group;

import dev.samovar.api.setting.Codes;

/** The aggregates of Group by and Memory group by. Kettle reads the dialog's labels too. */
public enum GroupFunction {
    SUM,
    @Codes({"AVERAGE", "Average (Mean)"})
    AVERAGE,
    MEDIAN,
    @Codes({"PERCENTILE", "Percentile (linear interpolation)"})
    PERCENTILE,
    @Codes({"PERCENTILE_NEAREST_RANK", "Percentile (nearest-rank method)"})
    PERCENTILE_NEAREST_RANK,
    @Codes({"MIN", "Minimum"})
    MIN,
    @Codes({"MAX", "Maximum"})
    MAX,
    @Codes({"COUNT_ALL", "Number of Values (N)"})
    COUNT_ALL,
    @Codes({"COUNT_DISTINCT", "Number of Distinct Values (N)"})
    COUNT_DISTINCT,
    @Codes({"COUNT_ANY", "Number of rows (without field argument)"})
    COUNT_ANY,
    @Codes({"CONCAT_COMMA", "Concatenate strings separated by ,"})
    CONCAT_COMMA,
    @Codes({"CONCAT_STRING", "Concatenate strings separated by"})
    CONCAT_STRING,
    @Codes({"FIRST", "First non-null value"})
    FIRST,
    @Codes({"LAST", "Last non-null value"})
    LAST,
    @Codes({"FIRST_INCL_NULL", "First value"})
    FIRST_INCL_NULL,
    @Codes({"LAST_INCL_NULL", "Last value"})
    LAST_INCL_NULL,
    @Codes({"CUM_SUM", "Cumulative sum (all rows option only!)"})
    CUM_SUM,
    @Codes({"CUM_AVG", "Cumulative average (all rows option only!)"})
    CUM_AVG,
    @Codes({"STD_DEV", "Standard deviation (population)", "Standard deviation"})
    STD_DEV,
    @Codes({"STD_DEV_SAMPLE", "Standard deviation (sample)"})
    STD_DEV_SAMPLE;

    boolean counts() {
        return this == COUNT_ALL || this == COUNT_DISTINCT || this == COUNT_ANY;
    }

    boolean picks() {
        return switch (this) {
            case MIN, MAX, FIRST, LAST, FIRST_INCL_NULL, LAST_INCL_NULL -> true;
            default -> false;
        };
    }

    boolean isCumulative() {
        return this == CUM_SUM || this == CUM_AVG;
    }
}
