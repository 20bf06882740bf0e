package dev.samovar.plugins.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.data.Field;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Review;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.RowStep;
import dev.samovar.library.files.store.Locations;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Locale;
import java.util.Set;

@Step(id = "Rest", summary = "Sends a request with any method for each row, and adds the response.")
@NoEffect(value = "preemptive", because = "a login is always sent with the first request")
public record Rest(
        @Setting(".") WebCall call,

        @Setting(value = "method", byDefault = "GET", expand = Expand.VARIABLES)
        String method,

        @Setting("dynamicMethod") boolean methodInField,

        @Setting(value = "methodFieldName", expand = Expand.VARIABLES)
        String methodField,

        @Setting(value = "bodyField", expand = Expand.VARIABLES)
        String bodyField,

        @Setting("applicationType") String contentType,
        @Setting("headers/header") List<Named> headers,
        @Setting("parameters/parameter") List<Named> parameters,
        @Setting("matrixParameters/matrixParameter") List<Named> matrixParameters)
        implements RowStep {

    private static final Set<String> WITH_BODY = Set.of("POST", "PUT", "PATCH");
    private static final Set<String> WITHOUT_BODY = Set.of("GET", "HEAD", "DELETE", "OPTIONS");

    record Named(
            @Setting(value = "name", expand = Expand.VARIABLES)
            String name,

            @Setting(value = "field", expand = Expand.VARIABLES)
            String field) {}

    @Override
    public void review(Review review) {
        if (!parameters.isEmpty() && (methodInField || method.equals("GET"))) {
            review.differs("Kettle drops the parameters of a GET. Here they are sent");
        }
        if (!call.user().isEmpty()) {
            review.differs(
                    "Unless it is pre-emptive, Kettle sends the login only when the server asks. Here it goes with the first request");
        }
    }

    @Override
    public String errorCode() {
        return "Rest001";
    }

    @Override
    public List<Field> addedFields() {
        return call.addedFields();
    }

    @Override
    public Action start(StepContext context) {
        WebClient client = call.client(context);
        // As in Kettle, the login is the proxy's if there is one.
        String loginHeader = call.proxyHost().isEmpty() ? "Authorization" : "Proxy-Authorization";
        return row -> {
            String verb =
                    (methodInField ? row.required(methodField) : method).strip().toUpperCase(Locale.ROOT);
            boolean hasBody = WITH_BODY.contains(verb);
            if (!hasBody && !WITHOUT_BODY.contains(verb)) {
                throw new SamovarException(ErrorCode.INVALID_DATA, "'" + verb + "' is not an HTTP method");
            }
            Locations.Url url = call.url(
                    row,
                    WebCall.encode(pairs(matrixParameters), row, ";", UTF_8),
                    WebCall.encode(pairs(parameters), row, "&", UTF_8),
                    context);
            var body = hasBody ? BodyPublishers.ofString(row.optional(bodyField), UTF_8) : BodyPublishers.noBody();
            var sent = call.headers(pairs(headers), row, hasBody ? mediaType() : "", loginHeader);
            return call.call(client, new WebClient.Request(verb, url, sent, body), false, context);
        };
    }

    private static List<WebCall.Pair> pairs(List<Named> named) {
        return named.stream()
                .map(one -> new WebCall.Pair(one.name(), one.field()))
                .toList();
    }

    private String mediaType() {
        return switch (contentType) {
            case "XML" -> "application/xml";
            case "JSON" -> "application/json";
            case "OCTET STREAM" -> "application/octet-stream";
            case "XHTML" -> "application/xhtml+xml";
            case "FORM URLENCODED" -> "application/x-www-form-urlencoded";
            case "ATOM XML" -> "application/atom+xml";
            case "SVG XML" -> "application/svg+xml";
            case "TEXT XML" -> "text/xml";
            default -> "text/plain";
        };
    }
}
