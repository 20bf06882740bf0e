package dev.samovar.kernel.golden;

import static java.util.Objects.requireNonNull;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.kernel.check.KettleFiles;
import dev.samovar.kernel.run.Launch;
import dev.samovar.kernel.run.Runner;
import dev.samovar.kernel.text.TextFiles;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;

/** Records a transformation's rows, and compares later runs with them. A test is a folder called NAME.test. */
public final class GoldenTests {
    public static final String SUFFIX = ".test";

    private final Supplier<Launch> launches;
    private final Runner runner;

    /** {@code launches} gives a new launch, with the user's variables, for each test. */
    public GoldenTests(Supplier<Launch> launches, Runner runner) {
        this.launches = launches;
        this.runner = runner;
    }

    /** The tests in these folders, at any depth, and those beside these transformations that run them. */
    public static List<Path> find(List<Path> paths) {
        Set<Path> tests = new TreeSet<>();
        for (Path given : paths) {
            Path path = given.toAbsolutePath().normalize();
            if (!Files.exists(path)) {
                throw new SamovarException(ErrorCode.MISSING_FILE, "There is no file or folder " + given);
            }
            boolean isFolder = Files.isDirectory(path);
            for (Path file : KettleFiles.below(
                    isFolder ? path : requireNonNull(path.getParent()),
                    isFolder ? Integer.MAX_VALUE : 2,
                    TestPlan.FILE_NAME::equals)) {
                Path folder = requireNonNull(file.getParent());
                if (folder.toString().endsWith(SUFFIX)
                        && (isFolder
                                || file.equals(path)
                                || folder.resolve(TestPlan.read(folder).transformation())
                                        .normalize()
                                        .equals(path))) {
                    tests.add(folder);
                }
            }
        }
        return List.copyOf(tests);
    }

    /** Makes a new test, and copies its inputs into it. The files in {@code wish} are absolute paths. */
    public TestResult record(Path folder, TestPlan wish) {
        return timed(folder, details -> {
            if (Files.exists(folder.resolve(TestPlan.FILE_NAME))) {
                throw new SamovarException(
                        ErrorCode.IO,
                        "There is a test here already. Renew its rows with --update, or name another folder with --to");
            }
            TestRun run = new TestRun(folder, wish, true);
            Map<TestPlan.Expectation, Sheet> sheets = run.run(launches.get(), runner);
            FileNames names = new FileNames("input");
            List<TestPlan.Input> inputs = new ArrayList<>();
            for (TestPlan.Input input : wish.inputs()) {
                String name = names.next(input.step());
                TextFiles.write(
                        folder.resolve(name), Sheet.read(Path.of(input.file())).toCsv());
                inputs.add(new TestPlan.Input(input.step(), name));
            }
            save(folder, sheets, details);
            run.switchedOff().forEach(step -> details.add("'" + step + "' is switched off"));
            String transformation =
                    folder.relativize(Path.of(wish.transformation())).toString().replace(File.separatorChar, '/');
            TextFiles.write(
                    folder.resolve(TestPlan.FILE_NAME),
                    new TestPlan(
                                    transformation,
                                    wish.parameters(),
                                    inputs,
                                    run.switchedOff(),
                                    wish.allowed(),
                                    wish.ignored(),
                                    List.copyOf(sheets.keySet()))
                            .toXml());
            return TestResult.Verdict.RECORDED;
        });
    }

    /** Runs a test, and takes its rows as the expected ones. */
    public TestResult update(Path folder) {
        return timed(folder, details -> {
            save(folder, rowsOf(folder), details);
            return TestResult.Verdict.RECORDED;
        });
    }

    public TestResult verify(Path folder) {
        return timed(folder, details -> {
            rowsOf(folder).forEach((expected, actual) -> {
                List<String> differences =
                        Difference.between(Sheet.read(folder.resolve(expected.file())), actual, expected.ordered());
                if (!differences.isEmpty()) {
                    details.add("'" + expected.step() + "' differs from " + expected.file());
                    differences.forEach(line -> details.add("  " + line));
                }
            });
            return details.isEmpty() ? TestResult.Verdict.PASSED : TestResult.Verdict.FAILED;
        });
    }

    private Map<TestPlan.Expectation, Sheet> rowsOf(Path folder) {
        return new TestRun(folder, TestPlan.read(folder), false).run(launches.get(), runner);
    }

    private static void save(Path folder, Map<TestPlan.Expectation, Sheet> sheets, List<String> details) {
        sheets.forEach((expected, sheet) -> {
            Path file = folder.resolve(expected.file()).normalize();
            if (!file.startsWith(folder)) {
                throw SamovarException.invalid("expect/file", "names " + file + ", which is outside the test's folder");
            }
            TextFiles.write(file, sheet.toCsv());
            int rows = sheet.lines().size();
            details.add("'" + expected.step() + "': " + rows + (rows == 1 ? " row" : " rows")
                    + (expected.ordered() ? "" : ", in any order,") + " in " + expected.file());
        });
    }

    private static TestResult timed(Path folder, Function<List<String>, TestResult.Verdict> test) {
        long start = System.nanoTime();
        List<String> details = new ArrayList<>();
        TestResult.Verdict verdict;
        try {
            verdict = test.apply(details);
        } catch (SamovarException e) {
            verdict = TestResult.Verdict.ERROR;
            details.addAll(e.getMessage().lines().toList());
        }
        return new TestResult(folder, verdict, List.copyOf(details), Duration.ofNanos(System.nanoTime() - start));
    }
}
