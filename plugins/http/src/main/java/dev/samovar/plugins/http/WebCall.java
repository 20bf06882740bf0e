package dev.samovar.plugins.http;

import dev.samovar.api.data.Field;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.Compression;
import dev.samovar.library.files.JsonText;
import dev.samovar.library.files.RowText;
import dev.samovar.library.files.TextEncoding;
import dev.samovar.library.files.store.Locations;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the three steps that call a web server share: the address, the login, the route and the fields of the answer. */
@NoEffect(value = "closeIdleConnectionsTime", because = "idle connections are closed by the client")
record WebCall(
        @Setting(value = "url", expand = Expand.VARIABLES) String url,
        @Setting("urlInField") boolean urlInField,

        @Setting(value = "urlField", expand = Expand.VARIABLES)
        String urlField,

        @Setting(value = "httpLogin", expand = Expand.VARIABLES)
        String user,

        @Setting(value = "httpPassword", expand = Expand.PASSWORD)
        String password,

        @Setting(value = "proxyHost", expand = Expand.VARIABLES)
        String proxyHost,

        @Setting(value = "proxyPort", expand = Expand.VARIABLES)
        String proxyPort,

        @Setting(value = "connectionTimeout", expand = Expand.VARIABLES, help = "In milliseconds.")
        long connectTimeout,

        @Setting(value = "socketTimeout", expand = Expand.VARIABLES, help = "In milliseconds of silence.")
        long timeout,

        @Setting(value = "trustStoreFile", expand = Expand.VARIABLES)
        String trustStore,

        @Setting(value = "trustStorePassword", expand = Expand.PASSWORD)
        String trustStorePassword,

        @Setting(
                value = "encoding",
                byDefault = "UTF-8",
                expand = Expand.VARIABLES,
                help = "For a response that does not state its own.")
        String encoding,

        @Setting(value = "result/name", expand = Expand.VARIABLES)
        String bodyField,

        @Setting(value = "result/code", expand = Expand.VARIABLES)
        String statusField,

        @Setting(value = "result/response_time", expand = Expand.VARIABLES)
        String timeField,

        @Setting(value = "result/response_header", expand = Expand.VARIABLES)
        String headersField) {

    private static final Pattern CHARSET = Pattern.compile("(?i)charset=\"?(\\w[\\w.:-]*)");

    /** A parameter or header whose value is in a field. */
    record Pair(String name, String field) {}

    List<Field> addedFields() {
        return Stream.of(
                        Field.of(bodyField, ValueType.STRING),
                        Field.of(statusField, ValueType.INTEGER),
                        Field.of(timeField, ValueType.INTEGER),
                        Field.of(headersField, ValueType.STRING))
                .filter(field -> !field.name().isEmpty())
                .toList();
    }

    WebClient client(Environment environment) {
        Duration patience = Locations.timeout(timeout, environment.variables());
        Duration connecting =
                connectTimeout > 0 ? Duration.ofMillis(connectTimeout) : Locations.connectTimeout(patience);
        return new WebClient(
                new WebClient.Route(proxyHost, port(proxyPort), connecting, trustStore, trustStorePassword),
                patience,
                environment);
    }

    static int port(String text) {
        return text.strip().matches("\\d{1,5}") ? Math.min(0xFFFF, Integer.parseInt(text.strip())) : 8080;
    }

    /** The row's URL, with more path parameters and query parameters, both already escaped. */
    Locations.Url url(RowText row, String matrix, String query, Environment environment) {
        Locations.Url given = Locations.parse(urlInField ? row.required(urlField) : url, environment.variables());
        String[] parts = given.rest().replaceFirst("(?s)#.*", "").split("\\?", 2);
        String all = Stream.of(parts.length > 1 ? parts[1] : "", query)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("&"));
        String rest = parts[0] + (matrix.isEmpty() ? "" : ";" + matrix) + (all.isEmpty() ? "" : "?" + all);
        return new Locations.Url(given.scheme(), given.user(), given.password(), given.host(), given.port(), rest);
    }

    static String encode(List<Pair> pairs, RowText row, String separator, Charset charset) {
        return pairs.stream()
                .map(pair -> Locations.encode(pair.name()) + "="
                        + java.net.URLEncoder.encode(row.get(pair.field()), charset)
                                .replace("+", "%20"))
                .collect(Collectors.joining(separator));
    }

    /** @param contentType the one to send unless a header gives another, or "" */
    List<WebClient.Header> headers(List<Pair> pairs, RowText row, String contentType, String loginHeader) {
        List<WebClient.Header> headers = new ArrayList<>();
        pairs.forEach(pair -> headers.add(new WebClient.Header(pair.name(), row.get(pair.field()))));
        if (!contentType.isEmpty()
                && pairs.stream().noneMatch(pair -> pair.name().equalsIgnoreCase("Content-Type"))) {
            headers.add(new WebClient.Header("Content-Type", contentType));
        }
        if (!user.isEmpty() && pairs.stream().noneMatch(pair -> pair.name().equalsIgnoreCase(loginHeader))) {
            headers.add(WebClient.basic(loginHeader, user, password));
        }
        return headers;
    }

    /** Makes the call, and gives the values of the {@link #addedFields}. */
    List<Object> call(WebClient client, WebClient.Request request, boolean needsLogin, StepContext context) {
        long start = System.nanoTime();
        try (WebClient.Response response = client.send(request)) {
            long millis = (System.nanoTime() - start) / 1_000_000;
            if (response.status() == 401 && needsLogin) {
                throw new SamovarException(ErrorCode.IO, request.url() + " refuses the login (status 401)");
            }
            if (response.status() >= 400 && statusField.isEmpty()) {
                context.log().basic(request.url() + " answers with the status " + response.status());
            }
            byte[] body = readBody(response);
            List<Object> values = new ArrayList<>();
            if (!bodyField.isEmpty()) {
                values.add(decode(
                        body, response.headers().firstValue("Content-Type").orElse(""), request.url(), context));
            }
            if (!statusField.isEmpty()) {
                values.add((long) response.status());
            }
            if (!timeField.isEmpty()) {
                values.add(millis);
            }
            if (!headersField.isEmpty()) {
                values.add(json(response.headers().map()));
            }
            return values;
        } catch (IOException e) {
            throw Locations.failure("call " + request.url(), e);
        }
    }

    private static byte[] readBody(WebClient.Response response) throws IOException {
        byte[] body = readLimited(response.body());
        boolean packed = body.length > 0
                && response.headers().firstValue("Content-Encoding").orElse("").contains("gzip");
        return packed ? readLimited(Compression.gunzip(new ByteArrayInputStream(body))) : body;
    }

    private static byte[] readLimited(InputStream in) throws IOException {
        int limit = (int) Math.min(1 << 30, Runtime.getRuntime().maxMemory() / 8);
        byte[] body = in.readNBytes(limit);
        if (in.read() >= 0) {
            throw new IOException("the response is larger than " + (limit >> 20) + " MB, an eighth of the heap");
        }
        return body;
    }

    private String decode(byte[] body, String contentType, Locations.Url source, Environment environment) {
        Matcher stated = CHARSET.matcher(contentType);
        TextEncoding text = TextEncoding.of(
                stated.find() && Charset.isSupported(stated.group(1)) ? stated.group(1) : encoding, environment);
        try {
            return text.decode(body);
        } catch (IOException e) {
            throw text.readFailure("the response of " + source, e);
        }
    }

    /** The JDK gives the names in lower case, and JSON paths that read them expect the usual capitals. */
    private static String json(Map<String, List<String>> headers) {
        Map<String, Object> members = new LinkedHashMap<>();
        headers.forEach((name, values) -> members.put(
                name.equals("etag")
                        ? "ETag"
                        : Pattern.compile("\\b\\w")
                                .matcher(name)
                                .replaceAll(first -> first.group().toUpperCase(Locale.ROOT)),
                values.size() == 1 ? values.get(0) : values));
        StringBuilder out = new StringBuilder();
        JsonText.append(members, out);
        return out.toString();
    }
}
