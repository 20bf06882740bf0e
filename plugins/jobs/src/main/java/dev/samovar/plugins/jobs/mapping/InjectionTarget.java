package dev.samovar.plugins.jobs.mapping;

import dev.samovar.api.convert.ValueParser;
import dev.samovar.api.setting.SettingsType;
import dev.samovar.api.xml.Element;
import dev.samovar.api.xml.XmlReader;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** The setting that an injection key stands for, as the way to it through a step's settings record. */
final class InjectionTarget {
    private final List<Stage> way;

    /** A component, and the record that has it. */
    private record Stage(SettingsType owner, SettingsType.Member member) {}

    private InjectionTarget(List<Stage> way) {
        this.way = way;
    }

    static Optional<InjectionTarget> find(SettingsType type, String key) {
        return find(type, key, List.of());
    }

    private static Optional<InjectionTarget> find(SettingsType type, String key, List<Stage> above) {
        // A record may hold itself, as a condition does.
        if (above.stream().anyMatch(stage -> stage.owner().equals(type))) {
            return Optional.empty();
        }
        for (SettingsType.Member member : type.members()) {
            List<Stage> way = new ArrayList<>(above);
            way.add(new Stage(type, member));
            Optional<InjectionTarget> found = member.nested().flatMap(nested -> find(nested, key, way));
            if (found.isPresent()) {
                return found;
            }
            if (Arrays.stream(member.setting().inject().split(",", 0)).anyMatch(key::equalsIgnoreCase)
                    && (member.nested().isEmpty() || !member.isList())) {
                return Optional.of(new InjectionTarget(way));
            }
        }
        boolean hasNoEffect = type.noEffects().stream()
                .flatMap(tags -> Arrays.stream(tags.inject()))
                .anyMatch(key::equalsIgnoreCase);
        return hasNoEffect ? Optional.of(new InjectionTarget(List.of())) : Optional.empty();
    }

    /** Sets one line of a table for each value, or a single setting to the first. An empty value changes nothing. */
    Element set(Element step, List<String> values) {
        return edit(step, 0, values, false);
    }

    /** Sets a single setting, or that of every line of a table. */
    Element setEverywhere(Element step, String value) {
        return edit(step, 0, List.of(value), true);
    }

    /** Removes the lines of the table that the setting is in, if it is in one. */
    Element withoutLines(Element step) {
        StringJoiner path = new StringJoiner("/");
        for (Stage stage : way) {
            String part = stage.member().setting().value()[0];
            if (!part.equals(".")) {
                path.add(part);
            }
            if (stage.member().isList()) {
                return step.replaceAll(path.toString(), List.of());
            }
        }
        return step;
    }

    private Element edit(Element parent, int depth, List<String> values, boolean everywhere) {
        if (way.isEmpty()) {
            return parent;
        }
        Stage stage = way.get(depth);
        boolean isLast = depth == way.size() - 1;
        String path = isLast && !stage.member().isList()
                ? stage.member().setting().value()[0]
                : spellingIn(parent, stage.member());
        List<Element> items = new ArrayList<>(parent.findAll(path));
        int count = !stage.member().isList() ? 1 : everywhere ? lineCount(parent, stage) : values.size();
        for (int i = 0; i < count; i++) {
            if (i == items.size()) {
                items.add(Element.of(path.substring(path.lastIndexOf('/') + 1), ""));
            }
            List<String> own = stage.member().isList() && !everywhere ? values.subList(i, i + 1) : values;
            items.set(
                    i,
                    isLast
                            ? filled(items.get(i), stage.member(), own.get(0))
                            : edit(items.get(i), depth + 1, own, everywhere));
        }
        return path.equals(".") ? items.get(0) : parent.replaceAll(path, items);
    }

    private static String spellingIn(Element parent, SettingsType.Member member) {
        String[] spellings = member.setting().value();
        return Arrays.stream(spellings)
                .filter(path -> parent.find(path).isPresent())
                .findFirst()
                .orElse(spellings[0]);
    }

    /** A table may be saved column by column, and is then as long as its longest column. */
    private static int lineCount(Element parent, Stage stage) {
        int count = 1;
        for (SettingsType.Member column : stage.member().nested().isPresent()
                ? List.of(stage.member())
                : stage.owner().members()) {
            if (column.isList()
                    && column.nested().isPresent() == stage.member().nested().isPresent()) {
                count = Math.max(
                        count, parent.findAll(spellingIn(parent, column)).size());
            }
        }
        return count;
    }

    private static Element filled(Element old, SettingsType.Member member, String value) {
        if (value.isEmpty()) {
            return old;
        }
        Class<?> type = member.itemType();
        if (type == Element.class || type.isRecord()) {
            return old.withContent(XmlReader.parse(value).content());
        }
        boolean isWhole = type == int.class || type == long.class || type == Integer.class || type == Long.class;
        boolean isFlag = type == boolean.class || type == Boolean.class;
        return Element.of(
                old.name(),
                isFlag ? (ValueParser.isTrue(value) ? "Y" : "N") : isWhole ? value.replaceFirst("\\.0+$", "") : value);
    }
}
