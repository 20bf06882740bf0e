package dev.samovar.plugins.fileentries;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class ConvertLineEndsTest extends InFolder {
    private String convert(String text, String direction) throws IOException {
        Files.writeString(folder.resolve("a.txt"), text);
        run(ConvertLineEnds.class, line("source_filefolder", ".", "wildcard", "a\\.txt", "ConversionType", direction));
        return Files.readString(folder.resolve("a.txt"));
    }

    @Test
    void equalsPlainReplacementAcrossBuffers() throws IOException {
        String text = new Random(5)
                        .ints(300_000, 0, 3)
                        .mapToObj(i -> "a\r\n".substring(i, i + 1))
                        .collect(Collectors.joining())
                + "\r";

        assertThat(convert(text, "dostounix")).isEqualTo(text.replace("\r\n", "\n"));
        assertThat(convert(text, "unixtodos")).isEqualTo(text.replaceAll("\r?\n", "\r\n"));
    }

    @Test
    void guessesTheOpposite() throws IOException {
        assertThat(convert("a\r\n", "guess")).isEqualTo("a\n");
        assertThat(convert("a\n", "guess")).isEqualTo("a\r\n");
    }

    @Test
    void leavesABinaryFileAlone() throws IOException {
        assertThat(convert("a\n\0", "unixtodos")).isEqualTo("a\n\0");
    }
}
