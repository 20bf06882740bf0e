package dev.samovar.api.setting;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.variable.Variables;
import dev.samovar.api.xml.Element;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Binds XML to a settings record, and refuses what the record does not honour. */
public final class Settings {
    private static final Set<String> OFF = Set.of("", "n", "no", "false", "none", "0", "-1");

    private final Variables variables;
    private final Set<Element> accountedFor = Collections.newSetFromMap(new IdentityHashMap<>());

    private Settings(Variables variables) {
        this.variables = variables;
    }

    /** Makes a settings record, or a step or job entry from its record, with variables as they are now. */
    public static <T> T bind(Class<T> type, Element element, Variables variables) {
        return bind(type, element, variables, List.of());
    }

    /** {@code envelope} lists the tags that the caller reads itself, such as a step's name and position. */
    public static <T> T bind(Class<T> type, Element element, Variables variables, Collection<String> envelope) {
        Settings binding = new Settings(variables);
        for (String path : envelope) {
            binding.accountedFor.addAll(element.findAll(path));
        }
        Object record = binding.record(SettingsType.of(type), element);
        Set<String> ignored = new LinkedHashSet<>();
        binding.collectUnread(element, "", ignored);
        if (!ignored.isEmpty()) {
            throw new SamovarException(
                    ErrorCode.UNSUPPORTED_SETTING,
                    "Samovar does not support " + (ignored.size() == 1 ? "the setting " : "the settings ")
                            + String.join(", ", ignored));
        }
        if (type.isRecord()) {
            return type.cast(record);
        }
        Constructor<?> constructor = SettingsType.constructorOf(type);
        return type.cast(
                create(constructor, constructor.getParameterCount() == 0 ? new Object[0] : new Object[] {record}));
    }

    private Object record(SettingsType type, Element element) {
        for (NoEffect noEffect : type.noEffects()) {
            for (String path : noEffect.value()) {
                accountedFor.addAll(element.findAll(path));
            }
        }
        Object[] values = new Object[type.members().size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = member(type.members().get(i), element);
        }
        return create(type.constructor(), values);
    }

    private Object member(SettingsType.Member member, Element parent) {
        List<Element> chosen = List.of();
        for (String path : member.setting().value()) {
            List<Element> found = path.endsWith("#") ? numbered(parent, path) : parent.findAll(path);
            boolean preferred = chosen.isEmpty()
                    || (!member.isList() && chosen.get(0).content().isEmpty() && !found.isEmpty());
            if (preferred) {
                chosen = found;
            }
            // Kettle too reads only the first of repeated tags, and only the newest spelling.
            accountedFor.addAll(preferred && member.itemType().isRecord() ? surplus(member, found) : found);
        }
        if (!member.isList()) {
            return item(member, chosen.isEmpty() ? Element.of(member.name(), "") : chosen.get(0));
        }
        List<Object> items = new ArrayList<>(chosen.size());
        for (Element element : chosen) {
            items.add(item(member, element));
        }
        return Collections.unmodifiableList(items);
    }

    private static List<Element> numbered(Element parent, String path) {
        String stem = path.substring(0, path.length() - 1);
        List<Element> found = new ArrayList<>();
        for (var next = parent.find(stem + 0); next.isPresent(); next = parent.find(stem + found.size())) {
            found.add(next.get());
        }
        return found;
    }

    private static List<Element> surplus(SettingsType.Member member, List<Element> found) {
        return member.isList() || found.isEmpty() ? List.of() : found.subList(1, found.size());
    }

    private Object item(SettingsType.Member member, Element element) {
        Class<?> type = member.itemType();
        if (type == Element.class) {
            return element;
        }
        return type.isRecord()
                ? record(SettingsType.of(type), element)
                : Scalars.read(type, member.setting(), element.text(), variables);
    }

    private void collectUnread(Element parent, String prefix, Set<String> unread) {
        if (accountedFor.contains(parent)) {
            return;
        }
        for (Element child : parent.children()) {
            if (!child.children().isEmpty()) {
                collectUnread(child, prefix + child.name() + "/", unread);
            } else if (!accountedFor.contains(child)
                    && !OFF.contains(child.text().strip().toLowerCase(Locale.ROOT))) {
                unread.add("<" + prefix + child.name() + ">");
            }
        }
    }

    private static Object create(Constructor<?> constructor, Object[] arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (InvocationTargetException e) {
            if (e.getCause() instanceof RuntimeException failure) {
                throw failure;
            }
            if (e.getCause() instanceof Error failure) {
                throw failure;
            }
            throw new IllegalStateException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE, "Cannot create " + constructor.getName() + ": " + e, e);
        }
    }
}
