package dev.samovar.library.database;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import dev.samovar.api.run.Environment;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.ServiceLoader;

/** Finds the one JDBC driver that a connection needs, by class name where it can, so that no other is loaded. */
final class Drivers {
    private Drivers() {}

    static ClassLoader loader(ConnectionSettings settings, Environment environment) {
        return environment.userClasses(settings.attribute("SAMOVAR_PLUGIN_FOLDER"));
    }

    static Driver find(ConnectionSettings settings, Environment environment) {
        ClassLoader loader = loader(settings, environment);
        List<String> candidates = new ArrayList<>(settings.dialect().driverClasses());
        if (!settings.login().driverClass().isEmpty()) {
            candidates.add(0, settings.login().driverClass());
        }
        settings.dialect().beforeLoading();
        for (String candidate : candidates) {
            try {
                return Class.forName(candidate, true, loader)
                        .asSubclass(Driver.class)
                        .getConstructor()
                        .newInstance();
            } catch (ClassNotFoundException absent) {
                // The next may be there.
            } catch (ReflectiveOperationException | LinkageError | ClassCastException e) {
                throw new SamovarException(
                        ErrorCode.MISSING_CLASS, "Cannot load the JDBC driver " + candidate + ": " + e, e);
            }
        }
        if (candidates.isEmpty()) {
            for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
                if (accepts(driver, settings.login().url())) {
                    return driver;
                }
            }
        }
        throw new SamovarException(
                ErrorCode.MISSING_CLASS,
                "The connection '" + settings.name() + "' needs "
                        + (candidates.isEmpty() ? "a JDBC driver for its URL" : "the JDBC driver " + candidates.get(0))
                        + ". Put " + settings.dialect().driverJar() + " in Samovar's lib folder");
    }

    static Connection connect(ConnectionSettings settings, Environment environment) {
        Driver driver = find(settings, environment);
        ConnectionSettings.Login login = settings.login();
        Properties options = new Properties();
        options.putAll(login.options());

        if (!login.user().isEmpty()) {
            options.setProperty("user", login.user());
        }
        if (!login.password().isEmpty()) {
            options.setProperty("password", login.password());
        }
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        thread.setContextClassLoader(loader(settings, environment));
        try {
            Connection connection = settings.dialect().connect(driver, login.url(), options);
            if (connection == null) {
                throw new SQLException("The driver " + driver.getClass().getName() + " does not understand its URL");
            }
            return connection;
        } catch (SQLException | IllegalArgumentException e) {
            // The cause is left out because drivers put whole URLs, passwords included, in their messages.
            String reason = Failures.withoutPasswords(String.valueOf(e.getMessage()));
            throw new SamovarException(
                    ErrorCode.DATABASE,
                    "Cannot open the connection '" + settings.name() + "': "
                            + (login.password().length() > 3 ? reason.replace(login.password(), "***") : reason));
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    private static boolean accepts(Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException e) {
            return false;
        }
    }
}
