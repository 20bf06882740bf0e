package dev.samovar.kernel.cli;

import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.log.Version;
import dev.samovar.kernel.run.Failures;
import dev.samovar.kernel.text.TextFiles;
import java.util.List;

/** The command line. */
public final class Main {
    private Main() {}

    public static void main(String[] arguments) {
        // Explicitly, because Felix's threads and users' own would keep the process alive.
        System.exit(run(List.of(arguments), new Shell(Console.system())));
    }

    static int run(List<String> commandLine, Shell shell) {
        Console console = shell.console();
        if (commandLine.isEmpty()) {
            console.print(text("usage.txt"));
            return ExitCodes.USAGE;
        }
        try {
            return dispatch(commandLine.get(0), commandLine.subList(1, commandLine.size()), shell);
        } catch (UsageException e) {
            console.printError(e.getMessage() + ". See samovar --help");
            return ExitCodes.BAD_COMMAND_LINE;
        } catch (SamovarException e) {
            console.printError(e.getMessage());
            return ExitCodes.FAILURE;
        } catch (RuntimeException | Error e) {
            console.printError(Failures.explain(e).getMessage());
            return ExitCodes.UNEXPECTED;
        }
    }

    private static int dispatch(String command, List<String> arguments, Shell shell) {
        return switch (arguments.equals(List.of("--help")) ? "--help" : command) {
            case "run" -> RunCommand.run(arguments, shell);
            case "check" -> CheckCommand.run(arguments, shell);
            case "preview" -> PreviewCommand.run(arguments, shell);
            case "test" -> TestCommand.run(arguments, shell);
            case "graph" -> GraphCommand.run(arguments, shell);
            case "steps" -> StepsCommand.run(arguments, shell);
            case "completion" -> CompletionCommand.run(arguments, shell);
            case "plugins" -> PluginsCommand.run(arguments, shell);
            case "new-plugin" -> NewPluginCommand.run(arguments, shell);
            case "pan" -> KettleCommand.run(false, arguments, shell);
            case "kitchen" -> KettleCommand.run(true, arguments, shell);
            case "serve" -> ServerCommands.load().serve(arguments, shell);
            case "carte" -> ServerCommands.load().carte(arguments, shell);
            case "encr" -> EncrCommand.run(arguments, shell);
            case "--help", "-h", "help" -> print(text("usage.txt"), shell);
            case "--version" -> print("Samovar " + Version.number(), shell);
            default -> throw new UsageException("There is no command '" + command + "'");
        };
    }

    private static int print(String text, Shell shell) {
        shell.console().print(text);
        return ExitCodes.SUCCESS;
    }

    /** A text that is packed beside this class. */
    static String text(String resource) {
        return TextFiles.packedWith(Main.class, resource);
    }
}
