package dev.samovar.kernel.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The arguments of one command. Written by hand, because a parsing library would be a third of a short run's time. */
public final class Options {
    private final Map<String, List<String>> values = new HashMap<>();
    private final List<String> operands = new ArrayList<>();
    private List<String> rest = List.of();

    /** Each of {@code valued} takes the next argument, or the text after its "=". */
    public Options(List<String> arguments, Set<String> valued, Set<String> switches) {
        for (int i = 0; i < arguments.size(); i++) {
            String argument = arguments.get(i);
            int equals = argument.indexOf('=');
            if (argument.equals("--")) {
                rest = arguments.subList(i + 1, arguments.size());
                break;
            } else if (switches.contains(argument)) {
                add(argument, "");
            } else if (valued.contains(argument)) {
                if (++i == arguments.size()) {
                    throw new UsageException(argument + " needs a value");
                }
                add(argument, arguments.get(i));
            } else if (equals > 0 && valued.contains(argument.substring(0, equals))) {
                add(argument.substring(0, equals), argument.substring(equals + 1));
            } else if (argument.startsWith("-")) {
                throw new UsageException(
                        "There is no option " + (equals > 0 ? argument.substring(0, equals) : argument));
            } else {
                operands.add(argument);
            }
        }
    }

    private void add(String name, String value) {
        values.computeIfAbsent(name, unused -> new ArrayList<>()).add(value);
    }

    public boolean has(String name) {
        return values.containsKey(name);
    }

    public List<String> all(String name) {
        return values.getOrDefault(name, List.of());
    }

    /** The last value given. */
    public Optional<String> value(String name) {
        return has(name) ? Optional.of(all(name).get(all(name).size() - 1)) : Optional.empty();
    }

    public List<String> operands() {
        return operands;
    }

    /** The operands as paths, of which there must be one at least. */
    public List<Path> paths() {
        if (operands.isEmpty()) {
            throw new UsageException("PATH is missing");
        }
        return operands.stream().map(Path::of).toList();
    }

    /** The only operand; {@code what} names it in the message if there is not exactly one. */
    public String operand(String what) {
        if (operands.size() != 1) {
            throw new UsageException(
                    operands.isEmpty()
                            ? what + " is missing"
                            : "Only one " + what + " may be given, not " + String.join(", ", operands));
        }
        return operands.get(0);
    }

    /** What follows "--". */
    public List<String> rest() {
        return rest;
    }
}
