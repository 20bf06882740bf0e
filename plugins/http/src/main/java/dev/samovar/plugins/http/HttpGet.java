package dev.samovar.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Field;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.RowStep;
import java.util.List;
import java.util.stream.Stream;

@Step(id = "HTTP", summary = "Sends a GET request for each row, and adds the response.")
public record HttpGet(
        @Setting(".") WebCall call,
        @Setting("lookup/arg") List<Argument> parameters,
        @Setting("lookup/header") List<Argument> headers)
        implements RowStep {

    record Argument(
            @Setting("name") String field,

            @Setting(value = "parameter", expand = Expand.VARIABLES)
            String name,

            @Setting(value = "header", help = "In HTTP post: it is sent as a header, not in the body.")
            boolean header) {

        static List<WebCall.Pair> pairs(Stream<Argument> arguments) {
            return arguments
                    .map(argument -> new WebCall.Pair(argument.name(), argument.field()))
                    .toList();
        }
    }

    @Override
    public String errorCode() {
        return "HTTP001";
    }

    @Override
    public List<Field> addedFields() {
        return call.addedFields();
    }

    @Override
    public Action start(StepContext context) {
        WebClient client = call.client(context);
        List<WebCall.Pair> query = Argument.pairs(parameters.stream());
        List<WebCall.Pair> sent = Argument.pairs(headers.stream());
        return row -> call.call(
                client,
                WebClient.Request.of(
                        "GET",
                        call.url(row, "", WebCall.encode(query, row, "&", UTF_8), context),
                        call.headers(sent, row, "", "Authorization")),
                true,
                context);
    }
}
