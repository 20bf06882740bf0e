package dev.samovar.plugins.sets.group;

import static dev.samovar.api.testkit.Rows.row;
import static dev.samovar.plugins.sets.Xml.aggregates;
import static dev.samovar.plugins.sets.Xml.field;
import static dev.samovar.plugins.sets.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.Batch;
import dev.samovar.api.data.Field;
import dev.samovar.api.data.Schema;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.sets.sort.SortRows;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.util.Date;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GroupingTest {
    private static Rows numbers() {
        return Rows.of("n:Integer", "none:Integer")
                .add(2, null)
                .add(9, null)
                .add(null, null)
                .add(4, null)
                .add(1, null);
    }

    private static StepRunner group(Rows input, String... calls) {
        return StepRunner.of(GroupBy.class).settings(aggregates(calls)).input(input);
    }

    @Test
    void givesStatistics() {
        StepRunner step = group(
                numbers(),
                "AVERAGE(n)",
                "PERCENTILE(n,25)",
                "PERCENTILE_NEAREST_RANK(n,50)",
                "STD_DEV(n)",
                "STD_DEV_SAMPLE(n)",
                "MEDIAN(none)",
                "COUNT_DISTINCT(none)");

        assertThat(step.run().output().values())
                .containsExactly(row(4, 1.25, 2.0, Math.sqrt(9.5), Math.sqrt(38.0 / 3), null, 0));
    }

    @Test
    void followsKettlesSwitchesForNulls() {
        assertThat(group(numbers(), "SUM(none)", "MIN(n)")
                        .variable("KETTLE_AGGREGATION_ALL_NULLS_ARE_ZERO", "Y")
                        .run()
                        .output()
                        .values())
                .containsExactly(row(0, 1));
        assertThat(group(numbers(), "SUM(none)", "MIN(n)")
                        .variable("KETTLE_AGGREGATION_MIN_NULL_IS_VALUED", "Y")
                        .run()
                        .output()
                        .values())
                .containsExactly(row(null, null));
        assertThat(StepRunner.of(MemoryGroupBy.class)
                        .settings(aggregates("AVERAGE(n)"))
                        .input(Rows.of("n:Integer").add(1).add(2))
                        .variable("KETTLE_COMPATIBILITY_MEMORY_GROUP_BY_SUM_AVERAGE_RETURN_NUMBER_TYPE", "Y")
                        .run()
                        .output()
                        .values())
                .containsExactly(row(1.5));
    }

    @Test
    void averagesBigNumbersExactlyWhereItCan() {
        Rows rows = Rows.of("exact:BigNumber", "thirds:BigNumber");
        rows.add(new BigDecimal("1.50"), BigDecimal.ONE)
                .add(new BigDecimal("2.50"), BigDecimal.ZERO)
                .add(null, BigDecimal.ZERO);

        assertThat(group(rows, "AVERAGE(exact)", "AVERAGE(thirds)")
                        .run()
                        .output()
                        .values())
                .containsExactly(row(new BigDecimal("2"), new BigDecimal("0." + "3".repeat(34))));
    }

    @Test
    void keepsTheMicrosecondsOfADatabasesDate() {
        Timestamp latest = Timestamp.valueOf("2024-01-02 03:04:05.678901");
        Rows rows = Rows.of("at:Date")
                .addAll(Batch.ofRow(Schema.of(Field.of("at", ValueType.DATE)), new Date(5)))
                .add(latest);
        Rows sorted = StepRunner.of(SortRows.class)
                .settings(tags("fields", field("name", "at", "ascending", "Y")))
                .input(rows)
                .run()
                .output();

        assertThat(sorted.column("at").get(1)).isEqualTo(latest);
        assertThat(group(rows, "MAX(at)", "MIN(at)").run().output().values()).containsExactly(row(latest, new Date(5)));
    }

    @Test
    void givesGroupsInTheOrderOfKettlesHashMap() {
        for (int count : new int[] {50, 6144, 6145}) {
            Rows rows = Rows.of("s:String");
            Map<List<String>, String> map = new HashMap<>(5000);
            new Random(count).ints(count).mapToObj(Integer::toHexString).forEach(text -> {
                rows.add(text);
                map.put(List.of(text), text);
            });

            assertThat(StepRunner.of(MemoryGroupBy.class)
                            .settings(tags("group", field("name", "s")))
                            .input(rows)
                            .run()
                            .output()
                            .column("s"))
                    .isEqualTo(List.copyOf(map.values()));
        }
    }

    @Test
    void refusesASumThatOverflows() {
        assertThatThrownBy(group(Rows.of("n:Integer").add(Long.MAX_VALUE).add(1), "SUM(n)")::run)
                .hasMessageContaining("The sum of 'n' is too large");
    }

    @Test
    void refusesAPercentileOutOfRange() {
        assertThatThrownBy(group(numbers(), "PERCENTILE(n,120)")::run)
                .hasMessageContaining("<valuefield>")
                .hasMessageContaining("'120'");
    }

    @Test
    void countsAnEmptyInputOfUnknownLayout() {
        for (StepRunner step : List.of(StepRunner.of(GroupBy.class), StepRunner.of(MemoryGroupBy.class))) {
            assertThat(step.settings(aggregates("COUNT_ALL(n)", "SUM(n)"))
                            .run()
                            .output()
                            .values())
                    .containsExactly(row(0, null));
            assertThat(step.settings(aggregates("COUNT_ALL(n)") + tags("give_back_row", "N"))
                            .run()
                            .output()
                            .values())
                    .isEmpty();
        }
    }

    @Test
    void aggregatesAllRowsIntoOne() {
        String lines = Stream.of("SUM", "AVERAGE", "COUNT", "MIN", "MAX", "LAST")
                .map(type -> field("name", "n", "rename", type, "type", type))
                .collect(Collectors.joining());

        assertThat(StepRunner.of(AggregateRows.class)
                        .settings(tags("fields", lines))
                        .input(numbers())
                        .run()
                        .output()
                        .values())
                .containsExactly(row(16.0, 4.0, 4.0, 1, 9, 1));
    }

    @Test
    void givesUnivariateStatistics() {
        Rows stats = StepRunner.of(UnivariateStats.class)
                .settings(tags(
                        "univariate_stats",
                        tags("source_field_name", "n", "stdDev", "N", "percentile", 0.6, "interpolate", "N")))
                .input(numbers())
                .run()
                .output();

        assertThat(stats.schema().names())
                .containsExactly("n(N)", "n(mean)", "n(min)", "n(max)", "n(median)", "n(60th percentile)");
        assertThat(stats.values()).containsExactly(row(4.0, 4.0, 1.0, 9.0, 3.0, 4.0));
    }
}
