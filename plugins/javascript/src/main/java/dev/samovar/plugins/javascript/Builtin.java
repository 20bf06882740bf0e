package dev.samovar.plugins.javascript;

import dev.samovar.api.error.ErrorCode;
import dev.samovar.api.error.SamovarException;
import java.io.IOException;
import java.util.Date;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.RhinoException;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.Undefined;

/** One of Kettle's script functions. */
@SuppressWarnings("serial") // Rhino's functions are serializable, and this one is never written.
final class Builtin extends BaseFunction {
    static final int ANY = Integer.MAX_VALUE;

    private final int fewest;
    private final int most;
    private final Body body;
    private int guarded;
    private @Nullable Object forNull;
    private String name = "";

    interface Body {
        /** Gives a script's value, or a Java object to be wrapped. */
        @Nullable
        Object call(Arguments arguments) throws Exception;
    }

    interface Action {
        void run(Arguments arguments) throws Exception;
    }

    record Arguments(@Nullable Object[] values) {
        int count() {
            return values.length;
        }

        @Nullable
        Object get(int index) {
            return values[index];
        }

        boolean isAbsent(int index) {
            return index >= values.length || ScriptValues.isAbsent(values[index]);
        }

        String text(int index) {
            return Context.toString(values[index]);
        }

        /** Null for an argument that was left out. */
        @Nullable
        String optionalText(int index) {
            return isAbsent(index) ? null : text(index);
        }

        double number(int index) {
            return Context.toNumber(values[index]);
        }

        int rounded(int index) {
            return (int) Math.round(number(index));
        }

        Date date(int index) {
            if (ScriptValues.unwrap(values[index]) instanceof Date date) {
                return date;
            }
            throw new SamovarException(ErrorCode.SCRIPT, "'" + text(index) + "' is not a date");
        }
    }

    private Builtin(int fewest, int most, Body body) {
        this.fewest = fewest;
        this.most = most;
        this.body = body;
    }

    /** A function that deals with nulls itself. */
    static Builtin of(int fewest, int most, Body body) {
        return new Builtin(fewest, most, body);
    }

    /** A function that gives null if any argument is null, and undefined if one is undefined. */
    static Builtin strict(int fewest, int most, Body body) {
        return of(fewest, most, body).onNullIn(most, null);
    }

    static Builtin action(int fewest, int most, Action action) {
        return of(fewest, most, arguments -> {
            action.run(arguments);
            return Undefined.instance;
        });
    }

    /** Sets what a null among the first few arguments gives. */
    Builtin onNullIn(int firstArguments, @Nullable Object result) {
        guarded = firstArguments;
        forNull = result;
        return this;
    }

    Builtin named(String name, Scriptable scope) {
        this.name = name;
        ScriptRuntime.setFunctionProtoAndParent(this, Context.getCurrentContext(), scope, false);
        return this;
    }

    @Override
    public String getFunctionName() {
        return name;
    }

    @Override
    public @Nullable Object call(Context context, Scriptable scope, Scriptable self, @Nullable Object[] values) {
        if (values.length < fewest || values.length > most) {
            String wanted = fewest == most ? "" + most : most == ANY ? fewest + " or more" : fewest + " to " + most;
            throw Context.reportRuntimeError(
                    name + " takes " + wanted + (most == 1 ? " argument" : " arguments") + ", not " + values.length);
        }
        for (int i = 0; i < Math.min(guarded, values.length); i++) {
            if (ScriptValues.isAbsent(values[i])) {
                return values[i] == null ? forNull : Undefined.instance;
            }
        }
        try {
            Object result = body.call(new Arguments(values));
            return result == null || result instanceof CharSequence || Undefined.isUndefined(result)
                    ? result
                    : Context.javaToJS(result, scope, context);
        } catch (RhinoException e) {
            throw e;
        } catch (Exception e) {
            throw Context.throwAsScriptRuntimeEx(explain(e));
        }
    }

    private SamovarException explain(Exception failure) {
        if (failure instanceof SamovarException known) {
            return known.at(name);
        }
        return failure instanceof IOException io
                ? SamovarException.io("do " + name + " on " + io.getMessage(), io)
                : new SamovarException(
                        ErrorCode.SCRIPT,
                        name + ": " + Objects.toString(failure.getMessage(), failure.toString()),
                        failure);
    }
}
