package dev.samovar.kernel.check;

import static dev.samovar.kernel.text.Markup.escape;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.kernel.text.TextFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** A report as one web page that needs no other file and no script. */
public final class HtmlReport {
    private final StringBuilder page = new StringBuilder();

    private HtmlReport() {}

    /** {@code names} gives each path as the reader is to see it. */
    public static String of(Report report, Function<Path, String> names) {
        HtmlReport html = new HtmlReport();
        html.page
                .append(TextFiles.packedWith(HtmlReport.class, "report-head.html"))
                .append("\n<ul class=\"figures\">");
        html.figure(report.files().size(), "files checked");
        html.figure(report.supported(), "supported");
        html.figure(report.ready(), "ready to run");
        html.figure(report.count(Finding.Severity.ERROR), "errors");
        html.figure(report.count(Finding.Severity.WARNING), "warnings");
        html.page.append("</ul>\n");
        html.gaps("Missing steps, entries and other plugins", report.gaps(ErrorCode.MISSING_PLUGIN));
        html.gaps("Unsupported settings", report.gaps(ErrorCode.UNSUPPORTED_SETTING));
        html.files("Not supported", report, file -> !file.supported(), names);
        html.files("Supported, with errors to mend", report, file -> file.supported() && !file.ready(), names);
        html.files("Ready to run", report, FileReport::ready, names);
        return html.page.append("</main></body></html>").toString();
    }

    private void figure(long count, String label) {
        page.append("<li><b>").append(count).append("</b>").append(label).append("</li>");
    }

    private void gaps(String heading, List<Report.Gap> gaps) {
        if (!gaps.isEmpty()) {
            page.append("<h2>")
                    .append(heading)
                    .append(
                            "</h2>\n<table class=\"gaps\"><tr><th>What</th><th>Files blocked</th><th>By this alone</th></tr>\n");
            gaps.forEach(gap -> row("", gap.subject(), Long.toString(gap.files()), Long.toString(gap.alone())));
            page.append("</table>\n");
        }
    }

    private void files(String heading, Report report, Predicate<FileReport> chosen, Function<Path, String> names) {
        List<FileReport> files = report.files().stream().filter(chosen).toList();
        if (!files.isEmpty()) {
            page.append("<h2>")
                    .append(heading)
                    .append(" (")
                    .append(files.size())
                    .append(")</h2>\n");
        }
        for (FileReport file : files) {
            String name = escape(names.apply(file.path()));
            if (file.findings().isEmpty()) {
                page.append("<p class=\"clean\">").append(name).append("</p>\n");
                continue;
            }
            page.append(file.ready() || files.size() > 20 ? "<details>" : "<details open>")
                    .append("<summary>")
                    .append(name);
            for (Finding.Severity severity : Finding.Severity.values()) {
                long count = file.findings().stream()
                        .filter(finding -> finding.severity() == severity)
                        .count();
                if (count > 0) {
                    page.append(" <span class=\"")
                            .append(severity.label())
                            .append("\">")
                            .append(count)
                            .append(' ')
                            .append(severity.label())
                            .append(count == 1 ? "" : "s")
                            .append("</span>");
                }
            }
            page.append("</summary>\n<table><tr><th>Severity</th><th>Line</th><th>Step</th><th>Finding</th></tr>\n");
            for (Finding finding : file.findings()) {
                row(
                        finding.severity().label(),
                        finding.severity().label(),
                        finding.line() > 0 ? Integer.toString(finding.line()) : "",
                        finding.step(),
                        finding.message());
            }
            page.append("</table></details>\n");
        }
    }

    private void row(String style, String first, String... others) {
        page.append("<tr><td class=\"").append(style).append("\">").append(escape(first));
        for (String cell : others) {
            page.append("</td><td>").append(escape(cell));
        }
        page.append("</td></tr>\n");
    }
}
