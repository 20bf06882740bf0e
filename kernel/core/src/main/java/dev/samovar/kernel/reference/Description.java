package dev.samovar.kernel.reference;

import dev.samovar.api.data.Trim;
import dev.samovar.api.data.ValueType;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.job.JobEntry;
import dev.samovar.api.setting.NoEffect;
import dev.samovar.api.setting.Setting;
import dev.samovar.api.setting.SettingsType;
import dev.samovar.api.step.Step;
import dev.samovar.api.xml.Element;
import dev.samovar.kernel.catalog.Catalog;
import dev.samovar.kernel.catalog.PluginInfo;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * What the annotations of one step or job entry say about it.
 *
 * @param ids the texts that name it in a file's {@code <type>}
 * @param noEffect the tags that are passed over, by the reason why
 */
public record Description(
        boolean isEntry, List<String> ids, String summary, List<Tag> settings, Map<String, List<String>> noEffect) {

    /**
     * One setting.
     *
     * @param path from the step's element; "[]" follows a tag that repeats
     * @param values its type in words, or its choices
     */
    public record Tag(String path, List<String> olderSpellings, String values, Setting setting) {}

    /** All that a catalog provides: the steps, and then the job entries, each in the order of their ids. */
    public static List<Description> allIn(Catalog catalog, Consumer<SamovarException> unloadable) {
        Map<Class<?>, Description> found = new LinkedHashMap<>();
        for (PluginInfo plugin : catalog.plugins()) {
            for (String point : plugin.state() == PluginInfo.State.FAILED
                    ? List.<String>of()
                    : List.of(Step.POINT, JobEntry.POINT)) {
                try {
                    plugin.ids(point)
                            .forEach(id -> catalog.find(point, id)
                                    .ifPresent(type -> found.computeIfAbsent(type, Description::of)));
                } catch (SamovarException e) {
                    unloadable.accept(e);
                }
            }
        }
        return found.values().stream()
                .sorted(Comparator.comparing(Description::isEntry)
                        .thenComparing(Description::id, String.CASE_INSENSITIVE_ORDER))
                .toList();
    }

    public static Description of(Class<?> plugin) {
        Step step = plugin.getAnnotation(Step.class);
        JobEntry entry = plugin.getAnnotation(JobEntry.class);
        Description description = new Description(
                step == null,
                List.of(step == null ? entry.id() : step.id()),
                step == null ? entry.summary() : step.summary(),
                new ArrayList<>(),
                new LinkedHashMap<>());
        description.add(SettingsType.of(plugin), "", Set.of());
        return description;
    }

    public String id() {
        return ids.get(0);
    }

    private void add(SettingsType type, String prefix, Set<SettingsType> enclosing) {
        Set<SettingsType> within = new HashSet<>(enclosing);
        within.add(type);
        for (NoEffect passed : type.noEffects()) {
            Stream.of(passed.value())
                    .forEach(path -> noEffect.computeIfAbsent(passed.because(), unused -> new ArrayList<>())
                            .add(prefix + path));
        }
        for (SettingsType.Member member : type.members()) {
            List<String> spellings = List.of(member.setting().value());
            String path = spellings.get(0).equals(".")
                    ? prefix.replaceFirst("/$", "")
                    : prefix + spellings.get(0) + (member.isList() ? "[]" : "");
            Optional<SettingsType> nested = member.nested().filter(inner -> !within.contains(inner));
            if (nested.isEmpty() || (!member.setting().help().isEmpty() && !path.isEmpty())) {
                settings.add(new Tag(
                        path.isEmpty() ? "." : path,
                        spellings.subList(1, spellings.size()),
                        values(member),
                        member.setting()));
            }
            nested.ifPresent(inner -> add(inner, path.isEmpty() ? "" : path + "/", within));
        }
    }

    private static String values(SettingsType.Member member) {
        Class<?> type = member.itemType();
        if (type == ValueType.class) {
            return "value type";
        } else if (type.isEnum()) {
            List<String> choices = member.choices().stream()
                    .filter(choice -> !choice.isEmpty())
                    .toList();
            return String.join(
                    ", ",
                    type == Trim.class
                            ? choices.stream()
                                    .map(choice -> choice.toLowerCase(Locale.ROOT))
                                    .toList()
                            : choices);
        } else if (type == Element.class || type.isRecord()) {
            return "tags";
        } else if (type == boolean.class || type == Boolean.class) {
            return "Y, N";
        }
        return type == String.class ? "text" : "number";
    }
}
