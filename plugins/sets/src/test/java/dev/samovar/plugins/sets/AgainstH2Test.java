package dev.samovar.plugins.sets;

import static dev.samovar.plugins.sets.Xml.aggregates;
import static dev.samovar.plugins.sets.Xml.field;
import static dev.samovar.plugins.sets.Xml.named;
import static dev.samovar.plugins.sets.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.plugins.sets.group.AnalyticQuery;
import dev.samovar.plugins.sets.group.GroupBy;
import dev.samovar.plugins.sets.group.MemoryGroupBy;
import dev.samovar.plugins.sets.join.JoinRows;
import dev.samovar.plugins.sets.join.MergeJoin;
import dev.samovar.plugins.sets.join.MergeRows;
import dev.samovar.plugins.sets.join.MultiwayMergeJoin;
import dev.samovar.plugins.sets.join.StreamLookup;
import dev.samovar.plugins.sets.sort.SortRows;
import dev.samovar.plugins.sets.unique.UniqueRows;
import dev.samovar.plugins.sets.unique.UniqueRowsByHashSet;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the steps equal to H2's answers on random rows, across batch sizes and with spilling forced. */
class AgainstH2Test {
    private static final String[] WORDS = {
        "a", "A", "b", "ab", "abcdefg", "abcdefgh", "é", "\uD83D\uDE00", "\uFFFD", "z z"
    };
    private static final String SAME_KEY = " ON l.k IS NOT DISTINCT FROM r.k AND l.s IS NOT DISTINCT FROM r.s ";
    /** Batch sizes, each with a memory limit. */
    private static final int[][] CONDITIONS = {{2048, 1 << 30}, {1, 1 << 30}, {7, 0}, {16, 6000}, {100, 30_000}};

    private Connection database;
    private Rows left;
    private Rows right;

    private void fill(int seed) throws SQLException {
        database = DriverManager.getConnection("jdbc:h2:mem:");
        Random random = new Random(seed);
        int keys = new int[] {2, 12, 300}[seed % 3];
        left = table("l", 100 + random.nextInt(250), keys, random);
        right = table("r", random.nextInt(200), keys, random);
    }

    private Rows table(String name, int size, int keys, Random random) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute(
                    "CREATE TABLE " + name + "(id BIGINT, k BIGINT, s VARCHAR, n DOUBLE PRECISION, d DECIMAL(9, 2))");
        }
        Rows rows = Rows.of("id:Integer", "k:Integer", "s:String", "n:Number", "d:BigNumber");
        try (PreparedStatement insert = database.prepareStatement("INSERT INTO " + name + " VALUES (?, ?, ?, ?, ?)")) {
            for (long id = 0; id < size; id++) {
                Object[] row = {
                    id,
                    (long) random.nextInt(keys) - 1,
                    WORDS[random.nextInt(Math.min(keys, WORDS.length))],
                    random.nextInt(64) / 4.0 - 3,
                    BigDecimal.valueOf(random.nextInt(900) - 300, 2)
                };
                for (int i = 0; i < row.length; i++) {
                    row[i] = i > 0 && random.nextInt(9) == 0 ? null : row[i];
                    insert.setObject(i + 1, row[i]);
                }
                insert.execute();
                rows.add(row);
            }
        }
        return rows;
    }

    @AfterEach
    void closeDatabase() throws SQLException {
        database.close();
    }

    private List<List<Object>> query(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = database.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    row.add(result.getObject(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    private static Rows sorted(Rows rows) {
        String keys = field("name", "k", "ascending", "Y") + field("name", "s", "ascending", "Y");
        return StepRunner.of(SortRows.class)
                .settings(tags("fields", keys))
                .input(rows)
                .run()
                .output();
    }

    private void assertAnswer(StepRunner step, boolean ordered, String sql) throws SQLException {
        List<List<Object>> expected = query(sql);
        for (int[] condition : CONDITIONS) {
            List<List<Object>> actual = step.batchSize(condition[0])
                    .memoryLimit(condition[1])
                    .run()
                    .output()
                    .values();
            if (!ordered) {
                actual.sort(Comparator.comparing(Object::toString));
                expected.sort(Comparator.comparing(Object::toString));
            }
            assertThat(actual)
                    .as("batch size and memory %s", Arrays.toString(condition))
                    .isEqualTo(expected);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void sorts(int seed) throws SQLException {
        fill(seed);
        Random random = new Random(seed);
        for (int round = 0; round < 4; round++) {
            List<String> names = new ArrayList<>(List.of("k", "s", "n", "d"));
            Collections.shuffle(names, random);
            StringBuilder keys = new StringBuilder();
            StringBuilder order = new StringBuilder();
            for (String name : names.subList(0, round + 1)) {
                boolean ascending = random.nextBoolean();
                keys.append(field("name", name, "ascending", ascending));
                order.append(name).append(ascending ? " NULLS FIRST, " : " DESC NULLS LAST, ");
            }
            assertAnswer(
                    StepRunner.of(SortRows.class).settings(tags("fields", keys)).input(left),
                    true,
                    "SELECT * FROM l ORDER BY " + order + "id");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {3, 4, 5})
    void groups(int seed) throws SQLException {
        fill(seed);
        String settings = tags("group", named("k"))
                + aggregates(
                        "COUNT_ANY()",
                        "COUNT_ALL(s)",
                        "COUNT_DISTINCT(s)",
                        "COUNT_DISTINCT(d)",
                        "SUM(id)",
                        "SUM(n)",
                        "SUM(d)",
                        "MIN(s)",
                        "MAX(s)",
                        "MIN(n)",
                        "MAX(d)",
                        "MEDIAN(n)",
                        "CONCAT_STRING(s,|)",
                        "FIRST(s)",
                        "LAST(n)",
                        "FIRST_INCL_NULL(n)",
                        "LAST_INCL_NULL(s)");
        String sql = """
                SELECT k, COUNT(*), COUNT(s), COUNT(DISTINCT s), COUNT(DISTINCT d), CAST(SUM(id) AS BIGINT),
                  CAST(SUM(n) AS DOUBLE PRECISION), SUM(d), MIN(s), MAX(s), MIN(n), MAX(d),
                  CAST(MEDIAN(n) AS DOUBLE PRECISION), COALESCE(LISTAGG(s, '|') WITHIN GROUP (ORDER BY id), ''),
                  (ARRAY_AGG(s ORDER BY s IS NULL, id))[1], (ARRAY_AGG(n ORDER BY n IS NULL, id DESC))[1],
                  (ARRAY_AGG(n ORDER BY id))[1], (ARRAY_AGG(s ORDER BY id DESC))[1]
                FROM l GROUP BY k ORDER BY k NULLS FIRST""";
        Rows byKey = StepRunner.of(SortRows.class)
                .settings(tags("fields", field("name", "k", "ascending", "Y")))
                .input(left)
                .run()
                .output();

        assertAnswer(StepRunner.of(GroupBy.class).settings(settings).input(byKey), true, sql);
        assertAnswer(StepRunner.of(MemoryGroupBy.class).settings(settings).input(left), false, sql);
    }

    @ParameterizedTest
    @ValueSource(ints = {6, 7, 8})
    void addsWindowValues(int seed) throws SQLException {
        fill(seed);
        String group = tags("group", named("k", "s"));
        String tail =
                " FROM l WINDOW g AS (PARTITION BY k, s), w AS (g ORDER BY id) ORDER BY k NULLS FIRST, s NULLS FIRST, id";

        assertAnswer(
                StepRunner.of(GroupBy.class)
                        .input(sorted(left))
                        .settings(group
                                + aggregates("MAX(n)", "CUM_SUM(d)", "COUNT_ALL(n)")
                                + tags("all_rows", "Y", "add_linenr", "Y", "linenr_fieldname", "line")),
                true,
                "SELECT *, MAX(n) OVER g, SUM(d) OVER w, COUNT(n) OVER g, ROW_NUMBER() OVER w" + tail);
        assertAnswer(
                StepRunner.of(AnalyticQuery.class)
                        .input(sorted(left))
                        .settings(
                                group + aggregates("LAG(id,1)", "LEAD(n,2)", "LAG(d,20)", "LEAD(id,30)", "LEAD(s,0)")),
                true,
                "SELECT *, LAG(id) OVER w, LEAD(n, 2) OVER w, LAG(d, 20) OVER w, LEAD(id, 30) OVER w, s" + tail);
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 10, 11})
    void joins(int seed) throws SQLException {
        fill(seed);
        String key = tags("key", "k", "key", "s");
        String inner = "SELECT l.*, r.* FROM l JOIN r" + SAME_KEY;
        String onlyLeft = " UNION ALL SELECT l.*, r.* FROM l LEFT JOIN r" + SAME_KEY + "WHERE r.id IS NULL";
        String onlyRight = " UNION ALL SELECT l.*, r.* FROM l RIGHT JOIN r" + SAME_KEY + "WHERE l.id IS NULL";
        Map<String, String> queries = Map.of(
                "INNER",
                inner,
                "LEFT OUTER",
                inner + onlyLeft,
                "RIGHT OUTER",
                inner + onlyRight,
                "FULL OUTER",
                inner + onlyLeft + onlyRight);
        for (Map.Entry<String, String> query : queries.entrySet()) {
            StepRunner join = StepRunner.of(MergeJoin.class)
                    .settings(
                            tags("join_type", query.getKey(), "step1", "L", "step2", "R", "keys_1", key, "keys_2", key))
                    .input("L", seed % 2 == 0 ? left : sorted(left))
                    .input("R", seed % 3 == 0 ? right : sorted(right));
            assertAnswer(
                    join,
                    true,
                    "SELECT * FROM (" + query.getValue() + ") t(a, ak, s1, an, ad, b, bk, s2, bn, bd)"
                            + " ORDER BY COALESCE(ak, bk) NULLS FIRST, COALESCE(s1, s2) NULLS FIRST, a, b");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {13, 14})
    void joinsThreeStreams(int seed) throws SQLException {
        fill(seed);
        StepRunner join = StepRunner.of(MultiwayMergeJoin.class)
                .settings(tags(
                        "join_type",
                        "INNER",
                        "number_input",
                        3,
                        "step0",
                        "L",
                        "step1",
                        "R",
                        "step2",
                        "T",
                        "keys",
                        tags("key", "k,s").repeat(3)))
                .input("L", left)
                .input("R", right)
                .input("T", right);

        assertAnswer(
                join,
                true,
                "SELECT * FROM l JOIN r" + SAME_KEY + "JOIN r t" + SAME_KEY.replace("r.", "t.")
                        + "ORDER BY l.k NULLS FIRST, l.s NULLS FIRST, t.id, r.id, l.id");
    }

    @ParameterizedTest
    @ValueSource(ints = {15, 16, 17})
    void looksUp(int seed) throws SQLException {
        fill(seed);
        String lookup = tags(
                "key",
                tags("name", "k", "field", "k"),
                "key",
                tags("name", "s", "field", "s"),
                "value",
                tags("name", "id", "default", -1, "type", "Integer"),
                "value",
                tags("name", "d"));

        assertAnswer(
                StepRunner.of(StreamLookup.class)
                        .settings(tags("from", "R", "lookup", lookup))
                        .input(left)
                        .input("R", right),
                true,
                "SELECT l.*, COALESCE(r.id, -1), r.d FROM l LEFT JOIN (SELECT * FROM r WHERE id IN (SELECT MAX(id) FROM r GROUP BY k, s)) r"
                        + SAME_KEY + "ORDER BY l.id");
    }

    @ParameterizedTest
    @ValueSource(ints = {18, 19, 20})
    void dropsDuplicates(int seed) throws SQLException {
        fill(seed);
        String keys = tags(
                "fields",
                field("name", "k") + field("name", "s", "case_insensitive", "N"),
                "count_rows",
                "Y",
                "count_field",
                "copies");

        assertAnswer(
                StepRunner.of(UniqueRowsByHashSet.class)
                        .settings(tags("fields", named("k", "s")))
                        .input(left),
                true,
                "SELECT * FROM l WHERE id IN (SELECT MIN(id) FROM l GROUP BY k, s) ORDER BY id");
        assertAnswer(
                StepRunner.of(UniqueRows.class).settings(keys).input(sorted(left)),
                true,
                "SELECT l.*, c FROM l JOIN (SELECT MIN(id) m, COUNT(*) c FROM l GROUP BY k, s) ON id = m ORDER BY k NULLS FIRST, s NULLS FIRST");
    }

    @ParameterizedTest
    @ValueSource(ints = {23})
    void crossesAndMerges(int seed) throws SQLException {
        fill(seed);
        String condition = tags("condition", tags("leftvalue", "k", "function", "=", "rightvalue", "id_1"));

        assertAnswer(
                StepRunner.of(JoinRows.class)
                        .settings(tags("main", "L", "compare", condition))
                        .input("R", right)
                        .input("L", left),
                true,
                "SELECT * FROM l JOIN r ON l.k = r.id ORDER BY l.id, r.id");
        assertAnswer(
                StepRunner.of(MergeRows.class)
                        .input("L", left)
                        .input("R", right)
                        .settings(tags(
                                "reference",
                                "R",
                                "compare",
                                "L",
                                "keys",
                                tags("key", "id"),
                                "values",
                                tags("value", "s"),
                                "flag_field",
                                "flag")),
                true,
                "SELECT l.*, CASE WHEN r.id IS NULL THEN 'new' WHEN l.s IS DISTINCT FROM r.s THEN 'changed' ELSE 'identical' END"
                        + " FROM l LEFT JOIN r ON l.id = r.id UNION ALL SELECT *, 'deleted' FROM r WHERE id NOT IN (SELECT id FROM l) ORDER BY 1");
    }
}
