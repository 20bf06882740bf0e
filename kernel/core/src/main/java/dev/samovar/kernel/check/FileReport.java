package dev.samovar.kernel.check;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * What a check has found in one file.
 *
 * @param loads whether the file could be read as a transformation or job
 * @param findings in the order of their lines
 * @param layouts by the name of each step that would run
 * @param calls the files that it runs, as far as they were found
 */
public record FileReport(
        Path path, boolean loads, List<Finding> findings, Map<String, StepLayout> layouts, List<Path> calls) {

    /** Whether it loads, and every step or entry that would run has a plugin that honours all of its settings. */
    public boolean supported() {
        return loads && findings.stream().noneMatch(Finding::blocksSupport);
    }

    /** Whether nothing was found that makes a run on this machine fail. */
    public boolean ready() {
        return findings.stream().noneMatch(finding -> finding.severity() == Finding.Severity.ERROR);
    }
}
