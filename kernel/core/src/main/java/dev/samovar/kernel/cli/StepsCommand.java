package dev.samovar.kernel.cli;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.reference.Description;
import dev.samovar.kernel.reference.Reference;
import dev.samovar.kernel.run.Launch;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** {@code samovar steps}. */
final class StepsCommand {
    private StepsCommand() {}

    static int run(List<String> arguments, Shell shell) {
        Options options = new Options(arguments, Set.of(), Set.of("--markdown"));
        List<Description> all = shell.withKernel(
                shell.errorLog(),
                kernel -> kernel.inspect(
                        new Launch(""),
                        session -> Description.allIn(
                                session.catalog(), failure -> shell.console().printError(failure.getMessage()))));
        List<Description> chosen = options.operands().isEmpty()
                ? all
                : options.operands().stream()
                        .flatMap(id -> named(id, all).stream())
                        .distinct()
                        .toList();
        Console console = shell.console();
        if (options.has("--markdown")) {
            console.print(Reference.of(chosen));
        } else if (options.operands().isEmpty()) {
            Table table = new Table("LLL", "Type", "Kind", "Summary");
            all.forEach(description -> table.add(description.id(), kind(description), description.summary()));
            table.lines().forEach(console::print);
        } else {
            console.print(chosen.stream().map(StepsCommand::describe).collect(Collectors.joining("\n\n")));
        }
        return ExitCodes.SUCCESS;
    }

    private static List<Description> named(String id, List<Description> all) {
        List<Description> found = all.stream()
                .filter(description -> description.ids().stream().anyMatch(id::equalsIgnoreCase))
                .toList();
        if (found.isEmpty()) {
            String wanted = id.toLowerCase(Locale.ROOT);
            String near = all.stream()
                    .map(Description::id)
                    .filter(other -> other.toLowerCase(Locale.ROOT).contains(wanted))
                    .collect(Collectors.joining(", "));
            throw new SamovarException(
                    ErrorCode.MISSING_PLUGIN,
                    "There is no step or job entry of the type '" + id + "'"
                            + (near.isEmpty() ? "" : ". There are: " + near));
        }
        return found;
    }

    private static String kind(Description description) {
        return description.isEntry() ? "job entry" : "step";
    }

    private static String describe(Description description) {
        List<String> lines = new ArrayList<>(List.of(
                String.join(", ", description.ids()) + " (" + kind(description) + "): " + description.summary()));
        for (Description.Tag tag : description.settings()) {
            String standard = tag.setting().byDefault();
            lines.add("  " + tag.path() + ": " + tag.values() + (standard.isEmpty() ? "" : "; by default " + standard));
            if (!Reference.remarks(tag).isEmpty()) {
                lines.add("      " + Reference.remarks(tag));
            }
        }
        description
                .noEffect()
                .forEach((because, tags) ->
                        lines.add("  " + String.join(", ", tags) + ": without effect (" + because + ")"));
        return lines.stream().map(Table::printable).collect(Collectors.joining("\n"));
    }
}
