package dev.samovar.plugins.json;

import static dev.samovar.api.testkit.Rows.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.library.files.JsonText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JsonInputTest {
    @TempDir
    Path folder;

    private static String fields(String... pathsAndTypes) {
        StringBuilder xml = new StringBuilder("<ignoreMissingPath>Y</ignoreMissingPath><fields>");
        for (int i = 0; i < pathsAndTypes.length; i += 2) {
            xml.append("<field><name>f" + i + "</name><path>" + pathsAndTypes[i] + "</path><type>"
                    + pathsAndTypes[i + 1] + "</type></field>");
        }
        return xml + "</fields>";
    }

    private StepRunner reading(String content, String fields) throws IOException {
        Files.writeString(folder.resolve("in.json"), content);
        return StepRunner.of(JsonInput.class).folder(folder).settings("<file><name>in.json</name></file>" + fields);
    }

    @Test
    void keepsTheValuesOfOneItemTogether() throws IOException {
        var outcome = reading(
                        "\uFEFF[{\"a\":{\"x\":1}}, {\"b\":{\"y\":[1.50,\"/\"]}}]",
                        fields("$[*].a.x", "Integer", "$.[*].b.y", "String"))
                .run();

        assertThat(outcome.output().values()).containsExactly(row(1, null), row(null, "[1.5,\"\\/\"]"));
    }

    @Test
    void readsEveryLineOfJsonLines() throws IOException {
        assertThat(reading("{\"n\":1}\n{\"n\":2e0}\n", fields("n", "Integer"))
                        .run()
                        .output()
                        .column("f0"))
                .containsExactly(1L, 2L);
    }

    @Test
    void evaluatesFiltersAndFunctions() throws IOException {
        String content = "{\"a\":[{\"n\":1},{\"n\":5}]}";

        assertThat(reading(content, fields("$..a[?(@.n > 2)].n", "Number", "$.a.length()", "Integer"))
                        .run()
                        .output()
                        .values())
                .containsExactly(row(5.0, 2));
    }

    @Test
    void namesWhatIsWrong() throws IOException {
        assertThatThrownBy(reading("[\n{\"n\":1},", fields("$[*].n", "Integer"))::run)
                .hasMessageContainingAll("Line 2", "in.json");
        assertThatThrownBy(reading("{\"n\":12.9}", fields("$.n", "Integer"))::run)
                .hasMessageContaining("12.9");
        assertThatThrownBy(reading("{\"a\":[1,2],\"b\":3}", fields("$.a[*]", "String", "$.b", "String"))::run)
                .hasMessageContaining("do not make rows");
    }

    @Test
    void aBadTextGivesNoRowsAndTakesTheErrorHop() {
        var outcome = StepRunner.of(JsonInput.class)
                .settings(
                        "<IsInFields>Y</IsInFields><valueField>json</valueField><removeSourceField>Y</removeSourceField>"
                                + fields("$[*]", "Integer"))
                .input(Rows.of("id:Integer", "json:String")
                        .add(1, "[7,")
                        .add(2, "[8]")
                        .add(3, null))
                .withErrorHop()
                .run();

        assertThat(outcome.output().values()).containsExactly(row(2, 8), row(3, null));
        assertThat(outcome.rejected().get(0).row()).containsExactly(1L, "[7,");
    }

    @Test
    void streamedPathsFindWhatJsonPathFinds() throws IOException {
        Random random = new Random(3);
        for (int i = 0; i < 3000; i++) {
            StringBuilder json = new StringBuilder();
            JsonText.append(
                    Map.of(
                            "a",
                            Arrays.asList(value(random, 3), value(random, 3)),
                            "b",
                            Arrays.asList(value(random, 2))),
                    json);
            String path = List.of("$.a[*]", "$.a[*].b", "$['a'][*].a.b", "a[1].a", "$.b[0][1]", "$.a.*", "$.a[0].*.b")
                    .get(i % 7);
            boolean leaves = random.nextBoolean();
            List<Object> streamed = new ArrayList<>();
            List<Object> whole = new ArrayList<>();
            try (var first = JsonTrees.newFactory().createParser(json.toString());
                    var second = JsonTrees.newFactory().createParser(json.toString())) {
                first.nextToken();
                second.nextToken();
                PlainPaths.of(List.of(path), leaves).orElseThrow().read(first, row -> streamed.add(row[0]));
                new GeneralPaths(List.of(path), leaves).read(JsonTrees.read(second), row -> whole.add(row[0]));
            }
            assertThat(streamed).as("%s in %s", path, json).isEqualTo(whole);
        }
    }

    private static Object value(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 2 : 5)) {
            case 0 -> null;
            case 1 -> random.nextInt(9);
            case 2 -> Arrays.asList(value(random, depth - 1), value(random, depth - 1));
            default -> Collections.singletonMap(random.nextBoolean() ? "a" : "b", value(random, depth - 1));
        };
    }
}
