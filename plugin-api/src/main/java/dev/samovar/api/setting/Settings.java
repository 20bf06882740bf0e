package dev.samovar.api.setting;

import static java.util.Objects.requireNonNull;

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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Binds XML to a settings record, and refuses what the record does not honour. */
public final class Settings {
    private static final Set<String> OFF = Set.of("", "n", "no", "false", "none", "0", "-1");

    private final Variables variables;
    private final Set<Element> accountedFor = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<Problem> problems = new ArrayList<>();
    private final List<Binder.Expansion> expansions = new ArrayList<>();
    private final Map<String, Integer> unreadLines = new LinkedHashMap<>();
    private @Nullable Object topRecord;

    /** One thing that is wrong, and the line of the tag that it is about. */
    public record Problem(SamovarException failure, int line) {}

    /**
     * All that is wrong with some settings.
     *
     * @param value what can be made of them with defaults in place of the faulty ones: to be asked, never to be run
     */
    public record Inspection<T>(Optional<T> value, List<Problem> problems) {}

    Settings(Variables variables) {
        this.variables = variables;
    }

    /** Makes a settings record, or a step or job entry from its record, with variables as they are now. */
    public static <T> T bind(Class<T> type, Element element, Variables variables) {
        return bind(type, element, variables, List.of());
    }

    /** {@code envelope} lists the tags that the caller reads itself, such as a step's name and position. */
    public static <T> T bind(Class<T> type, Element element, Variables variables, Collection<String> envelope) {
        return new Settings(variables).bindOrThrow(type, element, envelope);
    }

    <T> T bindOrThrow(Class<T> type, Element element, Collection<String> envelope) {
        Optional<T> value = make(type, element, envelope);
        // A refusal comes first: mending any other fault would not make the file run.
        for (Problem problem : problems) {
            if (problem.failure().code() == ErrorCode.UNSUPPORTED_SETTING) {
                throw problem.failure();
            }
        }
        if (!unreadLines.isEmpty()) {
            throw refusal(List.copyOf(unreadLines.keySet()));
        }
        if (!problems.isEmpty()) {
            throw problems.get(0).failure();
        }
        return value.orElseThrow();
    }

    Object topRecord() {
        return requireNonNull(topRecord);
    }

    List<Binder.Expansion> expansions() {
        return expansions;
    }

    /** Like {@link #bind}, but it goes on past each fault, so that none hides another. */
    public static <T> Inspection<T> inspect(
            Class<T> type, Element element, Variables variables, Collection<String> envelope) {
        Settings binding = new Settings(variables);
        Optional<T> value = binding.make(type, element, envelope);
        binding.unreadLines.forEach((path, line) -> binding.problems.add(new Problem(refusal(List.of(path)), line)));
        return new Inspection<>(value, List.copyOf(binding.problems));
    }

    private static SamovarException refusal(List<String> paths) {
        return new SamovarException(
                        ErrorCode.UNSUPPORTED_SETTING,
                        "Samovar does not support the setting" + (paths.size() == 1 ? " <" : "s <")
                                + String.join(">, <", paths) + ">")
                .about(paths.get(0));
    }

    private <T> Optional<T> make(Class<T> type, Element element, Collection<String> envelope) {
        for (String path : envelope) {
            accountedFor.addAll(element.findAll(path));
        }
        Object record = record(SettingsType.of(type), element);
        collectUnread(element, "");
        topRecord = record;
        try {
            return record == null ? Optional.empty() : Optional.of(instanceOf(type, record));
        } catch (SamovarException e) {
            note(e, element, !problems.isEmpty());
            return Optional.empty();
        }
    }

    /** The record itself, or a new object of the class that takes it. */
    static <T> T instanceOf(Class<T> type, Object record) {
        if (type.isRecord()) {
            return type.cast(record);
        }
        Constructor<?> constructor = SettingsType.constructorOf(type);
        return type.cast(
                create(constructor, constructor.getParameterCount() == 0 ? new Object[0] : new Object[] {record}));
    }

    /** Null if the record's constructor takes not even defaults in place of what it refuses. */
    private @Nullable Object record(SettingsType type, Element element) {
        for (NoEffect noEffect : type.noEffects()) {
            for (String path : noEffect.value()) {
                accountedFor.addAll(element.findAll(path));
            }
        }
        int problemsBefore = problems.size();
        Object[] values = new Object[type.members().size()];
        boolean whole = true;
        for (int i = 0; i < values.length; i++) {
            Object value = member(type.members().get(i), element);
            whole &= value != null;
            if (value != null) {
                values[i] = value;
            }
        }
        while (whole) {
            try {
                return create(type.constructor(), values);
            } catch (SamovarException e) {
                note(e, element, problems.size() > problemsBefore);
                whole = resetToDefault(e.setting(), type, values);
            }
        }
        return null;
    }

    /** Gives the constructor another go without the setting that it has refused, in case it refuses more. */
    private static boolean resetToDefault(String setting, SettingsType type, Object[] values) {
        for (int i = 0; i < values.length; i++) {
            SettingsType.Member member = type.members().get(i);
            if (member.isSavedAs(setting)) {
                Object standard = new Settings(new Variables()).member(member, Element.of("none", ""));
                if (standard != null && !(standard instanceof Element) && !standard.equals(values[i])) {
                    values[i] = standard;
                    return true;
                }
            }
        }
        return false;
    }

    /** Notes a constructor's failure. One that was handed defaults may only be complaining of those. */
    private void note(SamovarException failure, Element element, boolean handedDefaults) {
        Element tag = element.search(failure.setting()).orElse(element);
        boolean refuses = failure.code() == ErrorCode.UNSUPPORTED_SETTING;
        Optional<String> undefined = Variables.firstReference(variables.expand(tag.text()));
        if (refuses && undefined.isPresent()) {
            problems.add(new Problem(Scalars.undefined(undefined.get(), failure.setting()), tag.line()));
        } else if (refuses || !handedDefaults) {
            problems.add(new Problem(failure, tag.line()));
        }
    }

    private @Nullable Object member(SettingsType.Member member, Element parent) {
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
            Object item = item(member, chosen.isEmpty() ? Element.of(member.name(), "") : chosen.get(0));
            return item != null ? item : new Settings(variables).item(member, Element.of(member.name(), ""));
        }
        List<Object> items = new ArrayList<>(chosen.size());
        for (Element element : chosen) {
            Object item = item(member, element);
            if (item != null) {
                items.add(item);
            }
        }
        return Collections.unmodifiableList(items);
    }

    private Object scalar(Class<?> type, Setting setting, String saved) {
        Object value = Scalars.read(type, setting, saved, variables);
        String text = saved.isEmpty() ? setting.byDefault() : saved;
        if (setting.expand() == Expand.PASSWORD
                || (setting.expand() != Expand.NEVER && (text.contains("$") || text.contains("%")))) {
            expansions.add(new Binder.Expansion(type, setting, saved, value));
        }
        return value;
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

    private @Nullable Object item(SettingsType.Member member, Element element) {
        Class<?> type = member.itemType();
        if (type == Element.class) {
            return element;
        }
        if (type.isRecord()) {
            return record(SettingsType.of(type), element);
        }
        try {
            return scalar(type, member.setting(), element.text());
        } catch (SamovarException e) {
            problems.add(new Problem(e, element.line()));
            return Scalars.standIn(type, member.setting(), element.text());
        }
    }

    private void collectUnread(Element parent, String prefix) {
        if (accountedFor.contains(parent)) {
            return;
        }
        for (Element child : parent.children()) {
            if (!child.children().isEmpty()) {
                collectUnread(child, prefix + child.name() + "/");
            } else if (!accountedFor.contains(child)
                    && !OFF.contains(child.text().strip().toLowerCase(Locale.ROOT))) {
                unreadLines.putIfAbsent(prefix + child.name(), child.line());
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
