package dev.samovar.kernel.cli;

import dev.samovar.kernel.diagram.Diagram;
import dev.samovar.kernel.diagram.Svg;
import java.util.List;
import java.util.Set;

/** {@code samovar graph}. */
final class GraphCommand {
    private GraphCommand() {}

    static int run(List<String> arguments, Shell shell) {
        Options options = new Options(arguments, Set.of("--output"), Set.of());
        shell.deliver(Svg.of(Diagram.of(Shell.read(options.operand("FILE")))), options.value("--output"));
        return ExitCodes.SUCCESS;
    }
}
