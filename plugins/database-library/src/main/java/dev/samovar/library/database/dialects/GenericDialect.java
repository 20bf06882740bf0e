package dev.samovar.library.database.dialects;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Extension;
import dev.samovar.library.database.Dialect;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Properties;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Any database with a JDBC driver, by its URL and driver class. */
@Extension(point = Dialect.POINT, ids = "GENERIC")
public final class GenericDialect implements Dialect {
    @Override
    public String url(Address address) {
        String url = address.attributes().getOrDefault("CUSTOM_URL", "").strip();
        if (url.isEmpty()) {
            throw new SamovarException(ErrorCode.INVALID_SETTING, "It has no custom connection URL");
        }
        return url;
    }

    @Override
    public List<String> driverClasses() {
        return List.of();
    }

    // Some drivers read options only from the URL, where Kettle puts them too.
    @Override
    public @Nullable Connection connect(Driver driver, String url, Properties options) throws SQLException {
        StringBuilder full = new StringBuilder(url);
        for (String key : new TreeSet<>(options.stringPropertyNames())) {
            if (!key.equals("user") && !key.equals("password")) {
                full.append(';').append(key).append('=').append(options.getProperty(key));
            }
        }
        return driver.connect(full.toString(), options);
    }

    @Override
    public String truncate(String table) {
        return "DELETE FROM " + table;
    }

    @Override
    public boolean releasesSavepoints() {
        return false;
    }
}
