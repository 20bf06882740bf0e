package dev.samovar.plugins.javascript;

import static dev.samovar.plugins.javascript.Builtin.action;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.file.FileAccess;
import dev.samovar.api.file.StagedFile;
import dev.samovar.api.run.Environment;
import dev.samovar.library.kettle.ScriptDates;
import dev.samovar.plugins.javascript.Builtin.Arguments;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;

/** The functions on files. They act at once, and are not undone if the run fails. */
final class FileFunctions {
    private final Environment environment;

    private interface Question {
        @Nullable
        Object ask(Path path) throws IOException;
    }

    FileFunctions(Environment environment) {
        this.environment = environment;
    }

    @Nullable
    Builtin find(String name) {
        return switch (name) {
            case "fileExists", "isFile" -> ask(Files::isRegularFile);
            case "isFolder" -> ask(Files::isDirectory);
            case "getFileSize" -> ask(path -> Files.isRegularFile(path) ? (double) Files.size(path) : 0.0);
            case "getShortFilename" -> askIfExists(FileFunctions::shortName);
            case "getFileExtension" -> askIfExists(FileFunctions::extension);
            case "getParentFoldername" -> askIfExists(path -> Objects.toString(path.getParent(), null));
            case "getLastModifiedTime" -> Builtin.of(2, 2, this::lastModified);
            case "loadFileContent" ->
                Builtin.of(1, 2, a -> read(path(a, 0), a.isAbsent(1) ? "" : a.text(1)))
                        .onNullIn(1, null);
            case "appendToFile" -> action(2, 2, this::append);
            case "touch" -> action(1, 1, a -> touch(path(a, 0)));
            case "createFolder" -> action(1, 1, a -> Files.createDirectories(path(a, 0)));
            case "deleteFile" -> action(1, 1, a -> delete(path(a, 0)));
            case "copyFile" -> action(3, 3, a -> transfer(a, false));
            case "moveFile" -> action(3, 3, a -> transfer(a, true));
            default -> null;
        };
    }

    private Builtin ask(Question question) {
        return Builtin.of(1, 1, arguments -> question.ask(path(arguments, 0)));
    }

    private Builtin askIfExists(Question question) {
        return ask(path -> Files.exists(path) ? question.ask(path) : null);
    }

    private Path path(Arguments arguments, int index) {
        if (arguments.isAbsent(index)) {
            throw new SamovarException(ErrorCode.SCRIPT, "The file name is " + arguments.text(index));
        }
        return environment.files().resolve(arguments.text(index));
    }

    private static String shortName(Path path) {
        return Objects.toString(path.getFileName(), "");
    }

    private static String extension(Path path) {
        String name = shortName(path);
        int dot = name.lastIndexOf('.');
        return dot < 1 ? "" : name.substring(dot + 1);
    }

    private @Nullable String lastModified(Arguments arguments) throws IOException {
        Path path = path(arguments, 0);
        String mask = arguments.isAbsent(1) ? "yyyy-MM-dd" : arguments.text(1);
        return Files.exists(path)
                ? ScriptDates.format(mask, Locale.getDefault())
                        .format(Files.getLastModifiedTime(path).toMillis())
                : null;
    }

    String read(Path path, String encoding) {
        Charset charset = FileAccess.charset(encoding);
        try {
            return environment.variables().isLenient()
                    ? new String(Files.readAllBytes(path), charset)
                    : Files.readString(path, charset);
        } catch (CharacterCodingException e) {
            throw new SamovarException(ErrorCode.MALFORMED_FILE, path + " is not valid " + charset, e);
        } catch (IOException e) {
            throw SamovarException.io("read " + path, e);
        }
    }

    /** Kettle writes one byte for each character, which is ISO-8859-1. */
    private void append(Arguments arguments) throws IOException {
        Path path = path(arguments, 0);
        if (arguments.isAbsent(1)) {
            throw new SamovarException(ErrorCode.SCRIPT, "The text is " + arguments.text(1));
        }
        String text = arguments.text(1);
        if (!environment.variables().isLenient() && !ISO_8859_1.newEncoder().canEncode(text)) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA, "It writes ISO-8859-1, which cannot hold all of '" + text + "'");
        }
        Files.write(path, text.getBytes(ISO_8859_1), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    }

    private static void touch(Path path) throws IOException {
        if (Files.exists(path)) {
            Files.setLastModifiedTime(path, FileTime.from(Instant.now()));
        } else {
            Files.createFile(path);
        }
    }

    private static void delete(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            Files.deleteIfExists(path);
        }
    }

    private void transfer(Arguments arguments, boolean moves) throws IOException {
        Path source = path(arguments, 0);
        Path target = path(arguments, 1);
        if (!Files.isRegularFile(source)) {
            // Kettle goes on, and scripts rely on that.
            environment.log().basic("There is no file " + source + " to " + (moves ? "move" : "copy"));
            return;
        }
        if (Files.exists(target) && !Context.toBoolean(arguments.get(2))) {
            return;
        }
        if (Files.isDirectory(target)) {
            throw new SamovarException(ErrorCode.IO, target + " is a folder");
        }
        Files.createDirectories(target.getParent());
        if (moves) {
            Files.move(source, target, StandardCopyOption.REPLACE_EXISTING);
            return;
        }
        try (StagedFile copy = environment.files().replace(target)) {
            Files.copy(source, copy.stream());
            copy.commit();
        }
    }
}
