package dev.samovar.library.database;

import dev.samovar.api.data.Field;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes names for people and for scripts: as in Kettle, quoted only where they have to be. */
public final class ScriptNames {
    private static final String RESERVED =
            " ADD ALL ALTER AND ANY ARRAY AS ASC BETWEEN BOTH BY CASE CAST CHECK COLUMN CONSTRAINT CREATE CROSS"
                    + " CURRENT_DATE CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER DEFAULT DELETE DESC DISTINCT DROP ELSE END EXCEPT EXISTS"
                    + " FALSE FETCH FOR FOREIGN FROM FULL GRANT GROUP HAVING IN INDEX INNER INSERT INTERSECT INTERVAL INTO IS JOIN KEY"
                    + " LEADING LEFT LIKE LIMIT MINUS NATURAL NOT NULL OFFSET ON OR ORDER OUTER PRIMARY REFERENCES RIGHT ROW ROWNUM"
                    + " SELECT SET SOME SYSDATE TABLE THEN TO TRAILING TRUE UNION UNIQUE UPDATE USER USING VALUES WHEN WHERE WINDOW WITH ";

    private final ConnectionSettings settings;

    public ScriptNames(ConnectionSettings settings) {
        this.settings = settings;
    }

    public String name(String typed) {
        String name = settings.inForcedCase(typed);
        if (Names.isQuoted(name)) {
            return name;
        }
        boolean plain = !name.isEmpty()
                && !Character.isDigit(name.charAt(0))
                && name.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_' || c == '$');
        String upper = name.toUpperCase(Locale.ROOT);
        if (plain && RESERVED.contains(" " + upper + " ")) {
            String folded =
                    settings.dialect().has(Dialect.Feature.LOWER_CASE_NAMES) ? name.toLowerCase(Locale.ROOT) : upper;
            return quote(settings.flag("PRESERVE_RESERVED_WORD_CASE", true) ? name : folded);
        }
        return plain && !settings.flag("QUOTE_ALL_FIELDS", false) ? name : quote(name);
    }

    /** In the connection's preferred schema if {@code schema} is "". */
    public String table(String schema, String table) {
        String owner = schema.isEmpty() ? settings.attribute("PREFERRED_SCHEMA_NAME") : schema;
        if (owner.isEmpty()) {
            return name(table);
        }
        boolean quotesBoth = settings.dialect().has(Dialect.Feature.QUOTES_QUALIFIED_NAMES);
        return Stream.of(name(owner), name(table))
                .map(part -> quotesBoth && !Names.isQuoted(part) ? quote(part) : part)
                .collect(Collectors.joining("."));
    }

    /** A {@code CREATE TABLE} statement, laid out as Kettle does. {@code table} is SQL; the key may have no columns. */
    public String createTable(String table, List<Field> fields, List<String> primaryKey) {
        StringJoiner columns = new StringJoiner("\n, ", "CREATE TABLE " + table + "\n(\n  ", "\n)\n;");
        for (Field field : fields) {
            columns.add(name(field.name()) + " " + settings.dialect().columnType(field, settings));
        }
        if (!primaryKey.isEmpty()) {
            columns.add("PRIMARY KEY ("
                    + String.join(", ", primaryKey.stream().map(this::name).toList()) + ")");
        }
        return columns.toString();
    }

    private String quote(String name) {
        String quote = settings.dialect().scriptQuote();
        return quote + name.replace(quote, quote + quote) + quote;
    }
}
