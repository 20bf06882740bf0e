package dev.samovar.plugins.javascript;

import java.util.Date;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeJavaObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.WrapFactory;

/**
 * A {@code java.util.Date} in a script. It counts as its milliseconds where a number is wanted: Rhino's own wrapper
 * would compare two dates by their texts, so that Friday comes before Monday.
 */
@SuppressWarnings("serial") // Rhino's wrappers are serializable, and this one is never written.
final class JavaDate extends NativeJavaObject {
    static final class Wrapping extends WrapFactory {
        private @Nullable JavaDate last;

        @Override
        public Scriptable wrapAsJavaObject(
                Context context, Scriptable scope, Object value, @Nullable Class<?> staticType) {
            if (!(value instanceof Date date)) {
                return super.wrapAsJavaObject(context, scope, value, staticType);
            }
            if (last != null && last.javaObject.getClass() == date.getClass()) {
                return new JavaDate(last, scope, date);
            }
            last = new JavaDate(scope, date);
            return last;
        }
    }

    private JavaDate(Scriptable scope, Date date) {
        super(scope, date, Date.class);
    }

    /** Saves looking the methods up again for each row. */
    private JavaDate(JavaDate sameClass, Scriptable scope, Date date) {
        parent = scope;
        javaObject = date;
        staticType = Date.class;
        members = sameClass.members;
    }

    @Override
    public Object getDefaultValue(@Nullable Class<?> hint) {
        return hint == ScriptRuntime.NumberClass
                ? (Object) (double) ((Date) javaObject).getTime()
                : super.getDefaultValue(hint);
    }
}
