package dev.samovar.kernel.check;

import dev.samovar.api.error.ErrorCode;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The outcome of a check: the files asked for and those that they call, in the order of their paths. */
public record Report(List<FileReport> files) {

    /**
     * Something that Samovar lacks.
     *
     * @param files how many files need it
     * @param alone how many of those lack nothing else
     */
    public record Gap(String subject, long files, long alone) {}

    public long supported() {
        return files.stream().filter(FileReport::supported).count();
    }

    public long ready() {
        return files.stream().filter(FileReport::ready).count();
    }

    public long count(Finding.Severity severity) {
        return files.stream()
                .flatMap(file -> file.findings().stream())
                .filter(finding -> finding.severity() == severity)
                .count();
    }

    public String summary() {
        return "Files: " + files.size() + " checked, " + supported() + " supported, " + ready()
                + " ready to run. Errors: " + count(Finding.Severity.ERROR) + ", warnings: "
                + count(Finding.Severity.WARNING) + ", notes: " + count(Finding.Severity.NOTE) + ".";
    }

    public Optional<FileReport> of(Path path) {
        return files.stream().filter(file -> file.path().equals(path)).findFirst();
    }

    /** The missing plugins or the unsupported settings, with the one that blocks most files first. */
    public List<Gap> gaps(ErrorCode kind) {
        Map<String, Gap> gaps = new TreeMap<>();
        for (FileReport file : files) {
            List<Finding> blocking =
                    file.findings().stream().filter(Finding::blocksSupport).toList();
            long alone = blocking.stream().map(Finding::subject).distinct().count() == 1 ? 1 : 0;
            blocking.stream()
                    .filter(finding -> finding.is(kind))
                    .map(Finding::subject)
                    .distinct()
                    .forEach(subject -> gaps.merge(
                            subject,
                            new Gap(subject, 1, alone),
                            (sum, one) -> new Gap(subject, sum.files() + 1, sum.alone() + alone)));
        }
        return gaps.values().stream()
                .sorted(Comparator.comparingLong(Gap::files).reversed())
                .toList();
    }
}
