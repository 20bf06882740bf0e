package dev.samovar.kernel.check;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The variables that one step or job entry refers to, and which of them are not defined. */
final class VariableUses {
    private static final Pattern SECRET_TAG = Pattern.compile("(?i)pass(word|phrase)");
    private static final Pattern NAMED = Pattern.compile("The variable (.+?) (in <|for the field|is not defined)");

    private final Environment environment;
    private final Set<String> read = new HashSet<>();
    private final Map<String, Integer> undefinedLines = new LinkedHashMap<>();
    private final Set<String> needed = new HashSet<>();
    private final Set<Element> unresolved = new HashSet<>();

    VariableUses(Environment environment) {
        this.environment = environment;
    }

    void scan(Element setting) {
        String text = setting.text();
        List<String> names = References.in(text);
        // What looks like a reference inside a password is a part of it, and must not be shown.
        if (names.isEmpty() || (SECRET_TAG.matcher(setting.name()).find() && !text.equals("${" + names.get(0) + "}"))) {
            return;
        }
        read.addAll(names);
        for (String name : References.in(environment.variables().expand(text))) {
            if (names.contains(name) || !SECRET_TAG.matcher(setting.name()).find()) {
                undefinedLines.putIfAbsent(name, setting.line());
                unresolved.add(setting);
            }
        }
    }

    void noteRead(String name) {
        read.add(name);
    }

    boolean reads(String name) {
        return read.contains(name);
    }

    boolean isUnresolved(Element setting) {
        return unresolved.contains(setting);
    }

    boolean namesUndefined(String message) {
        return References.in(message).stream().anyMatch(undefinedLines::containsKey);
    }

    /** Takes a plugin's failure for want of a variable, unless it does not say which. */
    boolean explains(SamovarException failure, Element step, int line) {
        Matcher named = NAMED.matcher(failure.getMessage());
        if (!named.find()) {
            return false;
        }
        scanConnection(step.text("connection"));
        undefinedLines.putIfAbsent(named.group(1), line);
        needed.add(named.group(1));
        return true;
    }

    /** A connection fails on its first undefined variable, and the user wants to hear of them all. */
    private void scanConnection(String name) {
        try {
            Element connection = environment.connection(name);
            Stream.of("server", "port", "database", "username", "password")
                    .flatMap(tag -> connection.find(tag).stream())
                    .forEach(this::scan);
        } catch (SamovarException e) {
            // It has none, or the plugin says what is wrong with it.
        }
    }

    /** {@code isOwn} tells the variables that the step supplies itself. */
    List<Finding> findings(Predicate<String> isOwn) {
        List<Finding> findings = new ArrayList<>();
        undefinedLines.forEach((name, line) -> {
            if (!RunTimeValues.isStandIn(name) && (needed.contains(name) || !isOwn.test(name))) {
                findings.add(new Finding(
                        needed.contains(name) ? Finding.Severity.ERROR : Finding.Severity.WARNING,
                        ErrorCode.UNDEFINED_VARIABLE.name(),
                        environment.name(),
                        line,
                        "The variable " + name
                                + " is not defined. Set it in kettle.properties, or declare it as a parameter",
                        name));
            }
        });
        return findings;
    }
}
