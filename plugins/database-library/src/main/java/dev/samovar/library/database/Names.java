package dev.samovar.library.database;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Quotes the names of tables and columns. Kettle leaves most names unquoted, so the database folds their case; quoting
 * them all, in the folded case, means the same and is safe for any text.
 */
public final class Names {
    private static final String QUOTED = "\"(?:[^\"]|\"\")++\"|`(?:[^`]|``)++`|\\[[^\\]]++\\]";
    /** With one of these in a name, Kettle quotes it, and so keeps its case. */
    private static final String SPECIAL = " ./-+,*(){}[]%@?";

    private final ConnectionSettings settings;
    private final String quote;
    private final UnaryOperator<String> folding;
    private final Pattern part = Pattern.compile("(?:^|\\G\\.)(" + QUOTED + "|[^.\"`\\[]++)");

    private Names(ConnectionSettings settings, String quote, UnaryOperator<String> folding) {
        this.settings = settings;
        this.quote = quote;
        this.folding = folding;
    }

    static Names of(Connection connection, ConnectionSettings settings) throws SQLException {
        DatabaseMetaData about = connection.getMetaData();
        UnaryOperator<String> folding = UnaryOperator.identity();
        if (about.storesUpperCaseIdentifiers()) {
            folding = name -> name.toUpperCase(Locale.ROOT);
        } else if (about.storesLowerCaseIdentifiers()) {
            folding = name -> name.toLowerCase(Locale.ROOT);
        }
        return new Names(settings, settings.dialect().nameQuote(connection), folding);
    }

    /** Quotes a name exactly as it is. */
    public String quote(String name) {
        if (quote.isEmpty() && !name.chars().allMatch(c -> Character.isLetterOrDigit(c) || c == '_')) {
            throw new SamovarException(
                    ErrorCode.DATABASE, "The name '" + name + "' needs quotes, and the database has none");
        }
        return quote.isEmpty() ? name : quote + name.replace(quote, quote + quote) + quote;
    }

    /** The names that a database may have stored for what a user typed: what Kettle would mean comes first. */
    public List<String> meanings(String typed) {
        String name = settings.inForcedCase(typed);
        if (isQuoted(name)) {
            String closing = name.substring(name.length() - 1);
            return List.of(name.substring(1, name.length() - 1).replace(closing + closing, closing));
        }
        String folded = folding.apply(name);
        if (folded.equals(name)) {
            return List.of(name);
        }
        boolean exact = settings.flag("QUOTE_ALL_FIELDS", false) || name.chars().anyMatch(c -> SPECIAL.indexOf(c) >= 0);
        return exact ? List.of(name, folded) : List.of(folded, name);
    }

    /** The ways to write a table or sequence in SQL, the likeliest first. */
    public List<String> spellings(String schema, String name) {
        String owner = schema.isEmpty() ? settings.attribute("PREFERRED_SCHEMA_NAME") : schema;
        List<String> tables = qualified(name);
        if (owner.isEmpty()) {
            return tables;
        }
        return join(
                qualified(owner),
                settings.flag("MSSQL_DOUBLE_DECIMAL_SEPARATOR", false)
                                && settings.dialect().has(Dialect.Feature.BRACKET_NAMES)
                        ? ".."
                        : ".",
                tables);
    }

    /** Dots separate a name's parts, or else belong to it. */
    private List<String> qualified(String name) {
        List<String> whole = meanings(name).stream().map(this::quote).toList();
        List<String> parts = List.of();
        int end = 0;
        Matcher next = part.matcher(name);
        for (int count = 0; count < 4 && next.find(); count++) {
            List<String> more =
                    meanings(next.group(1)).stream().map(this::quote).toList();
            parts = parts.isEmpty() ? more : join(parts, ".", more);
            end = next.end();
        }
        Set<String> all = new LinkedHashSet<>();
        if (end == name.length() && name.contains(".")) {
            // Kettle takes an unquoted name for one, but a sequence's goes to the database as it is typed.
            all.addAll(parts);
        }
        all.addAll(whole);
        return List.copyOf(all);
    }

    static boolean isQuoted(String name) {
        return !name.isEmpty() && "\"`[".indexOf(name.charAt(0)) >= 0 && name.matches(QUOTED);
    }

    private static List<String> join(List<String> firsts, String separator, List<String> seconds) {
        List<String> joined = new ArrayList<>();
        firsts.forEach(first -> seconds.forEach(second -> joined.add(first + separator + second)));
        return joined;
    }
}
