package dev.samovar.kernel.server.http;

import dev.samovar.kernel.log.Version;
import dev.samovar.kernel.server.auth.Role;
import dev.samovar.kernel.server.common.Json;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The OpenAPI description, derived from the routes and their records so that it cannot go stale. */
public final class OpenApi {
    private static final Pattern PATH_ITEM = Pattern.compile("[{<](\\w+)[}>]");

    private final Map<String, Object> schemas = new TreeMap<>();
    private final Map<String, Class<?>> named = new HashMap<>();

    /** The body of every reply that is not a success. */
    public record Problem(int status, String message) {}

    private OpenApi() {}

    public static Map<String, Object> describe(Routes routes) {
        OpenApi api = new OpenApi();
        Map<String, Map<String, Object>> paths = new TreeMap<>();
        for (Route route : routes.all()) {
            if (route.described) {
                paths.computeIfAbsent(PATH_ITEM.matcher(route.path()).replaceAll("{$1}"), unused -> new TreeMap<>())
                        .put(route.method().toLowerCase(Locale.ROOT), api.operation(route));
            }
        }
        Map<String, Object> logins = sorted(Map.of(
                "basic", Map.of("type", "http", "scheme", "basic"),
                "token", Map.of("type", "http", "scheme", "bearer"),
                "session", Map.of("type", "apiKey", "in", "cookie", "name", Guard.COOKIE)));
        return sorted(Map.of(
                "openapi", "3.1.0",
                "info", Map.of("title", "Samovar", "version", Version.number()),
                "security",
                        logins.keySet().stream()
                                .map(name -> Map.of(name, List.of()))
                                .toList(),
                "paths", paths,
                "components", Map.of("schemas", api.schemas, "securitySchemes", logins)));
    }

    private static Map<String, Object> sorted(Map<String, Object> members) {
        return new TreeMap<>(members);
    }

    private Map<String, Object> operation(Route route) {
        List<Object> parameters = new ArrayList<>();
        PATH_ITEM
                .matcher(route.path())
                .results()
                .forEach(item -> parameters.add(
                        Map.of("name", item.group(1), "in", "path", "required", true, "schema", schema(String.class))));
        route.queryItems.forEach((name, description) -> parameters.add(
                Map.of("name", name, "in", "query", "description", description, "schema", schema(String.class))));
        Map<String, Object> success = sorted(Map.of("description", "Success"));
        route.reply.ifPresent(reply -> success.put("content", content(reply)));
        Map<String, Object> operation = sorted(Map.of(
                "summary", route.summary(),
                "x-role", route.role(),
                "parameters", parameters,
                "responses",
                        sorted(Map.of(
                                Integer.toString(route.status),
                                success,
                                "default",
                                Map.of(
                                        "description",
                                        "A refusal or failure",
                                        "content",
                                        content(new Route.Content(Route.JSON, Problem.class)))))));
        route.body.ifPresent(body -> operation.put("requestBody", Map.of("required", true, "content", content(body))));
        if (route.role() == Role.ANYONE) {
            operation.put("security", List.of());
        }
        return operation;
    }

    private Map<String, Object> content(Route.Content content) {
        return Map.of(content.mediaType(), Map.of("schema", schema(content.type())));
    }

    private Map<String, Object> schema(Type type) {
        if (type instanceof WildcardType wildcard) {
            return schema(wildcard.getUpperBounds()[0]);
        }
        if (type instanceof ParameterizedType generic) {
            Type[] arguments = generic.getActualTypeArguments();
            return generic.getRawType() == Map.class
                    ? Map.of("type", "object", "additionalProperties", schema(arguments[1]))
                    : Map.of("type", "array", "items", schema(arguments[0]));
        }
        if (!(type instanceof Class<?> plain)) {
            return Map.of();
        }
        if (plain.isRecord() || plain.isEnum()) {
            return reference(plain);
        }
        return switch (plain.getSimpleName()) {
            case "String", "Path" -> Map.of("type", "string");
            case "byte[]" -> Map.of("type", "string", "format", "binary");
            case "Instant" -> Map.of("type", "string", "format", "date-time");
            case "boolean", "Boolean" -> Map.of("type", "boolean");
            case "int", "Integer", "long", "Long" -> Map.of("type", "integer");
            case "double", "Double" -> Map.of("type", "number");
            default -> plain.isArray() ? Map.of("type", "array", "items", schema(plain.getComponentType())) : Map.of();
        };
    }

    private Map<String, Object> reference(Class<?> type) {
        String name = named.getOrDefault(type.getSimpleName(), type) == type
                ? type.getSimpleName()
                : type.getName().substring(type.getPackageName().length() + 1).replace("$", "") + "_";
        if (named.putIfAbsent(name, type) == null) {
            schemas.put(name, type.isEnum() ? Map.of("type", "string", "enum", type.getEnumConstants()) : object(type));
        }
        return Map.of("$ref", "#/components/schemas/" + name);
    }

    private Map<String, Object> object(Class<?> type) {
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        for (RecordComponent member : type.getRecordComponents()) {
            properties.put(member.getName(), schema(member.getGenericType()));
            if (!Json.isOptional(member)) {
                required.add(member.getName());
            }
        }
        return Map.of("type", "object", "properties", properties, "required", required);
    }
}
