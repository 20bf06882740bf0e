package dev.samovar.plugins.jobs.mapping;

import static dev.samovar.plugins.jobs.Xml.called;
import static dev.samovar.plugins.jobs.Xml.tags;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.samovar.api.data.ValueType;
import dev.samovar.api.run.Call;
import dev.samovar.api.run.Result;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.setting.Settings;
import dev.samovar.api.step.Step;
import dev.samovar.api.testkit.Rows;
import dev.samovar.api.testkit.StepRunner;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InjectMetadataTest {
    @TempDir
    Path folder;

    @Step(id = "Reader")
    @NoEffect(value = "buffer", inject = "BUFFER", because = "it only tunes a buffer")
    record Target(
            @Setting(value = "file/name", inject = "FILENAME")
            List<String> names,

            @Setting(value = "file/required", inject = "REQUIRED")
            List<Boolean> required,

            @Setting(
                    value = {"limit", "rows"},
                    inject = "LIMIT")
            int limit,

            @Setting(value = "fields/field", inject = "FIELDS")
            List<Line> lines) {}

    @NoEffect(value = "note", inject = "NOTE", because = "is a comment")
    record Line(
            @Setting(value = "name", inject = "NAME") String name,
            @Setting(value = "type", inject = "KIND,TYPE") ValueType type) {}

    private static String from(String key, String source, String field) {
        return tags(
                "mapping",
                tags(
                        "target_step_name",
                        "read",
                        "target_attribute_key",
                        key,
                        "source_step",
                        source,
                        "source_field",
                        field));
    }

    private Target inject(String saved, String mappings) {
        List<Call> calls = new ArrayList<>();
        StepRunner.of(InjectMetadata.class)
                .folder(folder)
                .extension(Target.class)
                .settings(called(folder, "t.ktr", tags("step", tags("name", "Read", "type", "Reader") + saved))
                        + tags("target_file", "made.ktr", "mappings", mappings))
                .input(
                        "Rows",
                        Rows.of("text:String", "number:Number:000.00")
                                .add("a<b", 7.0)
                                .add(null, 8.0))
                .onCall(call -> {
                    calls.add(call);
                    return Result.EMPTY;
                })
                .run();
        Element step = calls.get(0).file().root().find("step").orElseThrow();
        assertThat(XmlReader.read(folder.resolve("made.ktr")).find("step").orElseThrow())
                .hasToString(step.toString());
        return Settings.bind(Target.class, step, new Variables(), List.of("name", "type"));
    }

    @Test
    void rowsFillATableAndAConstantReachesEveryLine() {
        Target target = inject(
                "",
                from("TYPE", "", "Integer")
                        + from("NAME", "Rows", "text")
                        + from("REQUIRED", "", "true")
                        + from("FILENAME", "Rows", "text"));

        assertThat(target.lines()).containsExactly(new Line("a<b", ValueType.INTEGER), new Line("", ValueType.INTEGER));
        assertThat(target.required()).containsExactly(true, true);
    }

    @Test
    void aSingleSettingTakesTheFirstRowWithoutItsMask() {
        assertThat(inject(tags("rows", 3), from("LIMIT", "Rows", "number")).limit())
                .isEqualTo(7);
    }

    @Test
    void anEmptyValueKeepsTheTemplates() {
        String saved = tags("fields", tags("field", tags("name", "one", "type", "Date"), "field", tags("name", "two")));

        assertThat(inject(saved, from("NAME", "Rows", "text")).lines())
                .containsExactly(new Line("a<b", ValueType.DATE), new Line("two", ValueType.NONE));
    }

    @Test
    void acceptsTheKeyOfASettingWithoutEffect() {
        assertThat(inject(tags("limit", 3), from("BUFFER", "Rows", "number")).limit())
                .isEqualTo(3);
    }

    @Test
    void aKeyWithoutEffectChangesNothing() {
        assertThat(inject("", from("NOTE", "Rows", "text")).lines()).isEmpty();
    }

    @Test
    void refusesAnUnknownKey() {
        assertThatThrownBy(() -> inject("", from("COLOUR", "", "red"))).hasMessageContaining("no injection key COLOUR");
    }
}
