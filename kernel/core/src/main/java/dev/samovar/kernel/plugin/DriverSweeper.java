package dev.samovar.kernel.plugin;

import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Collections;

/**
 * Deregisters the JDBC drivers of its own class loader. {@code DriverManager} lets only a caller that sees a driver do
 * that, so this class file is copied into the bundle that is being unloaded. It may use nothing but the JDK.
 */
public final class DriverSweeper {
    private DriverSweeper() {}

    public static void sweep() throws SQLException {
        // Listing the drivers loads this loader's namesakes of them, which register too: hence twice.
        for (int pass = 0; pass < 2; pass++) {
            for (Driver driver : Collections.list(DriverManager.getDrivers())) {
                if (driver.getClass().getClassLoader() == DriverSweeper.class.getClassLoader()) {
                    DriverManager.deregisterDriver(driver);
                }
            }
        }
    }
}
