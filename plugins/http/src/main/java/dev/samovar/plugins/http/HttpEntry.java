package dev.samovar.plugins.http;

import dev.samovar.api.data.Row;
import dev.samovar.api.file.StagedFile;
import dev.samovar.api.job.EntryContext;
import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.Result;
import dev.samovar.api.run.ResultFile;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.variable.Variables;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.NameStamp;
import dev.samovar.library.files.RowText;
import dev.samovar.library.files.store.Locations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.regex.Pattern;

@JobEntry(id = "HTTP", summary = "Saves what a URL gives to a file, and may post a file to it.")
public record HttpEntry(
        @Setting("url") String url,
        @Setting("targetfilename") String target,
        @Setting("uploadfilename") String upload,
        @Setting("run_every_row") boolean forEachRow,
        @Setting(value = "url_fieldname", byDefault = "URL") String urlField,

        @Setting(value = "dest_fieldname", byDefault = "DESTINATION")
        String targetField,

        @Setting(value = "upload_fieldname", byDefault = "UPLOAD")
        String uploadField,

        @Setting("file_appended") boolean appends,
        @Setting("date_time_added") boolean stamps,

        @Setting(
                value = {"targetfilename_extension", "targetfilename_extention"},
                expand = Expand.VARIABLES,
                help = "Follows the date and time.")
        String extension,

        @Setting(value = "username", expand = Expand.VARIABLES)
        String user,

        @Setting(value = "password", expand = Expand.PASSWORD)
        String password,

        @Setting(value = "proxy_host", expand = Expand.VARIABLES)
        String proxyHost,

        @Setting(value = "proxy_port", expand = Expand.VARIABLES)
        String proxyPort,

        @Setting(value = "non_proxy_hosts", expand = Expand.VARIABLES, help = "Such as localhost|*.example.org.")
        String directHosts,

        @Setting(value = "addfilenameresult", byDefault = "Y")
        boolean addToResult,

        @Setting("headers/header") List<Header> headers)
        implements EntryDefinition {

    record Header(
            @Setting(value = "header_name", expand = Expand.VARIABLES)
            String name,

            @Setting(value = "header_value", expand = Expand.VARIABLES)
            String value) {}

    @Override
    public Result execute(Result previous, EntryContext context) {
        List<ResultFile> files = new ArrayList<>();
        if (!forEachRow) {
            files.add(fetch(url, target, upload, context));
        }
        for (Row row : forEachRow ? previous.rows() : List.<Row>of()) {
            RowText text = new RowText(context.conversions()).of(row);
            files.add(fetch(
                    text.required(urlField),
                    row.schema().find(targetField) < 0 ? target : text.get(targetField),
                    row.schema().find(uploadField) < 0 ? upload : text.get(uploadField),
                    context));
        }
        return previous.withSuccess(true).plusFiles(addToResult ? files : List.of());
    }

    private ResultFile fetch(String address, String targetName, String uploadName, EntryContext context) {
        Variables variables = context.variables();
        String stamp = stamps
                ? new NameStamp(true, true, false, "").text(new Date()) + (extension.isEmpty() ? "" : "." + extension)
                : "";
        Path file = context.files().resolve(variables.expandDefined(targetName) + stamp);
        FileOperations.requireFolderOf(file, true);
        try (InputStream in = open(variables.expand(address).strip(), variables.expand(uploadName), context);
                StagedFile staged =
                        appends ? context.files().append(file) : context.files().replace(file)) {
            FileOperations.transfer(in, staged.stream(), context::throwIfStopped);
            staged.commit();
        } catch (IOException e) {
            throw Locations.failure("download to " + file, e);
        }
        return ResultFile.of(file, context);
    }

    private InputStream open(String address, String uploadName, EntryContext context) throws IOException {
        // A URL from a row may be anybody's, and must not reach this machine's files.
        if (!forEachRow && address.matches("(?is)(file|ftp):.*")) {
            return Files.newInputStream(context.files().resolve(address));
        }
        Locations.Url source = Locations.parse(address, context.variables());
        List<WebClient.Header> sent = new ArrayList<>();
        headers.stream()
                .filter(header -> !header.name().isEmpty() && !header.value().isEmpty())
                .forEach(header -> sent.add(new WebClient.Header(header.name(), header.value())));
        if (!user.isEmpty()) {
            sent.add(WebClient.basic("Authorization", user, password));
        }
        boolean direct = Arrays.stream(directHosts.split("\\|", -1))
                .anyMatch(host -> source.host()
                        .matches("(?i)" + Pattern.quote(host.strip()).replace("*", "\\E.*\\Q")));
        Duration timeout = Locations.timeout(0, context.variables());
        WebClient client = new WebClient(
                new WebClient.Route(
                        direct ? "" : proxyHost, WebCall.port(proxyPort), Locations.connectTimeout(timeout), "", ""),
                timeout,
                context);
        WebClient.Response response = client.send(
                uploadName.isEmpty()
                        ? WebClient.Request.of("GET", source, sent)
                        : new WebClient.Request(
                                "POST",
                                source,
                                sent,
                                HttpPost.file(context.files().resolve(uploadName))));
        return response.successfulBody(source);
    }
}
