package dev.samovar.kernel.check;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.samovar.api.error.ErrorCode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;

/** A report as JSON. */
public final class JsonReport {
    private JsonReport() {}

    /** {@code names} gives each path as the reader is to see it. */
    public static String of(Report report, Function<Path, String> names) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeArrayFieldStart("files");
            for (FileReport file : report.files()) {
                write(file, names, json);
            }
            json.writeEndArray();
            json.writeObjectFieldStart("summary");
            json.writeNumberField("files", report.files().size());
            json.writeNumberField("supported", report.supported());
            json.writeNumberField("ready", report.ready());
            write("missing", report.gaps(ErrorCode.MISSING_PLUGIN), json);
            write("unsupported", report.gaps(ErrorCode.UNSUPPORTED_SETTING), json);
            json.writeEndObject();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void write(FileReport file, Function<Path, String> names, JsonGenerator json) throws IOException {
        json.writeStartObject();
        json.writeStringField("path", names.apply(file.path()));
        json.writeBooleanField("supported", file.supported());
        json.writeBooleanField("ready", file.ready());
        json.writeArrayFieldStart("findings");
        for (Finding finding : file.findings()) {
            json.writeStartObject();
            json.writeStringField("severity", finding.severity().label());
            json.writeStringField("code", finding.code());
            json.writeStringField("step", finding.step());
            json.writeNumberField("line", finding.line());
            json.writeStringField("message", finding.message());
            json.writeStringField("subject", finding.subject());
            json.writeEndObject();
        }
        json.writeEndArray();
        json.writeArrayFieldStart("calls");
        for (Path called : file.calls()) {
            json.writeString(names.apply(called));
        }
        json.writeEndArray();
        json.writeEndObject();
    }

    private static void write(String name, List<Report.Gap> gaps, JsonGenerator json) throws IOException {
        json.writeArrayFieldStart(name);
        for (Report.Gap gap : gaps) {
            json.writeStartObject();
            json.writeStringField("subject", gap.subject());
            json.writeNumberField("files", gap.files());
            json.writeNumberField("alone", gap.alone());
            json.writeEndObject();
        }
        json.writeEndArray();
    }
}
