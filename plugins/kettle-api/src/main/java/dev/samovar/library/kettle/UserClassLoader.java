package dev.samovar.library.kettle;

import dev.samovar.api.run.Environment;
import java.io.IOException;
import java.net.URL;
import java.util.Enumeration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What users' code sees: their jars and the JDK, with Kettle's types and the scripting bundle's own. */
public final class UserClassLoader extends ClassLoader {
    /** A copy of these in a user's jar would not be the classes that the step hands to the code. */
    private static final List<String> OURS_FIRST =
            List.of("org.pentaho.di.", "dev.samovar.", "org.mozilla.", "org.apache.commons.vfs2.");

    static {
        registerAsParallelCapable();
    }

    private final List<ClassLoader> usersFirst;
    private final List<ClassLoader> oursFirst;

    private UserClassLoader(ClassLoader users, ClassLoader plugin) {
        super("user code", getPlatformClassLoader());
        ClassLoader kettle = UserClassLoader.class.getClassLoader();
        usersFirst = List.of(users, plugin, kettle);
        oursFirst = List.of(plugin, kettle, users);
    }

    /** The same object until the user's jars change, so that it can be part of a cache key. */
    public static ClassLoader of(Environment environment, String pluginFolder, Class<?> plugin) {
        ClassLoader users = environment.userClasses(pluginFolder);
        ClassLoader own = plugin.getClassLoader();
        return environment.cached(
                List.of(UserClassLoader.class, users, own), ClassLoader.class, () -> new UserClassLoader(users, own));
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        if (name.startsWith("java.")) {
            return getParent().loadClass(name);
        }
        for (ClassLoader loader : orderFor(name)) {
            try {
                return loader.loadClass(name);
            } catch (ClassNotFoundException absent) {
                // The next one may have it.
            }
        }
        return getParent().loadClass(name);
    }

    @Override
    public @Nullable URL getResource(String name) {
        for (ClassLoader loader : orderFor(name.replace('/', '.'))) {
            URL found = loader.getResource(name);
            if (found != null) {
                return found;
            }
        }
        return getParent().getResource(name);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
        return usersFirst.get(0).getResources(name);
    }

    private List<ClassLoader> orderFor(String name) {
        for (String prefix : OURS_FIRST) {
            if (name.startsWith(prefix)) {
                return oursFirst;
            }
        }
        return usersFirst;
    }
}
