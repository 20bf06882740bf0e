package dev.samovar.api.setting;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.xml.Element;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The description of a settings record, read from its annotations. */
public final class SettingsType {
    private static final ClassValue<SettingsType> TYPES = new ClassValue<>() {
        @Override
        protected SettingsType computeValue(Class<?> record) {
            return new SettingsType(record);
        }
    };

    private final Constructor<?> constructor;
    private final List<Member> members;
    private final List<NoEffect> noEffects;

    /**
     * One component.
     *
     * @param itemType the component's type or, for a list, that of its items
     */
    public record Member(String name, Setting setting, Class<?> itemType, boolean isList) {
        /** The description of the items, if they are settings records themselves. */
        public Optional<SettingsType> nested() {
            return itemType.isRecord() ? Optional.of(of(itemType)) : Optional.empty();
        }

        /** Whether one of its spellings is this path, or ends in it. */
        boolean isSavedAs(String path) {
            for (String spelling : setting.value()) {
                if (spelling.equals(path) || spelling.endsWith("/" + path) || path.endsWith("/" + spelling)) {
                    return true;
                }
            }
            return false;
        }

        /** The texts to choose from, if the items are of an enum. */
        public List<String> choices() {
            return itemType.isEnum() ? EnumCodes.of(itemType).choices() : List.of();
        }
    }

    private record NoSettings() {}

    private SettingsType(Class<?> record) {
        RecordComponent[] components = record.getRecordComponents();
        Class<?>[] types = new Class<?>[components.length];
        List<Member> found = new ArrayList<>();
        for (int i = 0; i < components.length; i++) {
            types[i] = components[i].getType();
            found.add(member(record, components[i]));
        }
        members = List.copyOf(found);
        noEffects = List.of(record.getAnnotationsByType(NoEffect.class));
        try {
            constructor = record.getDeclaredConstructor(types);
            constructor.setAccessible(true);
        } catch (NoSuchMethodException e) {
            throw new AssertionError(e);
        }
    }

    /**
     * The settings of a step or job entry. Its class is either the settings record itself, or has one constructor that
     * takes the record, or nothing.
     */
    public static SettingsType of(Class<?> type) {
        if (type.isRecord()) {
            return TYPES.get(type);
        }
        Class<?>[] parameters = constructorOf(type).getParameterTypes();
        return TYPES.get(parameters.length == 0 ? NoSettings.class : parameters[0]);
    }

    static Constructor<?> constructorOf(Class<?> type) {
        Constructor<?>[] constructors = type.getDeclaredConstructors();
        if (constructors.length == 1) {
            Class<?>[] parameters = constructors[0].getParameterTypes();
            if (parameters.length == 0 || (parameters.length == 1 && parameters[0].isRecord())) {
                constructors[0].setAccessible(true);
                return constructors[0];
            }
        }
        throw new SamovarException(
                ErrorCode.PLUGIN_FAILURE,
                type.getName() + " must be a record, or have one constructor that takes its settings record");
    }

    private static Member member(Class<?> record, RecordComponent component) {
        Setting setting = component.getAnnotation(Setting.class);
        Class<?> item = component.getType();
        boolean isList = item == List.class;
        if (isList
                && component.getGenericType() instanceof ParameterizedType list
                && list.getActualTypeArguments()[0] instanceof Class<?> argument) {
            item = argument;
        }
        if (setting == null || !(item.isRecord() || item == Element.class || Scalars.supports(item))) {
            throw new SamovarException(
                    ErrorCode.PLUGIN_FAILURE,
                    record.getName() + "." + component.getName()
                            + " needs @Setting, and one of the types that it lists");
        }
        return new Member(component.getName(), setting, item, isList);
    }

    public List<Member> members() {
        return members;
    }

    public List<NoEffect> noEffects() {
        return noEffects;
    }

    Constructor<?> constructor() {
        return constructor;
    }
}
