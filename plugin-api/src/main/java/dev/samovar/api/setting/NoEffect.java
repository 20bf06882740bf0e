package dev.samovar.api.setting;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** Tags of a settings record that cannot change any result, and so need no component. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Repeatable(NoEffect.All.class)
public @interface NoEffect {
    /** Paths, as in {@link Setting#value}. */
    String[] value();

    /** Why: "only tunes Kettle's buffers". */
    String because();

    /** Kettle's keys for injecting these tags. Injecting one is accepted, and changes nothing. */
    String[] inject() default {};

    @Documented
    @Retention(RetentionPolicy.RUNTIME)
    @Target(ElementType.TYPE)
    @interface All {
        NoEffect[] value();
    }
}
