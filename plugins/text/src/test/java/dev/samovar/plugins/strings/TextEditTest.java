package dev.samovar.plugins.strings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.api.data.Column;
import dev.samovar.api.data.ColumnBuilder;
import dev.samovar.api.data.Rejects;
import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class TextEditTest {
    private static final int[] CHARACTERS =
            "aabbcAZ_1 \n\r-é\u0301😀".codePoints().toArray();
    private final Random random = new Random(1);

    private void assertFastPathIsPlain(TextEdit edit, String name) {
        ColumnBuilder texts = new ColumnBuilder(ValueType.STRING, 1);
        for (int i = 0; i < 1500; i++) {
            StringBuilder text = new StringBuilder();
            random.ints(random.nextInt(16), 0, CHARACTERS.length - (i % 2) * 3)
                    .forEach(at -> text.appendCodePoint(CHARACTERS[at]));
            texts.appendAsUtf8(i % 50 == 0 ? null : text.toString());
        }
        Column all = texts.build();
        for (int i = 0; i < all.size(); i += 3) {
            Column column = all.select(new int[] {i, i + 1, i + 2}, 3);
            Column edited = edit.applyTo(column, new Rejects(), "", "");
            for (int at = 0; at < 3; at++) {
                assertThat(edited.get(at))
                        .as("%s on '%s'", name, column.get(at))
                        .isEqualTo(column.isNull(at) ? null : edit.apply(column.getString(at)));
            }
        }
    }

    @Test
    void editsBytesAsItEditsStrings() {
        for (TextEdit edit : List.of(
                new Edits.Trimming(Trim.BOTH),
                new Edits.Casing(true, Locale.US),
                new Edits.Casing(false, Locale.US),
                new Edits.Capitalizing(),
                new Edits.Padding(true, "xyz", 8),
                new Edits.Padding(false, "xyz", 8),
                new Edits.Padding(true, "é", 4),
                new StringCut.Cut("", "", 2, 5),
                new StringCut.Cut("", "", -1, -4),
                new StringCut.Cut("", "", 0, -3))) {
            assertFastPathIsPlain(edit, edit.getClass().getSimpleName());
        }
    }

    @Test
    void skipsOnlyTextsThatHaveNoMatch() {
        for (String regex : List.of(
                "ab",
                "(?i)az",
                "\\s{2,}",
                "^a",
                "(?m)^b",
                "c$",
                "(?m)a$",
                "\\bab\\b",
                "(?U:\\b)a",
                "\\Ba",
                "a(?!b)",
                "a(?=b)",
                "(?<=a)b",
                "(?<!a)b",
                "b*",
                "$",
                "(a|b)\\1",
                "a.*Z",
                "é|😀a",
                "[^a-c]+1",
                "a(?!$)",
                "a\\B",
                "\\R-",
                "a++b",
                "\\Ga",
                "a\\Z",
                "(?s)a.{13}",
                "\\b\\W")) {
            assertFastPathIsPlain(new Replacer(Pattern.compile(regex), "<$0>"), regex);
            assertFastPathIsPlain(new Replacer(Pattern.compile("(?:" + regex + ")(Z)?"), "é\\$$1"), regex);
        }
    }
}
