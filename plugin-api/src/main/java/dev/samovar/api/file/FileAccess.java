package dev.samovar.api.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.File;
import java.nio.charset.Charset;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Locale;

/** Turns the file names in Kettle's files into paths, and writes files so that they appear whole or not at all. */
public final class FileAccess {
    private static final boolean WINDOWS = File.separatorChar == '\\';

    private final Path workingFolder;
    private final Host host;

    /** What the engine adds to plain local files. */
    public interface Host {
        /** The path of a URL whose scheme is not {@code file}. */
        default Path resolve(String scheme, String url) {
            // The URL is not quoted, because it may hold a password.
            throw new SamovarException(
                    ErrorCode.MISSING_PLUGIN, "No plugin provides file names that start with '" + scheme + ":'");
        }

        /** Whether outputs are written in place, for those who watch a file grow. */
        default boolean writesDirectly() {
            return false;
        }

        /** Notes a temporary file, to be removed later if the process is killed before the result is run. */
        default Runnable track(Path temporary) {
            return () -> {};
        }
    }

    public FileAccess(Path workingFolder, Host host) {
        this.workingFolder = workingFolder.toAbsolutePath();
        this.host = host;
    }

    /** The encoding of this name. No name means UTF-8, or {@code -Dfile.encoding} if the user gave it. */
    public static Charset charset(String name) {
        try {
            return name.isBlank() ? Charset.defaultCharset() : Charset.forName(name.strip());
        } catch (IllegalArgumentException e) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "There is no encoding '" + name + "'", e);
        }
    }

    /** The path as Kettle shows it in directory variables and result files: {@code file:///data/in box}. */
    public static String url(Path path) {
        if (!path.getFileSystem().equals(java.nio.file.FileSystems.getDefault())) {
            return path.toUri().toString();
        }
        String text = path.toAbsolutePath()
                .toString()
                .replace(File.separatorChar, '/')
                .replace("%", "%25");
        return (text.startsWith("/") ? "file://" : "file:///") + text;
    }

    /** The absolute path for a name whose variables are already expanded: a path, with either slash, or a URL. */
    public Path resolve(String name) {
        if (name.isBlank()) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "No file name is given");
        }
        String scheme = scheme(name);
        if (!scheme.isEmpty() && !scheme.equals("file")) {
            return host.resolve(scheme, name);
        }
        String path = (scheme.isEmpty() ? name : pathOfUrl(name)).replace('\\', '/');
        if (!WINDOWS && startsWithDrive(path)) {
            throw new SamovarException(
                    ErrorCode.MISSING_FILE, "'" + name + "' is a Windows path, and this is not Windows");
        }
        try {
            return workingFolder.resolve(path).normalize();
        } catch (InvalidPathException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_SETTING, "'" + name + "' is not a file name: " + e.getReason(), e);
        }
    }

    /** Starts a file that replaces the target when committed. Its folder must exist. */
    public StagedFile replace(Path target) {
        return new StagedFile(target, false, host);
    }

    /** Starts bytes that are added to the target, which need not exist, when committed. */
    public StagedFile append(Path target) {
        return new StagedFile(target, true, host);
    }

    private static String scheme(String name) {
        int colon = name.indexOf(':');
        for (int i = 0; i < colon; i++) {
            if (!Character.isLetterOrDigit(name.charAt(i))) {
                return "";
            }
        }
        // One letter is a drive, and "report:2024.csv" is a plain name.
        boolean hasPath = name.indexOf(":/") >= colon || name.indexOf("!/") > colon;
        boolean url = colon > 1 && (hasPath || name.regionMatches(true, 0, "file:", 0, 5));
        return url ? name.substring(0, colon).toLowerCase(Locale.ROOT) : "";
    }

    private static String pathOfUrl(String url) {
        String path = url.substring("file:".length());
        int slashes = 0;
        while (slashes < path.length() && path.charAt(slashes) == '/') {
            slashes++;
        }
        if (startsWithDrive(path.substring(slashes).replace('\\', '/'))) {
            path = path.substring(slashes);
        } else if (slashes > 0) {
            // Four or more slashes start a network share on Windows.
            path = (WINDOWS && slashes > 3 ? "//" : "/") + path.substring(slashes);
        }
        // Kettle's URLs are only partly escaped, so a percent sign that starts no escape stands for itself.
        return path.indexOf('%') < 0
                ? path
                : java.net.URLDecoder.decode(
                        path.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }

    private static boolean startsWithDrive(String path) {
        return path.length() > 2 && Character.isLetter(path.charAt(0)) && path.startsWith(":/", 1);
    }
}
