package dev.samovar.plugins.database.catalog;

import dev.samovar.library.database.Database;
import dev.samovar.library.database.Names;
import dev.samovar.library.database.ScriptNames;
import dev.samovar.library.database.Table;
import dev.samovar.library.database.TableColumn;
import java.sql.DatabaseMetaData;
import java.sql.ResultSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** What a database's JDBC catalog lists. */
final class DatabaseObjects {
    private final Database database;
    private final ScriptNames names;

    /** In the order in which Kettle lists them. */
    enum Kind {
        CATALOG,
        SCHEMA,
        TABLE,
        VIEW,
        PROCEDURE,
        SYNONYM
    }

    record Entry(Kind kind, String schema, String name) {
        boolean isSystem() {
            String owner = kind == Kind.SCHEMA || kind == Kind.CATALOG ? name : schema;
            return Set.of("information_schema", "pg_catalog", "performance_schema", "mysql", "sys")
                    .contains(owner.toLowerCase(Locale.ROOT));
        }
    }

    DatabaseObjects(Database database) {
        this.database = database;
        this.names = new ScriptNames(database.settings());
    }

    /** The objects of one schema, or of all if that is "". */
    List<Entry> list(Kind kind, String schema) {
        if (kind == Kind.SCHEMA && !schema.isEmpty()) {
            return List.of(new Entry(kind, "", schema));
        }
        List<String> wanted = schema.isEmpty() ? List.of() : database.names().meanings(schema);
        return database.call("list the database's objects", () -> {
            DatabaseMetaData about = database.jdbc().getMetaData();
            // What MySQL's users call a schema is a catalog to JDBC.
            boolean hasSchemas = about.supportsSchemasInTableDefinitions();
            String catalog = hasSchemas || schema.isEmpty() ? database.jdbc().getCatalog() : schema;
            List<Entry> entries = new ArrayList<>();
            try (ResultSet rows = switch (kind) {
                case CATALOG -> about.getCatalogs();
                case SCHEMA -> about.getSchemas();
                case PROCEDURE -> about.getProcedures(catalog, null, "%");
                default ->
                    about.getTables(catalog, null, "%", new String[] {
                        kind.name(), kind == Kind.TABLE ? "PARTITIONED TABLE" : kind.name()
                    });
            }) {
                boolean owned = kind != Kind.CATALOG && kind != Kind.SCHEMA;
                while (rows.next()) {
                    String owner = owned ? Objects.toString(rows.getString(hasSchemas ? 2 : 1), "") : "";
                    if (!owned || !hasSchemas || wanted.isEmpty() || wanted.contains(owner)) {
                        entries.add(new Entry(kind, owner, rows.getString(owned ? 3 : 1)));
                    }
                }
            }
            return entries;
        });
    }

    String name(Entry entry, boolean qualified) {
        return switch (entry.kind()) {
            case TABLE, VIEW, SYNONYM -> names.table(qualified ? entry.schema() : "", entry.name());
            default -> entry.name();
        };
    }

    String createStatement(Entry entry, boolean qualified) {
        Names exact = database.names();
        Table table = database.table(
                        entry.schema().isEmpty() ? "" : exact.quote(entry.schema()), exact.quote(entry.name()))
                .require();
        Map<Integer, String> key = new TreeMap<>();
        database.perform("read the primary key of " + entry.name(), () -> {
            DatabaseMetaData about = database.jdbc().getMetaData();
            boolean hasSchemas = about.supportsSchemasInTableDefinitions();
            String owner = entry.schema().isEmpty() ? null : entry.schema();
            try (ResultSet columns =
                    about.getPrimaryKeys(hasSchemas ? null : owner, hasSchemas ? owner : null, entry.name())) {
                while (columns.next()) {
                    key.put(columns.getInt("KEY_SEQ"), columns.getString("COLUMN_NAME"));
                }
            }
        });
        return names.createTable(
                name(entry, qualified),
                table.columns().stream().map(TableColumn::field).toList(),
                List.copyOf(key.values()));
    }
}
