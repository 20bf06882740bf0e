package dev.samovar.kernel.cli;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.golden.GoldenTests;
import dev.samovar.kernel.golden.JUnitReport;
import dev.samovar.kernel.golden.TestPlan;
import dev.samovar.kernel.golden.TestResult;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;

/** {@code samovar test}. */
final class TestCommand {
    private TestCommand() {}

    static int run(List<String> arguments, Shell shell) {
        boolean records = arguments.contains("--record");
        Options options = records
                ? new Options(
                        arguments,
                        Set.of("-p", "--param", "--env", "--to", "--step", "--input", "--off", "--run", "--ignore"),
                        Set.of("--record"))
                : new Options(arguments, Set.of("--env", "--junit"), Set.of("--update"));
        List<Path> paths = options.paths();
        Function<Path, String> names = folder -> CheckCommand.asGiven(folder, paths);
        List<Function<GoldenTests, TestResult>> work = records ? List.of(recording(options)) : replays(options);
        List<TestResult> results = shell.withRuns(shell.errorLog(), runner -> {
            GoldenTests tests = new GoldenTests(() -> shell.launch("", options), runner);
            List<TestResult> ended = new ArrayList<>();
            for (Function<GoldenTests, TestResult> test : work) {
                TestResult result = test.apply(tests);
                shell.console()
                        .print(Table.printable(
                                String.format(Locale.ROOT, "%-8s %s", result.verdict(), names.apply(result.folder()))));
                result.details().forEach(line -> shell.console().print("    " + Table.printable(line)));
                ended.add(result);
            }
            return ended;
        });
        long succeeded = results.stream().filter(TestResult::succeeded).count();
        if (!records) {
            shell.console()
                    .print(succeeded + " of " + results.size() + (options.has("--update") ? " recorded" : " passed"));
        }
        if (options.has("--junit")) {
            shell.deliver(JUnitReport.of(results, names), options.value("--junit"));
        }
        return succeeded == results.size() ? ExitCodes.SUCCESS : ExitCodes.FAILURE;
    }

    private static List<Function<GoldenTests, TestResult>> replays(Options options) {
        List<Function<GoldenTests, TestResult>> work = new ArrayList<>();
        for (Path folder : GoldenTests.find(options.paths())) {
            work.add(tests -> options.has("--update") ? tests.update(folder) : tests.verify(folder));
        }
        if (work.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.MISSING_FILE,
                    "There is no test for " + String.join(", ", options.operands())
                            + ". Make one with: samovar test --record FILE");
        }
        return work;
    }

    private static Function<GoldenTests, TestResult> recording(Options options) {
        String file = absolute(options.operand("FILE"));
        String to = options.value("--to").map(TestCommand::absolute).orElse(file.replaceFirst("(?i)\\.ktr$", ""));
        Path folder = Path.of(to.endsWith(GoldenTests.SUFFIX) ? to : to + GoldenTests.SUFFIX);
        List<TestPlan.Input> inputs = new ArrayList<>();
        for (String pair : options.all("--input")) {
            int equals = pair.lastIndexOf('=');
            if (equals <= 0) {
                throw new UsageException("An input is written STEP=FILE, not '" + pair + "'");
            }
            inputs.add(new TestPlan.Input(pair.substring(0, equals), absolute(pair.substring(equals + 1))));
        }
        TestPlan wish = new TestPlan(
                file,
                RunCommand.parameters(options).entrySet().stream()
                        .map(given -> new TestPlan.Parameter(given.getKey(), given.getValue()))
                        .toList(),
                inputs,
                options.all("--off"),
                options.all("--run"),
                options.all("--ignore"),
                options.all("--step").stream()
                        .map(step -> new TestPlan.Expectation(step, "", true))
                        .toList());
        return tests -> tests.record(folder, wish);
    }

    private static String absolute(String name) {
        return Path.of(name).toAbsolutePath().normalize().toString();
    }
}
