package dev.samovar.kernel.cli;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.step.Step;
import dev.samovar.kernel.catalog.PluginInfo;
import dev.samovar.kernel.log.KettleLog;
import dev.samovar.kernel.plugin.PluginHost;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** {@code samovar plugins}. */
final class PluginsCommand {
    private PluginsCommand() {}

    static int run(List<String> arguments, Shell shell) {
        Options options = new Options(arguments, Set.of(), Set.of("--json"));
        if (!options.operands().isEmpty()) {
            throw new UsageException("plugins takes no " + options.operands().get(0));
        }
        // The listing has every problem, so the log need not.
        List<PluginInfo> plugins =
                shell.withKernel(new KettleLog(shell.console(), LogLevel.NOTHING, "Samovar"), kernel -> {
                    try (PluginHost.Lease lease = kernel.plugins().lease()) {
                        return lease.catalog().plugins();
                    }
                });
        if (options.has("--json")) {
            shell.console().print(json(plugins));
        } else {
            plugins.stream()
                    .sorted(Comparator.comparing(PluginInfo::kind))
                    .forEach(plugin -> print(plugin, shell.console()));
        }
        return ExitCodes.SUCCESS;
    }

    private static void print(PluginInfo plugin, Console console) {
        console.print((plugin.name() + " " + plugin.version()).strip() + "  (" + words(plugin.kind()) + ", "
                + words(plugin.state()) + ")");
        console.print("    from " + plugin.source());
        for (String point : plugin.extensions().stream()
                .map(PluginInfo.Provided::point)
                .distinct()
                .toList()) {
            console.print("    " + point + ": " + String.join(", ", plugin.ids(point)));
        }
        plugin.problems().forEach(problem -> console.print("    problem: " + problem.replace("\n", "\n      ")));
    }

    private static String words(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static String json(List<PluginInfo> plugins) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = new JsonFactory().createGenerator(text).useDefaultPrettyPrinter()) {
            json.writeStartObject();
            json.writeArrayFieldStart("plugins");
            for (PluginInfo plugin : plugins) {
                json.writeStartObject();
                json.writeStringField("name", plugin.name());
                json.writeStringField("version", plugin.version());
                json.writeStringField("source", plugin.source().toString());
                json.writeStringField("kind", words(plugin.kind()));
                json.writeStringField("state", words(plugin.state()));
                writeList(json, "steps", plugin.ids(Step.POINT));
                writeList(json, "entries", plugin.ids(JobEntry.POINT));
                writeList(json, "problems", plugin.problems());
                json.writeEndObject();
            }
            json.writeEndArray();
            json.writeEndObject();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return text.toString();
    }

    private static void writeList(JsonGenerator json, String name, List<String> texts) throws IOException {
        json.writeFieldName(name);
        json.writeArray(texts.toArray(new String[0]), 0, texts.size());
    }
}
