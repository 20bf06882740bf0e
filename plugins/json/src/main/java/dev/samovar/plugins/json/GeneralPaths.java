package dev.samovar.plugins.json;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.Option;
import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Any JSON paths, on a document in memory. Each gives a list of values, and the lists side by side are the rows. */
final class GeneralPaths {
    private final List<String> texts;
    private final List<JsonPath> paths = new ArrayList<>();
    private final Configuration configuration;

    GeneralPaths(List<String> texts, boolean missingLeafIsNull) {
        this.texts = texts;
        Configuration lists =
                Configuration.defaultConfiguration().addOptions(Option.SUPPRESS_EXCEPTIONS, Option.ALWAYS_RETURN_LIST);
        configuration = missingLeafIsNull ? lists.addOptions(Option.DEFAULT_PATH_LEAF_TO_NULL) : lists;
        for (String text : texts) {
            try {
                paths.add(JsonPath.compile(text));
            } catch (JsonPathException | IllegalArgumentException e) {
                throw SamovarException.invalid(
                        "path", "is '" + text + "', which is not a JSON path: " + e.getMessage());
            }
        }
    }

    boolean read(@Nullable Object document, PlainPaths.Sink sink) {
        List<List<?>> columns = new ArrayList<>();
        int longest = -1;
        for (int i = 0; i < paths.size(); i++) {
            List<?> values = document == null ? List.of() : evaluate(i, document);
            if (!values.isEmpty()
                    && longest >= 0
                    && values.size() != columns.get(longest).size()) {
                throw new SamovarException(
                        ErrorCode.INVALID_DATA,
                        "The path " + texts.get(i) + " gives " + values.size() + " values and " + texts.get(longest)
                                + " gives " + columns.get(longest).size()
                                + ", so they do not make rows. Read them in two steps");
            }
            longest = values.isEmpty() ? longest : i;
            columns.add(values);
        }
        for (int row = 0; longest >= 0 && row < columns.get(longest).size(); row++) {
            @Nullable Object[] values = new Object[columns.size()];
            for (int i = 0; i < values.length; i++) {
                values[i] = columns.get(i).isEmpty() ? null : columns.get(i).get(row);
            }
            if (!sink.accept(values)) {
                return false;
            }
        }
        return true;
    }

    private List<?> evaluate(int index, Object document) {
        JsonPath path = paths.get(index);
        try {
            // A function such as length() refuses to give a list.
            Object found = texts.get(index).endsWith(")")
                    ? Collections.singletonList(
                            path.<Object>read(document, configuration.setOptions(Option.SUPPRESS_EXCEPTIONS)))
                    : path.read(document, configuration);
            return found instanceof List<?> values ? values : List.of();
        } catch (JsonPathException e) {
            throw new SamovarException(
                    ErrorCode.INVALID_DATA, "The path " + texts.get(index) + " fails: " + e.getMessage(), e);
        }
    }
}
