package dev.samovar.plugins.javascript;

import java.util.Date;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.NativeJavaClass;
import org.mozilla.javascript.NativeJavaMethod;
import org.mozilla.javascript.NativeJavaObject;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.WrapFactory;
import org.pentaho.di.compatibility.Value;

/** Shows Java objects and classes to scripts as the much older Rhino in Kettle does. Not thread-safe. */
@SuppressWarnings("serial") // Rhino's wrappers are serializable, and these are never written.
final class JavaWrapping extends WrapFactory {
    /** The first wrapper of each class that scripts meet in every row, whose methods the later ones borrow. */
    private final Map<Class<?>, JavaObject> firsts = new HashMap<>();

    @Override
    public Scriptable wrapAsJavaObject(Context context, Scriptable scope, Object value, @Nullable Class<?> staticType) {
        if (!(value instanceof Date || value instanceof String || value instanceof Long || value instanceof Value)) {
            return new JavaObject(scope, value, staticType);
        }
        JavaObject first = firsts.get(value.getClass());
        if (first != null) {
            return new JavaObject(first, scope, value);
        }
        first = new JavaObject(scope, value, staticType);
        firsts.put(value.getClass(), first);
        return first;
    }

    @Override
    public Scriptable wrapJavaClass(Context context, Scriptable scope, Class<?> type) {
        return new NativeJavaClass(scope, type) {
            @Override
            public Object get(String name, Scriptable start) {
                return forFieldNumbers(super.get(name, start));
            }

            @Override
            public Scriptable construct(Context context, Scriptable scope, Object[] arguments) {
                return super.construct(context, scope, withExactNumbers(context, scope, arguments));
            }
        };
    }

    private static Object forFieldNumbers(Object member) {
        // A subclass stands for a field as well as for the methods of its name.
        return member != null && member.getClass() == NativeJavaMethod.class
                ? new JavaMethod((NativeJavaMethod) member)
                : member;
    }

    /** As in Kettle, a field's number prefers a parameter that is an Object or a String to one that is a double. */
    private static Object[] withExactNumbers(Context context, Scriptable scope, Object[] arguments) {
        Object[] exact = arguments;
        for (int i = 0; i < arguments.length; i++) {
            if (arguments[i] instanceof FieldNumber number) {
                exact = exact == arguments ? arguments.clone() : exact;
                exact[i] = context.getWrapFactory()
                        .wrapAsJavaObject(context, ScriptableObject.getTopLevelScope(scope), number.exact(), null);
            }
        }
        return exact;
    }

    private static final class JavaMethod extends BaseFunction {
        private final NativeJavaMethod method;

        JavaMethod(NativeJavaMethod method) {
            super(method.getParentScope(), method.getPrototype());
            this.method = method;
        }

        @Override
        public Object call(Context context, Scriptable scope, Scriptable self, Object[] arguments) {
            return method.call(context, scope, self, withExactNumbers(context, scope, arguments));
        }
    }

    private static final class JavaObject extends NativeJavaObject {
        JavaObject(Scriptable scope, Object value, @Nullable Class<?> staticType) {
            super(scope, value, staticType);
        }

        JavaObject(JavaObject sameClass, Scriptable scope, Object value) {
            parent = scope;
            javaObject = value;
            members = sameClass.members;
        }

        @Override
        public Object get(String name, Scriptable start) {
            return forFieldNumbers(super.get(name, start));
        }

        @Override
        public Object getDefaultValue(@Nullable Class<?> hint) {
            // Joined to a text, a BigDecimal or a Long keeps all of its digits.
            if (hint == null && javaObject instanceof Number) {
                return javaObject.toString();
            }
            // Rhino would compare two dates by their texts, so that Friday comes before Monday.
            if (hint == ScriptRuntime.NumberClass && javaObject instanceof Date date) {
                return (double) date.getTime();
            }
            return super.getDefaultValue(hint);
        }
    }
}
