package dev.samovar.library.database.dialects;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URLDecoder;
import java.sql.SQLException;
import org.jspecify.annotations.Nullable;

/** Calls what a driver has beyond JDBC. No bundle imports a driver, since the user's may replace ours. */
final class DriverCalls {
    private DriverCalls() {}

    static @Nullable Object invoke(Object target, String name, Object... arguments) throws SQLException {
        try {
            for (Method method : target.getClass().getMethods()) {
                if (method.getName().equals(name) && fits(method.getParameterTypes(), arguments)) {
                    return method.invoke(target, arguments);
                }
            }
            throw new NoSuchMethodException(name);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof SQLException failure ? failure : new SQLException(e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new SQLException("The driver's " + target.getClass().getName() + " has no usable " + name, e);
        }
    }

    private static boolean fits(Class<?>[] types, Object[] arguments) {
        boolean fits = types.length == arguments.length;
        for (int i = 0; fits && i < types.length; i++) {
            fits = types[i].isInstance(arguments[i]) || (types[i] == int.class && arguments[i] instanceof Integer);
        }
        return fits;
    }

    /** An option's value without the escapes of a URL. A percent sign that starts none stands for itself. */
    static String unescape(String value) {
        return URLDecoder.decode(value.replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
    }
}
