package dev.samovar.kernel.plugin;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;

/** The part of {@link RegisteredDrivers} that runs in another class loader. It may use nothing but the JDK. */
public final class DriverSweeper {
    private DriverSweeper() {}

    public static void sweep(ClassLoader owner) throws SQLException {
        for (Driver driver : Collections.list(DriverManager.getDrivers())) {
            if (owner.equals(driver.getClass().getClassLoader())) {
                DriverManager.deregisterDriver(driver);
            }
        }
    }
}
