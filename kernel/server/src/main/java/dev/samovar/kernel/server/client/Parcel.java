package dev.samovar.kernel.server.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.Node;
import dev.samovar.api.xml.XmlReader;
import dev.samovar.kernel.server.api.RunRoutes;
import dev.samovar.kernel.server.common.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * A local file with all that it calls, for another machine. The files keep their places relative to each other, and a
 * call by a whole path is rewritten to lead to the copy.
 */
final class Parcel {
    private static final Pattern OWN_FOLDER = Pattern.compile(
            "^\\$\\{Internal\\.(Entry\\.Current\\.Directory|(Job|Transformation)\\.Filename\\.Directory)}");
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{[^}]*}|%%.+?%%");
    private static final Pattern FILE_NAME = Pattern.compile("(?i)[^\\n]+\\.(ktr|kjb)");

    private final Variables variables;
    private final Map<Path, Element> files = new TreeMap<>();
    private final Deque<Path> unread = new ArrayDeque<>();

    /** {@code known} are the top file and those that a check has found it to call. */
    Parcel(Collection<Path> known, Variables variables) {
        this.variables = variables;
        unread.addAll(known);
        while (!unread.isEmpty()) {
            Path path = unread.pop();
            if (!files.containsKey(path)) {
                files.put(path, followCalls(XmlReader.read(path), requireNonNull(path.getParent())));
            }
        }
    }

    private Element followCalls(Element element, Path folder) {
        if (element.children().isEmpty()) {
            boolean namesFile = element.name().toLowerCase(Locale.ROOT).matches("file_?name")
                    && FILE_NAME.matcher(element.text()).matches();
            return namesFile ? element.withContent(List.of(new Node.Text(follow(element.text(), folder)))) : element;
        }
        return element.withContent(element.content().stream()
                .map(node -> node instanceof Element child ? followCalls(child, folder) : node)
                .toList());
    }

    /** Adds the files that a name may come to mean, and returns the name to use on the server. */
    private String follow(String reference, Path own) {
        String slashed = reference.replace('\\', '/');
        String name = slashed.substring(slashed.lastIndexOf('/') + 1);
        String directory = slashed.substring(0, slashed.length() - name.length());
        String expanded = variables.expand(
                OWN_FOLDER.matcher(directory).replaceFirst(Matcher.quoteReplacement(FileAccess.url(own))));
        if (Variables.firstReference(expanded).isPresent()) {
            return reference;
        }
        // Only the run knows the variables in the name itself, so each file that it could match goes along.
        Pattern pattern = Pattern.compile(
                Stream.of(VARIABLE.split(name, -1)).map(Pattern::quote).collect(Collectors.joining(".*")));
        Path folder;
        List<Path> matches;
        try {
            folder = new FileAccess(Path.of(""), new FileAccess.Host() {})
                    .resolve(expanded.isEmpty() ? "." : expanded)
                    .toAbsolutePath()
                    .normalize();
            try (Stream<Path> entries = Files.list(folder)) {
                matches = entries.filter(file -> pattern.matcher(String.valueOf(file.getFileName()))
                                        .matches()
                                && Files.isRegularFile(file))
                        .toList();
            }
        } catch (IOException | SamovarException e) {
            return reference; // Not on this machine. The server may have it.
        }
        unread.addAll(matches);
        return matches.isEmpty()
                ? reference
                : "${Internal.Entry.Current.Directory}/"
                        + slashes(own.relativize(folder).resolve(".")).replaceFirst("\\.$", "") + name;
    }

    private static String slashes(Path path) {
        return path.toString().replace('\\', '/');
    }

    /** A file's name in the zip. */
    String nameOf(Path file) {
        Path root = requireNonNull(file.getParent());
        for (Path other : files.keySet()) {
            while (!other.startsWith(root)) {
                root = Optional.ofNullable(root.getParent())
                        .orElseThrow(() -> new SamovarException(
                                ErrorCode.INVALID_SETTING, file + " and " + other + " are on different drives"));
            }
        }
        return slashes(root.relativize(file));
    }

    byte[] zip(RunRoutes.StartRun start) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.putNextEntry(new ZipEntry(RunRoutes.SUBMISSION_MANIFEST));
            zip.write(Json.bytes(start));
            for (Map.Entry<Path, Element> file : files.entrySet()) {
                zip.putNextEntry(new ZipEntry(nameOf(file.getKey())));
                zip.write(file.getValue().toString().getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }
}
