package dev.samovar.kernel.server.carte;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.run.KettleFile;
import dev.samovar.api.run.LogLevel;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.cli.FileRepository;
import dev.samovar.kernel.server.common.Refusal;
import dev.samovar.kernel.server.history.FileKind;
import dev.samovar.kernel.server.http.Request;
import dev.samovar.kernel.server.runs.RunRequest;
import dev.samovar.kernel.server.runs.Runs;
import dev.samovar.kernel.server.workspace.ServerVariables;
import dev.samovar.kernel.server.workspace.Submissions;
import dev.samovar.kernel.server.workspace.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Turns what Carte's clients send into requests to run. */
public final class CarteRequests {
    private static final String CONFIGURATION_IN_ZIP = "__job_execution_configuration__.xml";
    private static final Set<String> NOT_VARIABLES = Set.of("rep", "user", "pass", "level", "xml");

    private final Runs runs;
    private final Workspace workspace;
    private final ServerVariables variables;
    private final Submissions submissions;

    public CarteRequests(Runs runs, Workspace workspace, ServerVariables variables, Submissions submissions) {
        this.runs = runs;
        this.workspace = workspace;
        this.variables = variables;
        this.submissions = submissions;
    }

    static String word(FileKind kind) {
        return kind == FileKind.JOB ? "job" : "trans";
    }

    private static String extension(FileKind kind) {
        return kind == FileKind.JOB ? ".kjb" : ".ktr";
    }

    /** For executeJob and executeTrans: a path in the workspace, or a name in the repository {@code rep}. */
    RunRequest toExecute(FileKind kind, Map<String, String> items) {
        String repository = items.getOrDefault("rep", "");
        if (!repository.isEmpty()) {
            return inRepository(kind, items, Optional.of(repository));
        }
        String name = named(kind, items);
        String path = name.startsWith("file:")
                ? new FileAccess(workspace.root(), new FileAccess.Host() {})
                        .resolve(name)
                        .toString()
                : name;
        return request(kind, items, workspace.kettleFile(path), null);
    }

    RunRequest inRepository(FileKind kind, Map<String, String> items, Optional<String> repository) {
        Workspace root =
                repository.map(this::repositoryRoot).map(Workspace::new).orElse(workspace);
        String name = named(kind, items).replaceFirst("^/+", "");
        return request(
                kind,
                items,
                root.kettleFile(name.endsWith(extension(kind)) ? name : name + extension(kind)),
                root.root().toString());
    }

    private Path repositoryRoot(String name) {
        return FileRepository.named(name, new Variables(variables.values())).root();
    }

    private static String named(FileKind kind, Map<String, String> items) {
        String name = items.getOrDefault(word(kind), "");
        if (name.isEmpty()) {
            throw Refusal.badRequest("Missing mandatory parameter " + word(kind));
        }
        return name;
    }

    private RunRequest request(FileKind kind, Map<String, String> items, Path path, @Nullable String repository) {
        KettleFile file = runs.load(path);
        if (FileKind.of(file) != kind) {
            throw Refusal.badRequest(
                    named(kind, items) + " is not a " + kind.name().toLowerCase(Locale.ROOT));
        }
        Map<String, String> others = new LinkedHashMap<>(items);
        others.keySet().removeIf(name -> NOT_VARIABLES.contains(name) || name.equals(word(kind)));
        Map<String, String> parameters = new LinkedHashMap<>();
        for (KettleFile.Parameter parameter : file.parameters()) {
            Optional.ofNullable(others.remove(parameter.name()))
                    .ifPresent(value -> parameters.put(parameter.name(), value));
        }
        return new RunRequest(
                path.toString(),
                parameters,
                others,
                List.of(),
                level(items.getOrDefault("level", "")),
                repository,
                null,
                null);
    }

    /** As in Kettle, an unknown level is Basic. */
    private static LogLevel level(String name) {
        return LogLevel.parse(name).orElse(LogLevel.BASIC);
    }

    /** From a {@code job_configuration} or {@code transformation_configuration}. */
    RunRequest fromConfiguration(FileKind kind, byte[] body) throws IOException {
        String tag = kind.name().toLowerCase(Locale.ROOT);
        Element root = XmlReader.parse(
                new String(body, UTF_8).replaceFirst("^\uFEFF", "").strip());
        Element file = root.find(tag)
                .orElseThrow(() ->
                        Refusal.badRequest("The body must be a <" + tag + "_configuration> with a <" + tag + ">"));
        Element configuration = root.find(tag + "_execution_configuration").orElse(Element.of("none", ""));
        refuseUnsupported(configuration);
        Path path = Files.writeString(submissions.create().resolve(tag + extension(kind)), file.toString());
        return configured(path, configuration, clientFolder(kind, configuration));
    }

    /** A file that is sent alone finds those that it calls where its client has them, as on a shared disk. */
    private @Nullable String clientFolder(FileKind kind, Element configuration) {
        String name = (kind == FileKind.JOB ? "Internal.Job" : "Internal.Transformation") + ".Filename.Directory";
        Map<String, String> sent = pairs(configuration, "variables/variable");
        String url = sent.getOrDefault(name, sent.getOrDefault("Internal.Entry.Current.Directory", ""));
        if (!url.startsWith("file:") && !url.startsWith("/")) {
            return null;
        }
        try {
            Path folder = new FileAccess(workspace.root(), new FileAccess.Host() {}).resolve(url);
            return Files.isDirectory(folder) ? folder.toString() : null;
        } catch (SamovarException e) {
            return null; // A path of another operating system.
        }
    }

    /** From Kettle's export, a zip with all the files that {@code load} calls. */
    <T> T fromPackage(byte[] zip, String load, Function<RunRequest, T> use) throws IOException {
        return submissions.unpack(zip, folder -> {
            Path file = folder.resolve(CONFIGURATION_IN_ZIP);
            Element configuration = Files.exists(file) ? XmlReader.read(file) : Element.of("none", "");
            refuseUnsupported(configuration);
            try {
                Files.deleteIfExists(file); // Its variables may be passwords.
            } catch (IOException e) {
                throw SamovarException.io("remove " + file, e);
            }
            return use.apply(configured(folder.kettleFile(load), configuration, null));
        });
    }

    private static void refuseUnsupported(Element configuration) {
        if (configuration.flag("exec_cluster", false)) {
            throw SamovarException.unsupported("exec_cluster", "Samovar forms no cluster");
        }
        if (configuration.flag("log_file", false)) {
            throw SamovarException.unsupported("log_file", "the server keeps the log in its history");
        }
        for (String tag : List.of("replay_date", "passedBatchId")) {
            if (!configuration.text(tag).isBlank()) {
                throw SamovarException.unsupported(tag, "leave it out");
            }
        }
        if (!configuration.findAll("result/result-rows/row-data").isEmpty()
                || !configuration.findAll("result/result-file/result-file").isEmpty()) {
            throw SamovarException.unsupported(
                    "result",
                    "rows and files of a previous result are not taken from a client. Clear them, or send the calling job");
        }
    }

    private RunRequest configured(Path path, Element configuration, @Nullable String folder) {
        Map<String, String> sent = pairs(configuration, "variables/variable");
        sent.keySet().removeIf(name -> name.startsWith("Internal."));
        String repository = configuration.text("repository/name");
        String entry = configuration.text("start_copy_name");
        String copy = configuration.text("start_copy_nr").strip();
        return new RunRequest(
                path.toString(),
                pairs(configuration, "parameters/parameter"),
                sent,
                List.copyOf(new TreeMap<>(pairs(configuration, "arguments/argument")).values()),
                level(configuration.text("log_level")),
                repository.isEmpty() ? null : repositoryRoot(repository).toString(),
                folder,
                entry.isEmpty()
                        ? null
                        : new RunRequest.StartEntry(
                                entry, copy.isEmpty() ? 0 : (int) Request.number("start_copy_nr", copy, 0, 10_000)));
    }

    private static Map<String, String> pairs(Element configuration, String path) {
        Map<String, String> pairs = new LinkedHashMap<>();
        for (Element pair : configuration.findAll(path)) {
            // Spoon lists every variable that the file uses. As in Kettle, one without a value leaves the server's as
            // it is.
            if (!pair.text("name").isEmpty() && !pair.text("value").isEmpty()) {
                pairs.put(pair.text("name"), pair.text("value"));
            }
        }
        return pairs;
    }
}
