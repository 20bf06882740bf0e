package dev.samovar.plugins.fileentries;

import dev.samovar.api.job.EntryDefinition;
import dev.samovar.api.run.Result;
import dev.samovar.api.testkit.EntryRunner;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;

/** Runs entries in a scratch folder. */
abstract class InFolder {
    @TempDir
    Path folder;

    /** Tags from pairs of a name and a text. */
    static String tags(Object... pairs) {
        return IntStream.range(0, pairs.length / 2)
                .mapToObj(i -> "<%1$s>%2$s</%1$s>".formatted(pairs[2 * i], pairs[2 * i + 1]))
                .collect(Collectors.joining());
    }

    static String line(Object... pairs) {
        return tags("fields", tags("field", tags(pairs)));
    }

    /** Makes files that hold their own names. */
    void create(String... names) throws IOException {
        for (String name : names) {
            Files.createDirectories(folder.resolve(name).getParent());
            Files.writeString(folder.resolve(name), name);
        }
    }

    List<String> files() throws IOException {
        try (Stream<Path> all = Files.walk(folder)) {
            return all.filter(Files::isRegularFile)
                    .map(file -> folder.relativize(file).toString().replace('\\', '/'))
                    .sorted()
                    .toList();
        }
    }

    EntryRunner entry(Class<? extends EntryDefinition> type, String settings) {
        return EntryRunner.of(type).folder(folder).settings(settings);
    }

    Result run(Class<? extends EntryDefinition> type, String settings) {
        return entry(type, settings).run().result();
    }
}
