package dev.samovar.plugins.json;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.setting.Expand;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.step.Step;
import dev.samovar.api.step.StepContext;
import dev.samovar.library.files.DocumentOptions;
import dev.samovar.library.files.DocumentStep;
import dev.samovar.library.files.InputField;
import dev.samovar.library.files.TextEncoding;
import java.io.Reader;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.representer.Representer;

@Step(
        id = "YamlInput",
        summary = "Makes a row of each YAML document that is a map, and of each item of one that is a list.")
@NoEffect(value = "validating", because = "Kettle does nothing with it")
public record YamlInput(
        @Setting(".") DocumentOptions options,

        @Setting(value = "encoding", byDefault = "UTF-8", expand = Expand.VARIABLES)
        String encoding,

        @Setting("fields/field") List<JsonInput.JsonField> fields)
        implements DocumentStep {

    @Override
    public List<InputField> valueFields() {
        return fields.stream().map(JsonInput.JsonField::value).toList();
    }

    @Override
    public String errorCode() {
        return "YamlInput001";
    }

    @Override
    public Parser start(StepContext context) {
        LoaderOptions limits = new LoaderOptions();
        limits.setCodePointLimit(64 << 20);
        Yaml yaml = new Yaml(
                new SafeConstructor(limits), new Representer(new DumperOptions()), new DumperOptions(), limits);
        TextEncoding text = TextEncoding.of(encoding, context);
        JsonValues values = new JsonValues(valueFields(), context);
        List<String> keys = fields.stream()
                .map(field -> context.variables().expand(field.path()))
                .toList();
        return (document, rows) -> {
            try (Reader in = document.reader(text)) {
                for (Object content : yaml.loadAll(in)) {
                    List<?> items =
                            content instanceof List<?> list ? list : content == null ? List.of() : List.of(content);
                    for (Object item : items) {
                        if (!values.write(
                                row(item, keys, content instanceof List<?> list && list.size() > 1, yaml), rows)) {
                            return;
                        }
                    }
                }
            } catch (YAMLException e) {
                throw new SamovarException(
                        ErrorCode.MALFORMED_FILE, "Cannot read " + document.place() + " as YAML: " + e.getMessage(), e);
            }
        };
    }

    /** Kettle gives each item of a list whole to the first field. Fields whose keys the item has get those instead. */
    private @Nullable Object[] row(@Nullable Object item, List<String> keys, boolean inList, Yaml yaml) {
        @Nullable Object[] row = new Object[fields.size()];
        Map<String, @Nullable Object> members = new HashMap<>();
        if (item instanceof Map<?, ?> map) {
            map.forEach((key, value) -> members.put(String.valueOf(key), value));
        }
        boolean keyed = keys.stream().anyMatch(members::containsKey);
        for (int i = 0; i < row.length; i++) {
            String key = keys.get(i);
            boolean whole = key.isEmpty() || (i == 0 && !keyed && (inList || members.isEmpty()));
            Object value = whole ? item : members.get(key);
            row[i] = value instanceof List ? yaml.dump(value) : value instanceof Map ? text(value, 0) : value;
        }
        return row;
    }

    private static String text(@Nullable Object value, int depth) {
        if (depth > 50) {
            throw new YAMLException("a map holds itself");
        }
        if (!(value instanceof Map<?, ?> map)) {
            return String.valueOf(value);
        }
        StringJoiner members = new StringJoiner(",", "{", "}");
        map.forEach((key, member) -> members.add(key + ":  " + text(member, depth + 1)));
        return members.toString();
    }
}
