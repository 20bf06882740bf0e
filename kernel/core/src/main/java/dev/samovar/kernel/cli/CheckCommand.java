package dev.samovar.kernel.cli;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.LogLevel;
import dev.samovar.kernel.check.Checker;
import dev.samovar.kernel.check.FileReport;
import dev.samovar.kernel.check.Finding;
import dev.samovar.kernel.check.HtmlReport;
import dev.samovar.kernel.check.JsonReport;
import dev.samovar.kernel.check.Report;
import dev.samovar.kernel.run.Launch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** {@code samovar check}. */
final class CheckCommand {
    private CheckCommand() {}

    static int run(List<String> arguments, Shell shell) {
        Options options = new Options(
                arguments, Set.of("-p", "--param", "--env", "--output"), Set.of("--json", "--html", "--quiet"));
        if (options.has("--json") && options.has("--html")) {
            throw new UsageException("Choose either --json or --html");
        }
        // "--html report.html" is what many will type.
        Optional<String> page = options.operands().stream()
                .filter(operand -> options.has("--html") && operand.endsWith(".html"))
                .findFirst();
        List<Path> paths = options.paths().stream()
                .filter(path -> !page.map(Path::of).equals(Optional.of(path)))
                .toList();
        Launch launch = shell.launch("", options).level(LogLevel.NOTHING);
        Report report = shell.withKernel(
                shell.errorLog(), kernel -> kernel.inspect(launch, session -> new Checker(session).check(paths)));
        if (report.files().isEmpty()) {
            throw new SamovarException(
                    ErrorCode.MISSING_FILE,
                    "There is no .ktr or .kjb file in " + String.join(", ", options.operands()));
        }
        Function<Path, String> names = file -> asGiven(file, paths);
        shell.deliver(
                options.has("--json")
                        ? JsonReport.of(report, names)
                        : options.has("--html")
                                ? HtmlReport.of(report, names)
                                : text(report, names, options.has("--quiet")),
                options.value("--output").or(() -> page));
        return report.ready() == report.files().size() ? ExitCodes.SUCCESS : ExitCodes.FAILURE;
    }

    /** A file's path, spelt from the operand that it lies in. */
    static String asGiven(Path file, List<Path> operands) {
        for (Path operand : operands) {
            Path absolute = operand.toAbsolutePath().normalize();
            if (file.startsWith(absolute)) {
                return operand.resolve(absolute.relativize(file)).normalize().toString();
            }
        }
        Path here = Path.of("").toAbsolutePath();
        return (file.startsWith(here) ? here.relativize(file) : file).toString();
    }

    private static String text(Report report, Function<Path, String> names, boolean onlyErrors) {
        List<String> lines = new ArrayList<>();
        for (FileReport file : report.files()) {
            for (Finding finding : file.findings()) {
                if (!onlyErrors || finding.severity() == Finding.Severity.ERROR) {
                    lines.add(
                            Table.printable(names.apply(file.path()) + (finding.line() > 0 ? ":" + finding.line() : "")
                                    + ": " + finding.severity().label() + ": "
                                    + (finding.step().isEmpty() ? "" : "'" + finding.step() + "': ") + finding.message()
                                    + " [" + finding.code() + "]"));
                }
            }
        }
        addGaps("Missing step, entry or other plugin", report.gaps(ErrorCode.MISSING_PLUGIN), lines);
        addGaps("Unsupported setting", report.gaps(ErrorCode.UNSUPPORTED_SETTING), lines);
        if (!lines.isEmpty()) {
            lines.add("");
        }
        lines.add(report.summary());
        return String.join(System.lineSeparator(), lines);
    }

    private static void addGaps(String heading, List<Report.Gap> gaps, List<String> lines) {
        if (!gaps.isEmpty()) {
            Table table = new Table("LRR", heading, "Files blocked", "By this alone");
            gaps.forEach(gap -> table.add(gap.subject(), Long.toString(gap.files()), Long.toString(gap.alone())));
            lines.add("");
            lines.addAll(table.lines());
        }
    }
}
