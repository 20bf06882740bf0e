package dev.samovar.distribution;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.xml.XmlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogTablesIT {
    private static final String LINES =
            "LINES_READ INT, LINES_WRITTEN INT, LINES_UPDATED INT, LINES_INPUT INT, LINES_OUTPUT INT, LINES_REJECTED INT, ERRORS INT";
    private static final String RUN = LINES + ", CHANNEL_ID TEXT, STATUS TEXT, STARTDATE TIMESTAMP, ENDDATE TIMESTAMP,"
            + " LOGDATE TIMESTAMP, DEPDATE TIMESTAMP, REPLAYDATE TIMESTAMP, LOG_FIELD TEXT";
    private static final String PART = LINES + ", ID_BATCH INT, TRANSNAME TEXT, STEPNAME TEXT";

    @TempDir
    Path folder;

    private String url;

    @BeforeEach
    void createTablesAndAskForThemByVariables() throws Exception {
        url = "jdbc:h2:" + folder.resolve("log");
        execute("CREATE TABLE TRANS (ID_BATCH INT, TRANSNAME TEXT, " + RUN
                + "); CREATE TABLE JOB (ID_JOB INT, JOBNAME TEXT, " + RUN + ");"
                + "CREATE TABLE STEP (CHANNEL_ID TEXT, LOG_DATE TIMESTAMP, STEP_COPY INT, " + PART + ");"
                + "CREATE TABLE TRANS_PERFORMANCE (SEQ_NR INT, LOGDATE TIMESTAMP, STEP_COPY INT, " + PART + ");"
                + "CREATE TABLE JOBENTRY (CHANNEL_ID TEXT, LOG_DATE TIMESTAMP, RESULT TEXT, NR_RESULT_ROWS INT, NR_RESULT_FILES INT, "
                + PART + ");"
                + "CREATE TABLE CHANNEL (ID_BATCH INT, CHANNEL_ID TEXT, LOG_DATE TIMESTAMP, LOGGING_OBJECT_TYPE TEXT, OBJECT_NAME TEXT,"
                + " OBJECT_COPY TEXT, FILENAME TEXT, PARENT_CHANNEL_ID TEXT, ROOT_CHANNEL_ID TEXT)");
        Path settings = Files.createDirectory(folder.resolve(".kettle"));
        Files.writeString(
                settings.resolve("shared.xml"),
                "<sharedobjects><connection><name>log</name><type>H2</type><database>" + folder.resolve("log")
                        + "</database></connection></sharedobjects>");
        Files.write(
                settings.resolve("kettle.properties"),
                Stream.of("TRANS", "JOB", "STEP", "JOBENTRY", "TRANS_PERFORMANCE", "CHANNEL")
                        .map("KETTLE_%1$s_LOG_DB=log\nKETTLE_%1$s_LOG_TABLE=%1$s"::formatted)
                        .toList());
    }

    private void execute(String sql) throws Exception {
        try (var connection = java.sql.DriverManager.getConnection(url);
                var statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    /** Each row is its values with spaces between them. */
    private List<String> select(String columns, String rest) throws Exception {
        List<String> found = new ArrayList<>();
        try (var connection = java.sql.DriverManager.getConnection(url);
                var rows = connection
                        .createStatement()
                        .executeQuery("SELECT CONCAT_WS(' ', " + columns + ") FROM " + rest + " ORDER BY 1")) {
            while (rows.next()) {
                found.add(rows.getString(1));
            }
        }
        return found;
    }

    private Path transformation(String info) throws IOException {
        return Ktr.chain(
                folder.resolve("load.ktr"),
                Ktr.rows(3),
                Ktr.step("End", "Dummy", ""),
                XmlReader.parse("<info>" + info + "</info>"));
    }

    @Test
    void aJobAndItsTransformationsFillEveryTable() throws Exception {
        transformation("<capture_step_performance>Y</capture_step_performance>");
        String load = "<entry><name>%s</name><type>TRANS</type><filename>load.ktr</filename></entry>";
        String hop = "<hop><from>%s</from><to>%s</to><unconditional>Y</unconditional></hop>";
        Path job = Files.writeString(
                folder.resolve("night.kjb"),
                "<job><entries><entry><name>Start</name><type>SPECIAL</type><start>Y</start></entry>"
                        + load.formatted("First") + load.formatted("Second")
                        + "<entry><name>Stop</name><type>ABORT</type><message>enough</message></entry></entries><hops>"
                        + hop.formatted("Start", "First") + hop.formatted("First", "Second")
                        + hop.formatted("Second", "Stop") + "</hops></job>");

        assertThat(new Product(folder).samovar("run", job).errors())
                .singleElement()
                .asString()
                .endsWith("enough");

        assertThat(select("ID_JOB, JOBNAME, STATUS, ERRORS, LOG_FIELD LIKE '%Rows.0%enough%'", "JOB"))
                .containsExactly("0 night stop 1 TRUE");
        assertThat(select("STEPNAME, RESULT", "JOBENTRY"))
                .containsExactly("First true", "Second true", "Start true", "Stop false");
        assertThat(select("ID_BATCH, STATUS, STARTDATE IN (SELECT ENDDATE FROM TRANS)", "TRANS"))
                .containsExactly("0 end FALSE", "1 end TRUE");
        assertThat(select("STEPNAME, LINES_READ", "STEP WHERE ID_BATCH = 1")).containsExactly("End 3", "Rows 0");
        assertThat(select("MIN(ID_BATCH), SUM(LINES_READ)", "TRANS_PERFORMANCE"))
                .containsExactly("0 6");
        assertThat(
                        select(
                                "ID_BATCH, OBJECT_NAME",
                                "CHANNEL WHERE CHANNEL_ID IN (SELECT CHANNEL_ID FROM TRANS) AND PARENT_CHANNEL_ID IN (SELECT CHANNEL_ID FROM JOB)"))
                .containsExactly("0 load", "1 load");
    }

    @Test
    void theDateRangeEndsWhereTheSettingsSayAndOldRecordsGo() throws Exception {
        execute("INSERT INTO TRANS (ID_BATCH, TRANSNAME, STATUS, ERRORS, ENDDATE, LOGDATE) VALUES"
                + " (7, 'load', 'end', 0, '2020-01-01', '2020-01-01'), (8, 'load', 'stop', 1, '2021-01-01', '2021-01-01'),"
                + " (9, 'other', 'end', 0, '2022-01-01', '2022-01-01')");
        Path file = transformation(
                "<log><trans-log-table><timeout_days>30</timeout_days></trans-log-table></log><maxdate><maxdiff>86400</maxdiff></maxdate>");

        assertThat(new Product(folder).samovar("run", file).errors()).isEmpty();

        assertThat(select("ID_BATCH, STARTDATE, ENDDATE", "TRANS"))
                .containsExactly("10 2020-01-01 00:00:00 2020-01-02 00:00:00", "9 2022-01-01 00:00:00");
    }

    @Test
    void aRunWithoutItsTableDoesNotBegin() throws Exception {
        execute("DROP TABLE TRANS");

        Product.Ended ended = new Product(folder).samovar("run", transformation(""));

        assertThat(ended.exitCode()).isOne();
        assertThat(ended.output()).contains("The log table TRANS").doesNotContain("Finished processing");
    }
}
