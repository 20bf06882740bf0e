package dev.samovar.kernel.check;

import dev.samovar.api.error.SamovarException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What has been learnt of one file with one set of variables. */
final class Examined {
    final Path path;
    final List<Finding> findings = new ArrayList<>();
    final Map<String, StepLayout> layouts = new LinkedHashMap<>();
    final Set<Path> calls = new LinkedHashSet<>();

    /** The variables that it, or what it calls, sets while it runs; with their values where those are known. */
    final Map<String, Optional<String>> sets = new LinkedHashMap<>();

    boolean setsAnyVariable;
    boolean loads = true;

    Examined(Path path) {
        this.path = path;
    }

    void fail(SamovarException failure, String subject) {
        // The engine's messages start with the file, which a finding has already.
        String message = failure.getMessage().replaceFirst("^" + Pattern.quote(path.toString()) + "[:,]? ", "");
        Matcher line = Pattern.compile("^line (\\d{1,9}): ").matcher(message);
        boolean placed = line.find();
        message = placed ? message.substring(line.end()) : message;
        findings.add(new Finding(
                Finding.Severity.ERROR,
                failure.code().name(),
                "",
                placed ? Integer.parseInt(line.group(1)) : 0,
                Character.toUpperCase(message.charAt(0)) + message.substring(1),
                subject));
    }

    static Examined unreadable(Path path, SamovarException failure) {
        Examined examined = new Examined(path);
        examined.loads = false;
        examined.fail(failure, "");
        return examined;
    }
}
