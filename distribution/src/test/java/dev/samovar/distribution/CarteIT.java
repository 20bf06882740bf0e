package dev.samovar.distribution;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.xml.Element;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Makes the calls that Airflow's operators and Spoon make. */
class CarteIT {
    @TempDir
    static Path folder;

    private static RunningServer server;
    private static Api carte;

    @BeforeAll
    static void start() throws IOException {
        server = new RunningServer(folder);
        carte = server.admin;
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static Element awaitEnd(String service, String id) throws Exception {
        String path = "/kettle/" + service + "/?name=any&xml=Y&from=0&id=" + id;
        Product.eventually(
                "it has a result", () -> carte.get(path).xml().find("result").isPresent());
        return carte.get(path).xml();
    }

    private static String log(Element status) throws IOException {
        String packed = status.text("logging_string").replaceFirst("^<!\\[CDATA\\[(.*)]]>$", "$1");
        try (InputStream in =
                new GZIPInputStream(new ByteArrayInputStream(Base64.getDecoder().decode(packed)))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void executesAJobFromAFormAndReportsItsLogInParts() throws Exception {
        Path job = Kjb.chain(server.workspace.resolve("greet.kjb"), Kjb.parameters("WHO"), Kjb.say("${WHO} ${OTHER}"));
        Api form = server.operator.with("Content-Type", "application/x-www-form-urlencoded");

        String id = form.post("/kettle/executeJob/", "job=" + job + "&level=Basic&WHO=Zo%C3%AB+B&OTHER=x")
                .xml()
                .text("id");

        Element status = awaitEnd("jobStatus", id);
        assertThat(status.children())
                .extracting(Element::name)
                .containsExactly(
                        "jobname",
                        "id",
                        "status_desc",
                        "error_desc",
                        "log_date",
                        "logging_string",
                        "first_log_line_nr",
                        "last_log_line_nr",
                        "result");
        assertThat(status.text("status_desc")).isEqualTo("Finished");
        assertThat(log(status)).contains("Zoë B x\n");
        assertThat(log(form.post("/kettle/jobStatus/", "name=greet&xml=Y&from=" + status.text("last_log_line_nr"))
                        .xml()))
                .isEmpty();
        assertThat(form.post("/kettle/executeJob/", "job=greet.kjb&WHO=100%").status())
                .isEqualTo(400);
        assertThat(carte.get("/kettle/runJob/?job=/greet").xml().text("message"))
                .isEqualTo("Job started");
        assertThat(carte.get("/kettle/jobStatus/?name=greet&xml=Y").status()).isEqualTo(409);
        assertThat(carte.get("/kettle/jobStatus/?xml=Y").status()).isEqualTo(400);
        assertThat(carte.get("/kettle/executeJob/?job=absent.kjb").status()).isEqualTo(404);
    }

    @Test
    void executeTransWaitsAndFailsWith500() throws Exception {
        Ktr.chain(server.workspace.resolve("write.ktr"), Ktr.rows(3), Ktr.script("'a'", ""), Ktr.write("${OUT}"));

        Api.Reply failed = carte.get("/kettle/executeTrans/?trans=write.ktr");
        Api.Reply done = carte.get("/kettle/executeTrans/?trans=write.ktr&OUT=three.txt");

        assertThat(failed.status()).isEqualTo(500);
        assertThat(failed.xml().text("message")).contains("The variable OUT is not defined");
        assertThat(done.status() + done.body()).isEqualTo("200");
        assertThat(server.workspace.resolve("three.txt")).hasContent("a\na\na");
        assertThat(carte.get("/kettle/transStatus/?name=write&xml=Y")
                        .xml()
                        .text("stepstatuslist/stepstatus/linesWritten"))
                .isEqualTo("3");
    }

    @Test
    void registersPreparesStartsAndRemovesATransformation() throws Exception {
        String file = Files.readString(
                Ktr.chain(folder.resolve("sent.ktr"), Ktr.rows(1), Ktr.script("'sent'", ""), Ktr.write("${OUT}")));
        String body = "<transformation_configuration>" + file + "<transformation_execution_configuration>%s"
                + "<variables><variable><name>OUT</name><value>sent.txt</value></variable></variables></transformation_execution_configuration></transformation_configuration>";
        String id = carte.post("/kettle/registerTrans/?xml=Y", body.formatted(""))
                .xml()
                .text("id");
        String items = "/?name=sent&xml=Y&id=" + id;

        assertThat(carte.get("/kettle/transStatus" + items).xml().text("status_desc"))
                .isEqualTo("Waiting");
        assertThat(server.operator.get("/kettle/startExec" + items).status()).isEqualTo(403);
        assertThat(carte.get("/kettle/prepareExec" + items).xml().text("result"))
                .isEqualTo("OK");
        assertThat(carte.get("/kettle/startExec" + items).xml().text("result")).isEqualTo("OK");
        assertThat(awaitEnd("transStatus", id).text("result/nr_errors")).isEqualTo("0");
        assertThat(server.workspace.resolve("sent.txt")).hasContent("sent");
        assertThat(carte.get("/kettle/status/?xml=Y").body()).contains(id);
        carte.get("/kettle/removeTrans" + items);
        assertThat(carte.get("/kettle/status/?xml=Y").body()).doesNotContain(id);
        assertThat(carte.post("/kettle/addTrans/?xml=Y", body.formatted("<exec_cluster>Y</exec_cluster>"))
                        .xml()
                        .text("message"))
                .contains("<exec_cluster> is not supported");
    }

    @Test
    void runsAnExportedJobFromAChosenEntry() throws Exception {
        byte[] zip = Jars.pack(
                Map.of(
                        "main.kjb",
                                Files.readAllBytes(Kjb.chain(
                                        folder.resolve("main.kjb"),
                                        Kjb.say("skipped"),
                                        Kjb.call("Inner", "inner.kjb", ""))),
                        "inner.kjb", Files.readAllBytes(Kjb.chain(folder.resolve("inner.kjb"), Kjb.say("inside"))),
                        "__job_execution_configuration__.xml",
                                "<job_execution_configuration><start_copy_name>Inner</start_copy_name></job_execution_configuration>"
                                        .getBytes(UTF_8)),
                Map.of());
        String id = carte.post("/kettle/registerPackage/?type=job&load=main.kjb", zip)
                .xml()
                .text("id");

        carte.get("/kettle/startJob/?name=main&xml=Y&id=" + id);

        assertThat(log(awaitEnd("jobStatus", id))).contains("inside").doesNotContain("skipped");
    }
}
