package dev.samovar.kernel.server.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.exc.MismatchedInputException;
import com.fasterxml.jackson.databind.exc.UnrecognizedPropertyException;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records to and from JSON. A member that is not {@code @Nullable} or primitive is required; a null one is left out. */
public final class Json {
    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .addModule(new JavaTimeModule())
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .disable(MapperFeature.AUTO_DETECT_IS_GETTERS)
            .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .enable(MapperFeature.ACCEPT_CASE_INSENSITIVE_ENUMS)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS)
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .defaultSetterInfo(JsonSetter.Value.forContentNulls(Nulls.FAIL))
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.ALWAYS))
            .build();

    private Json() {}

    public static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(e);
        }
    }

    public static String text(Object value) {
        return new String(bytes(value), UTF_8);
    }

    /** Reads what Samovar itself has written. */
    public static <T> T read(byte[] json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static <T> T read(String json, Class<T> type) {
        return read(json.getBytes(UTF_8), type);
    }

    /** Reads what a client has sent. The refusals quote no value, since it may be a password. */
    public static <T> T readRequest(byte[] json, Class<T> type) {
        try {
            T value = MAPPER.readValue(json, type);
            requireMembers(value, "the body");
            return value;
        } catch (UnrecognizedPropertyException e) {
            throw Refusal.badRequest(
                    "There is no member '" + path(e) + "'. The members are " + e.getKnownPropertyIds());
        } catch (MismatchedInputException e) {
            Class<?> wanted = e.getTargetType();
            throw Refusal.badRequest(
                    e.getPath().isEmpty()
                            ? "The body must be one JSON object"
                            : "The member '" + path(e) + "' "
                                    + (wanted != null && wanted.isEnum()
                                            ? "must be one of " + Arrays.toString(wanted.getEnumConstants())
                                            : "has the wrong type"));
        } catch (JsonProcessingException e) {
            throw Refusal.badRequest("The body is not valid JSON"
                    + (e.getLocation() == null ? "" : " at " + e.getLocation().offsetDescription()));
        } catch (IOException e) {
            throw Refusal.badRequest("The body is not UTF-8");
        }
    }

    private static String path(JsonMappingException failure) {
        return failure.getPath().stream()
                .map(step -> step.getFieldName() == null ? Integer.toString(step.getIndex()) : step.getFieldName())
                .collect(Collectors.joining("."));
    }

    private static void requireMembers(@Nullable Object value, String name) {
        if (value == null) {
            throw Refusal.badRequest("A value for " + name + " is missing");
        } else if (value instanceof List<?> list) {
            list.forEach(item -> requireMembers(item, name));
        } else if (value instanceof Record) {
            for (RecordComponent member : value.getClass().getRecordComponents()) {
                Object content = content(member, value);
                if (content != null || !isOptional(member)) {
                    requireMembers(content, "'" + member.getName() + "'");
                }
            }
        }
    }

    private static @Nullable Object content(RecordComponent member, Object value) {
        try {
            member.getAccessor().setAccessible(true);
            return member.getAccessor().invoke(value);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(member.toString(), e);
        }
    }

    public static boolean isOptional(RecordComponent member) {
        return member.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }
}
