package dev.samovar.kernel.golden;

import static dev.samovar.kernel.text.Markup.escape;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/** Test results in the XML that CI servers read. */
public final class JUnitReport {
    private JUnitReport() {}

    public static String of(List<TestResult> results, Function<Path, String> names) {
        StringBuilder xml = new StringBuilder("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        xml.append("<testsuite name=\"samovar\" tests=\"")
                .append(results.size())
                .append("\" failures=\"")
                .append(count(results, TestResult.Verdict.FAILED))
                .append("\" errors=\"")
                .append(count(results, TestResult.Verdict.ERROR))
                .append("\" skipped=\"0\" time=\"")
                .append(seconds(results.stream().map(TestResult::elapsed).reduce(Duration.ZERO, Duration::plus)))
                .append("\">\n");
        for (TestResult result : results) {
            xml.append("  <testcase classname=\"samovar\" name=\"")
                    .append(escape(names.apply(result.folder())))
                    .append("\" time=\"")
                    .append(seconds(result.elapsed()))
                    .append("\">");
            if (!result.succeeded()) {
                String tag = result.verdict() == TestResult.Verdict.FAILED ? "failure" : "error";
                xml.append('<')
                        .append(tag)
                        .append(" message=\"")
                        .append(escape(result.details().get(0)))
                        .append("\">")
                        .append(escape(String.join("\n", result.details())))
                        .append("</")
                        .append(tag)
                        .append('>');
            }
            xml.append("</testcase>\n");
        }
        return xml.append("</testsuite>").toString();
    }

    private static long count(List<TestResult> results, TestResult.Verdict verdict) {
        return results.stream().filter(result -> result.verdict() == verdict).count();
    }

    private static BigDecimal seconds(Duration duration) {
        return BigDecimal.valueOf(duration.toMillis(), 3);
    }
}
