package dev.samovar.plugins.jobs.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.library.files.FileFacts;
import dev.samovar.library.files.FileOperations;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** A script in a file, and the command that runs it. Closing it removes a temporary copy. */
final class Script implements AutoCloseable {
    private static final boolean WINDOWS = File.separatorChar == '\\';

    private final Path file;
    private final List<String> interpreter;
    private final boolean isTemporary;

    private Script(Path file, List<String> interpreter, boolean isTemporary) {
        this.file = file;
        this.interpreter = interpreter;
        this.isTemporary = isTemporary;
    }

    static Script of(String text) throws IOException {
        return temporary(text.getBytes(Charset.defaultCharset()));
    }

    /** As in Kettle, the file need not be executable, and may have Windows line ends. */
    static Script of(Path file) throws IOException {
        FileOperations.requireFile(file);
        if (FileFacts.isLocal(file) && WINDOWS) {
            return new Script(file, List.of(), false);
        }
        String start;
        try (InputStream in = Files.newInputStream(file)) {
            start = new String(in.readNBytes(1 << 12), ISO_8859_1);
        }
        boolean isBinary = start.indexOf(0) >= 0;
        if (FileFacts.isLocal(file) && (isBinary || start.equals(cleaned(start)))) {
            return new Script(file, isBinary ? List.of() : interpreter(start), false);
        }
        return temporary(Files.readAllBytes(file));
    }

    private static Script temporary(byte[] script) throws IOException {
        String text = cleaned(new String(script, ISO_8859_1));
        // Only its owner can read it, which matters because it may hold a password.
        Path file = Files.createTempFile("samovar-", WINDOWS ? ".bat" : ".sh");
        Files.writeString(file, WINDOWS ? text.replace("\n", "\r\n") : text, ISO_8859_1);
        return new Script(file, interpreter(text), true);
    }

    private static String cleaned(String bytes) {
        return bytes.replaceFirst("^\u00EF\u00BB\u00BF", "").replaceAll("\r\n?", "\n");
    }

    /** Reads the "#!" line as the system would, so that the file may lie where nothing can be executed. */
    private static List<String> interpreter(String text) {
        String line = text.startsWith("#!")
                ? text.lines().findFirst().orElseThrow().substring(2).strip()
                : "";
        return line.isEmpty() ? List.of("/bin/sh") : List.of(line.split("\\s+", 2));
    }

    List<String> command(List<String> arguments) {
        List<String> words = new ArrayList<>(List.of(file.toString()));
        words.addAll(arguments);
        if (WINDOWS) {
            return List.of("cmd.exe", "/S", "/C", windowsLine(words));
        }
        words.addAll(0, interpreter);
        return words;
    }

    /** cmd.exe takes one line of text, in which some characters act even between quotes. */
    static String windowsLine(List<String> words) {
        StringJoiner line = new StringJoiner(" ", "\"", "\"");
        for (String word : words) {
            if (word.matches("(?s).*([\"\r\n]|%.*%).*")) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        "An argument holds a quote, a line break or two percent signs, which cmd.exe would take for commands");
            }
            line.add(word.matches("[\\w.:/\\\\-]+") ? word : '"' + word + '"');
        }
        return line.toString();
    }

    @Override
    public void close() throws IOException {
        if (isTemporary) {
            Files.deleteIfExists(file);
        }
    }
}
