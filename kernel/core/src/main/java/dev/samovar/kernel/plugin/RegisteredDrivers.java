package dev.samovar.kernel.plugin;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashSet;
import java.util.Set;

/**
 * Takes a bundle's JDBC drivers off the JDK's list, which would otherwise pin its classes. {@code DriverManager} lets
 * only a caller that sees a driver do that, so {@link DriverSweeper} is defined anew in this loader, which does.
 */
final class RegisteredDrivers extends ClassLoader {
    private final ClassLoader bundle;
    private final Set<String> askedFor = new HashSet<>();

    private RegisteredDrivers(ClassLoader bundle) {
        super(ClassLoader.getPlatformClassLoader());
        this.bundle = bundle;
    }

    static void deregister(ClassLoader bundle) throws IOException, ReflectiveOperationException {
        RegisteredDrivers view = new RegisteredDrivers(bundle);
        byte[] classFile;
        try (InputStream in = DriverSweeper.class.getResourceAsStream("DriverSweeper.class")) {
            classFile = in.readAllBytes();
        }
        java.lang.reflect.Method sweep = view.defineClass(DriverSweeper.class.getName(), classFile, 0, classFile.length)
                .getMethod("sweep", ClassLoader.class);
        // Listing the drivers initialises the bundle's namesakes of them, which then register too.
        int known;
        do {
            known = view.askedFor.size();
            sweep.invoke(null, bundle);
        } while (view.askedFor.size() > known);
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        askedFor.add(name);
        return bundle.loadClass(name);
    }
}
