package dev.samovar.library.database;

import static org.assertj.core.api.Assertions.assertThat;

import dev.samovar.library.database.dialects.MySqlDialect;
import dev.samovar.library.database.dialects.PostgresDialect;
import dev.samovar.library.database.dialects.SqliteDialect;
import org.junit.jupiter.api.Test;

class SqlTextTest {
    @Test
    void splitsOnlyAtSemicolonsInCode() {
        var text = new SqlText("a 'x;''y' ; -- no; more\n b \"c;\" /* d; */ e;; [f;]\r\n", new SqliteDialect());

        assertThat(text.statements()).containsExactly("a 'x;''y'", "b \"c;\"   e", "[f;]");
    }

    @Test
    void aBackslashEscapesOnlyWhereTheDatabaseSaysSo() {
        assertThat(new SqlText("a 'C:\\'; b E'\\';'; c", new PostgresDialect()).statements())
                .containsExactly("a 'C:\\'", "b E'\\';'", "c");
        assertThat(new SqlText("a 'it\\'s;'; b # it's\n; c", new MySqlDialect()).statements())
                .containsExactly("a 'it\\'s;'", "b", "c");
    }

    @Test
    void keepsFunctionBodiesAndHintsWhole() {
        var text =
                new SqlText("DO $x$ a; $$ -- b\n $x$; SELECT /*+ fast */ 1 /* a /* b */ ; */", new PostgresDialect());

        assertThat(text.statements()).containsExactly("DO $x$ a; $$ -- b\n $x$", "SELECT /*+ fast */ 1");
    }

    @Test
    void dropsNothingAfterACommentThatNeverEnds() {
        assertThat(new SqlText("a; /* b; c", new SqliteDialect()).statements()).containsExactly("a", "/* b; c");
    }

    @Test
    void findsPlaceholdersOnlyInCode() {
        var text = new SqlText("a = ? AND b = '?' AND j ?? 'k' -- why?\n AND c = ?", new PostgresDialect());

        assertThat(text.aroundPlaceholders())
                .containsExactly("a = ", " AND b = '?' AND j ?? 'k' -- why?\n AND c = ", "");
    }
}
