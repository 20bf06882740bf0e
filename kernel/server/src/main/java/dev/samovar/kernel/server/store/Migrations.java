package dev.samovar.kernel.server.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;

/**
 * Brings the schema up to date: {@code schema-N.sql} leads from version N - 1 to N. H2 commits each definition by itself,
 * so a script must bear being run again after a crash.
 */
final class Migrations {
    static final int LATEST = 1;

    private Migrations() {}

    static int apply(Sql sql, Path file) throws SQLException {
        sql.update("CREATE TABLE IF NOT EXISTS schema_versions (version INT PRIMARY KEY)");
        int version = sql.first("SELECT MAX(version) FROM schema_versions", row -> row.getInt(1))
                .orElseThrow();
        if (version > LATEST) {
            throw new SamovarException(
                    ErrorCode.DATABASE,
                    file + " was written by a newer Samovar: its schema is version " + version + ", and this one knows "
                            + LATEST + ". Upgrade, or restore a backup");
        }
        while (version < LATEST) {
            sql.update(script(++version));
            sql.update("INSERT INTO schema_versions VALUES (?)", version);
        }
        return version;
    }

    private static String script(int version) {
        try (InputStream in = Migrations.class.getResourceAsStream("schema-" + version + ".sql")) {
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
