package dev.samovar.api.setting;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The texts that stand for an enum constant in a file, in any case. Without this, the constant's name does. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
public @interface Codes {
    /** The first is the one that Kettle writes today. */
    String[] value();

    /** Whether Kettle takes this constant for any unknown text. Otherwise unknown text is an error. */
    boolean fallback() default false;
}
