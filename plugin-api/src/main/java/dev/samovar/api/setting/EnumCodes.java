package dev.samovar.api.setting;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The texts of one enum's constants. */
final class EnumCodes {
    private static final ClassValue<EnumCodes> ALL = new ClassValue<>() {
        @Override
        protected EnumCodes computeValue(Class<?> type) {
            return new EnumCodes(type);
        }
    };

    private final Map<String, Object> byCode = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final List<String> choices = new ArrayList<>();
    private @Nullable Object fallback;

    private EnumCodes(Class<?> type) {
        for (Object constant : type.getEnumConstants()) {
            String name = ((Enum<?>) constant).name();
            Codes codes;
            try {
                codes = type.getField(name).getAnnotation(Codes.class);
            } catch (NoSuchFieldException e) {
                throw new AssertionError(e);
            }
            String[] texts = codes == null ? new String[] {name} : codes.value();
            choices.add(texts[0]);
            for (String text : texts) {
                byCode.putIfAbsent(text, constant);
            }
            if (codes != null && codes.fallback()) {
                fallback = constant;
            }
        }
    }

    static EnumCodes of(Class<?> type) {
        return ALL.get(type);
    }

    List<String> choices() {
        return List.copyOf(choices);
    }

    @Nullable
    Object find(String text) {
        return byCode.getOrDefault(text, fallback);
    }
}
