package dev.samovar.kernel.golden;

import java.util.Set;
import java.util.TreeSet;

/** Names the CSV files of one folder after steps, so that they differ on any file system. */
final class FileNames {
    private final String folder;
    private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    FileNames(String folder) {
        this.folder = folder;
    }

    String next(String step) {
        String plain = step.strip().replaceAll("[^A-Za-z0-9_]+", "-").replaceAll("^-|-$", "");
        String stem = plain.isEmpty() ? "step" : plain.substring(0, Math.min(plain.length(), 80));
        String name = stem;
        for (int suffix = 2; !taken.add(name); suffix++) {
            name = stem + "-" + suffix;
        }
        return folder + "/" + name + ".csv";
    }
}
