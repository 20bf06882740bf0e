package dev.samovar.api.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ResultTest {
    private static ResultFile file(int name, int version) {
        return new ResultFile(Path.of("f" + name), ResultFile.Kind.GENERAL, "", "", "" + version, Instant.EPOCH);
    }

    @Test
    void filesBehaveAsAnOrderedMapByPath() {
        Random random = new Random(11);
        Map<Path, ResultFile> plain = new LinkedHashMap<>();
        Result result = Result.EMPTY;
        for (int turn = 0; turn < 500; turn++) {
            ResultFile added = file(random.nextInt(100), turn);
            plain.put(added.path(), added);
            result = result.plusFiles(List.of(added));

            assertThat(result.files()).isEqualTo(List.copyOf(plain.values()));
        }
    }

    @Test
    void whatALaterResultHasDroppedStays() {
        Result given = Result.EMPTY.plusFiles(List.of(file(1, 0)));

        for (Result later : List.of(given.plusFiles(List.of(file(2, 0))), given.withFiles(List.of(file(2, 0))))) {
            assertThat(Result.EMPTY.withFilesOf(given).plusFilesOfLater(later).files())
                    .containsExactly(file(1, 0), file(2, 0));
        }
    }
}
