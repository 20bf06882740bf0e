package dev.samovar.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Field;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import dev.samovar.library.files.RowStep;
import dev.samovar.library.files.TextEncoding;
import dev.samovar.library.files.store.Locations;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

@Step(id = "HTTPPOST", summary = "Sends a POST request for each row, and adds the response.")
public record HttpPost(
        @Setting(".") WebCall call,

        @Setting(value = "requestEntity", expand = Expand.VARIABLES)
        String entityField,

        @Setting(value = "postafile", help = "The entity field names a file to send.")
        boolean postsFile,

        @Setting("lookup/arg") List<HttpGet.Argument> arguments,

        @Setting(value = "lookup/query", help = "As in Kettle, these make the body if nothing else does.")
        List<HttpGet.Argument> queryParameters)
        implements RowStep {

    @Override
    public String errorCode() {
        return "HTTPPOST001";
    }

    @Override
    public List<Field> addedFields() {
        return call.addedFields();
    }

    @Override
    public Action start(StepContext context) {
        WebClient client = call.client(context);
        TextEncoding encoding = TextEncoding.of(call.encoding(), context);
        List<WebCall.Pair> headers = HttpGet.Argument.pairs(arguments.stream().filter(HttpGet.Argument::header));
        List<WebCall.Pair> form = HttpGet.Argument.pairs(arguments.stream().filter(argument -> !argument.header()));
        List<WebCall.Pair> query = HttpGet.Argument.pairs(queryParameters.stream());
        boolean queryIsBody = entityField.isEmpty() && form.isEmpty();
        String type = (entityField.isEmpty() ? "application/x-www-form-urlencoded" : "text/xml") + "; charset="
                + encoding.charset().name();
        return row -> {
            BodyPublisher body;
            if (entityField.isEmpty()) {
                body = BodyPublishers.ofString(
                        WebCall.encode(queryIsBody ? query : form, row, "&", encoding.charset()));
            } else {
                body = postsFile
                        ? file(context.files().resolve(row.required(entityField)))
                        : text(row.get(entityField), encoding);
            }
            Locations.Url url = call.url(row, "", queryIsBody ? "" : WebCall.encode(query, row, "&", UTF_8), context);
            return call.call(
                    client,
                    new WebClient.Request("POST", url, call.headers(headers, row, type, "Authorization"), body),
                    true,
                    context);
        };
    }

    static BodyPublisher file(Path file) {
        FileOperations.requireFile(file);
        try {
            return FileFacts.isLocal(file)
                    ? BodyPublishers.ofFile(file)
                    : BodyPublishers.ofByteArray(Files.readAllBytes(file));
        } catch (IOException e) {
            throw SamovarException.io("read " + file, e);
        }
    }

    static BodyPublisher text(String text, TextEncoding encoding) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (Writer out = new OutputStreamWriter(bytes, encoding.encoder())) {
            out.write(text);
        } catch (IOException e) {
            throw encoding.writeFailure("the request", e);
        }
        return BodyPublishers.ofByteArray(bytes.toByteArray());
    }
}
