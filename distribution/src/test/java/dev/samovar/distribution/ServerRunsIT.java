package dev.samovar.distribution;

import static dev.samovar.distribution.Product.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServerRunsIT {
    @TempDir
    static Path folder;

    private static RunningServer server;
    private static Api api;

    @BeforeAll
    static void start() throws IOException {
        server = new RunningServer(folder, "--max-runs=2", "--max-queue=1");
        api = server.admin;
        Kjb.chain(file("waits.kjb"), Kjb.waitFor(folder.resolve("never")));
        Kjb.chain(file("quick.kjb"), Kjb.say("${LEFT_BEHIND}"));
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static Path file(String name) {
        return server.workspace.resolve(name);
    }

    private static void stop(String id) throws Exception {
        api.post("/api/runs/" + id + "/stop", "");
        assertThat(api.await(id)).isEqualTo("STOPPED");
    }

    @Test
    void runsWaitInABoundedQueue() throws Exception {
        String first = api.start("waits.kjb");
        String second = api.start("waits.kjb");
        String cancelled = api.start("quick.kjb");

        assertThat(api.status(cancelled)).isEqualTo("QUEUED");
        assertThat(api.post("/api/runs", Map.of("file", "quick.kjb")).status()).isEqualTo(503);
        assertThat(api.get("/metrics").body())
                .contains("samovar_runs_running 2\n", "samovar_runs_queued 1\n", "samovar_runs_rejected_total 1\n");
        stop(cancelled);
        String queued = api.start("quick.kjb");
        stop(first);
        assertThat(api.await(queued)).isEqualTo("SUCCEEDED");
        stop(second);

        Api.Reply page = api.get("/api/runs?limit=2");
        assertThat(page.json().findValuesAsText("id")).containsExactly(queued, cancelled);
        assertThat(api.get("/api/runs?limit=2&before=" + page.at("/next"))
                        .json()
                        .findValuesAsText("id"))
                .containsExactly(second, first);
    }

    @Test
    void anEndlessScriptHoldsUpNobodyAndIsStoppedWithoutOutput() throws Exception {
        Ktr.chain(
                file("endless.ktr"),
                Ktr.rows(1),
                Ktr.script("(function() { while (true) {} })()", ""),
                Ktr.write("endless.txt"));
        Kjb.chain(
                file("outer.kjb"),
                Kjb.entry(
                        "Set",
                        "SET_VARIABLES",
                        "<fields><field><variable_name>LEFT_BEHIND</variable_name><variable_value>x</variable_value><variable_type>JVM</variable_type></field></fields>"),
                Kjb.call("Spin", "endless.ktr", ""));
        String id = api.start("outer.kjb");
        eventually(
                "the live counters show",
                () -> api.get("/api/runs/" + id)
                        .at("/tree/children/0/steps/0/counts/written")
                        .equals("1"));

        assertThat(api.get("/api/runs/" + id).at("/tree/children/0/calledBy")).isEqualTo("Spin");
        assertThat(api.log(api.run("quick.kjb", Map.of()).at("/id"))).contains("${LEFT_BEHIND}");
        stop(id);
        assertThat(file("endless.txt")).doesNotExist();
        assertThat(api.get("/api/runs/" + id + "/events?from=1").body())
                .contains("event: log", "Stopped by admin.", "event: end")
                .doesNotContain("Start of job");
    }

    @Test
    void aPausedTransformationMovesNoRows() throws Exception {
        Ktr.chain(file("many.ktr"), Ktr.rows(1L << 60), Ktr.step("End", "Dummy", ""));
        String id = api.start("many.ktr");
        Callable<Long> rows = () -> api.get("/api/runs/" + id)
                .json()
                .at("/tree/steps/0/counts/written")
                .asLong();
        eventually("rows move", () -> rows.call() > 0);

        assertThat(api.send("PUT", "/api/runs/" + id + "/pause", "").at("/status"))
                .isEqualTo("PAUSED");
        long paused = rows.call();
        Thread.sleep(200);
        assertThat(rows.call()).isLessThan(paused + 50_000);
        api.send("DELETE", "/api/runs/" + id + "/pause", "");
        eventually("rows move again", () -> rows.call() > paused + 100_000);
        stop(id);
    }

    @Test
    void aLoopOverRowsIsResumedAtTheRowThatFailedAndOnlyOnce() throws Exception {
        Ktr.chain(
                file("list.ktr"),
                Ktr.rows(30),
                Ktr.step(
                        "Count",
                        "Sequence",
                        "<valuename>n</valuename><use_counter>Y</use_counter><start_at>1</start_at><increment_by>1</increment_by><max_value>99</max_value>"),
                Ktr.step("Keep", "RowsToResult", ""));
        Kjb.chain(
                file("item.kjb"),
                Kjb.parameters("N"),
                Kjb.say("item ${N};"),
                Kjb.entry("Need", "FILE_EXISTS", "<filename>input-${N}</filename>"));
        Kjb.chain(
                file("loop.kjb"),
                Kjb.call("List", "list.ktr", ""),
                Kjb.call(
                        "Each",
                        "item.kjb",
                        "<exec_per_row>Y</exec_per_row><parameters><parameter><name>N</name><stream_name>n</stream_name></parameter></parameters>"));
        for (int n = 1; n <= 30; n++) {
            Files.writeString(file(n == 28 ? "late" : "input-" + n), "");
        }
        Api.Reply failed = api.run("loop.kjb", Map.of());
        String resume = "/api/runs/" + failed.at("/id") + "/resume?wait=true";

        assertThat(failed.json().at("/outcome/resumeAt").toString()).isEqualTo("[\"Each\",\"Need\"]");
        assertThat(api.get("/api/runs/" + failed.at("/id")).at("/tree/omittedChildren"))
                .isEqualTo("18");
        Files.move(file("late"), file("input-28"));
        Api.Reply resumed = server.operator.post(resume, "");
        assertThat(resumed.at("/status")).isEqualTo("SUCCEEDED");
        assertThat(Pattern.compile("item (\\d+);")
                        .matcher(api.log(resumed.at("/id")))
                        .results()
                        .map(match -> match.group(1)))
                .containsExactly("29", "30");
        assertThat(api.post(resume, "").status()).isEqualTo(409);
    }

    @Test
    void aScheduleStartsItsFile() throws Exception {
        api.send("PUT", "/api/schedules/often", Map.of("file", "quick.kjb", "cron", "* * * * * *"));
        eventually(
                "it has run",
                () -> api.get("/api/runs?schedule=often&status=SUCCEEDED")
                                .json()
                                .path("runs")
                                .size()
                        > 0);
        api.send("DELETE", "/api/schedules/often", "");
        eventually(
                "it is idle", () -> api.get("/api/server").at("/load/running").equals("0"));

        assertThat(api.get("/api/schedules").body()).isEqualTo("[]");
    }

    @Test
    void anUploadedPluginIsUsedAtOnceAndABrokenOneIsExplained() throws Exception {
        Ktr.chain(file("acme.ktr"), Ktr.rows(1), Ktr.step("Acme", "Acme", ""), Ktr.write("acme.txt"));

        assertThat(api.send(
                                "PUT",
                                "/api/plugins/acme.jar",
                                new Jars(folder.resolve("build")).plain(Jars.step("Acme", "\"uploaded\"")))
                        .body())
                .contains("\"steps\":[\"Acme\"]");
        api.run("acme.ktr", Map.of());
        assertThat(file("acme.txt")).hasContent("uploaded");
        assertThat(api.send("PUT", "/api/plugins/broken.jar", "not a jar").body())
                .contains("\"state\":\"FAILED\"");
        api.send("DELETE", "/api/plugins/acme.jar", "");
        assertThat(api.run("acme.ktr", Map.of()).at("/outcome/error"))
                .contains("No plugin provides the step type 'Acme'");
    }
}
