package dev.samovar.kernel.cli;

import dev.samovar.api.xml.Element;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A command line in the spelling of Kettle's pan and kitchen. What is no flag of theirs is an argument of the run. */
final class KettleFlags {
    private static final List<String> VALUED = List.of(
            "file",
            "level",
            "logfile",
            "log",
            "param",
            "maxloglines",
            "maxlogtimeout",
            "rep",
            "user",
            "pass",
            "trustuser",
            "dir",
            "initialDir",
            "zip",
            "uuid");
    private static final List<String> SWITCHES = List.of("version", "listparam", "norep", "listrep", "listdir");
    private static final List<String> PAN_VALUED = List.of("trans", "exprep", "jarfile", "stepname", "copynum");
    private static final List<String> PAN_SWITCHES = List.of("safemode", "metrics", "listtrans");
    private static final List<String> KITCHEN_VALUED = List.of("job", "export", "custom");
    private static final List<String> KITCHEN_SWITCHES = List.of("listjobs");

    private final Map<String, String> values = new HashMap<>();
    private final Map<String, String> parameters = new LinkedHashMap<>();
    private final List<String> repeatedParameters = new ArrayList<>();
    private final List<String> arguments = new ArrayList<>();

    KettleFlags(List<String> commandLine, boolean kitchen) {
        for (int i = 0; i < commandLine.size(); i++) {
            String word = commandLine.get(i);
            String[] parts = word.startsWith("-") || word.startsWith("/")
                    ? word.substring(1).split("[=:]", 2)
                    : new String[] {""};
            String name = parts[0];
            if (SWITCHES.contains(name) || (kitchen ? KITCHEN_SWITCHES : PAN_SWITCHES).contains(name)) {
                if (parts.length == 1 || Element.isYes(parts[1])) {
                    values.put(name, "Y");
                }
            } else if (VALUED.contains(name) || (kitchen ? KITCHEN_VALUED : PAN_VALUED).contains(name)) {
                if (parts.length == 1 && i + 1 == commandLine.size()) {
                    throw new UsageException(word + " needs a value");
                }
                add(name, parts.length == 1 ? commandLine.get(++i) : parts[1]);
            } else {
                arguments.add(word);
            }
        }
    }

    private void add(String name, String value) {
        int equals = value.indexOf('=');
        if (!name.equals("param")) {
            values.put(name, value);
        } else if (equals <= 0) {
            throw new UsageException("A parameter is written -param:NAME=VALUE, not '" + value + "'");
        } else if (parameters.putIfAbsent(value.substring(0, equals), value.substring(equals + 1)) != null) {
            repeatedParameters.add(value.substring(0, equals));
        }
    }

    Optional<String> value(String name) {
        return Optional.ofNullable(values.get(name)).filter(value -> !value.isEmpty());
    }

    boolean has(String name) {
        return value(name).isPresent();
    }

    /** Of a name that is given twice, the first value counts. */
    Map<String, String> parameters() {
        return parameters;
    }

    List<String> repeatedParameters() {
        return repeatedParameters;
    }

    List<String> arguments() {
        return arguments;
    }
}
