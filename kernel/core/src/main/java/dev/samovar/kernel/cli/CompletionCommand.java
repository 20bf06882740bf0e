package dev.samovar.kernel.cli;

import dev.samovar.api.run.LogLevel;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** {@code samovar completion}. The commands and their options are read from the help text, so the two always agree. */
final class CompletionCommand {
    private CompletionCommand() {}

    static int run(List<String> arguments, Shell shell) {
        String name = new Options(arguments, Set.of(), Set.of()).operand("SHELL");
        Map<String, Set<String>> commands = commands();
        shell.console()
                .print(
                        switch (name) {
                            case "bash" -> bash(commands);
                            case "zsh" -> "autoload -U +X bashcompinit && bashcompinit\n" + bash(commands);
                            case "fish" -> fish(commands);
                            default ->
                                throw new UsageException(
                                        "There is completion for bash, zsh and fish, and none for '" + name + "'");
                        });
        return ExitCodes.SUCCESS;
    }

    private static Map<String, Set<String>> commands() {
        Map<String, Set<String>> commands = new LinkedHashMap<>();
        Pattern start = Pattern.compile("\\A {2}samovar ([a-z][a-z-]*)");
        Pattern option = Pattern.compile("--[a-z][a-z-]*");
        for (String paragraph : Main.text("usage.txt").split("\n\n", -1)) {
            Matcher command = start.matcher(paragraph);
            if (command.find()) {
                Set<String> options = commands.computeIfAbsent(command.group(1), unused -> new LinkedHashSet<>());
                option.matcher(paragraph).results().forEach(match -> options.add(match.group()));
            }
        }
        return commands;
    }

    private static String levels() {
        return Stream.of(LogLevel.values()).map(LogLevel::label).collect(Collectors.joining(" "));
    }

    private static String bash(Map<String, Set<String>> commands) {
        StringJoiner cases = new StringJoiner("\n");
        commands.forEach((command, options) ->
                cases.add("      " + command + ") choices='" + String.join(" ", options) + "' ;;"));
        return Main.text("completion.bash")
                .replace("@COMMANDS@", String.join(" ", commands.keySet()))
                .replace("@LEVELS@", levels())
                .replace("@OPTIONS@", cases.toString());
    }

    private static String fish(Map<String, Set<String>> commands) {
        StringJoiner script = new StringJoiner("\n");
        script.add("complete -c samovar -f -n __fish_use_subcommand -a '" + String.join(" ", commands.keySet()) + "'");
        script.add("complete -c samovar -f -n '__fish_seen_subcommand_from completion' -a 'bash zsh fish'");
        commands.forEach((command, options) -> options.forEach(
                option -> script.add("complete -c samovar -n '__fish_seen_subcommand_from " + command + "' -l "
                        + option.substring(2) + (option.equals("--level") ? " -x -a '" + levels() + "'" : ""))));
        return script.toString();
    }
}
