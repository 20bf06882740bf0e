package dev.samovar.api.setting;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares one component of a settings record. Binding, validation, the report of settings that are not honoured,
 * injection and the reference all come from this one declaration.
 *
 * <p>A component may be a {@code String}, {@code boolean}, {@code int}, {@code long}, {@code double}, {@code
 * ValueType}, {@code Trim}, an enum (see {@link Codes}), another settings record, a raw {@code Element}, or a {@code
 * List} of any of these. It is never null. The record's constructor may check the values and throw {@code
 * SamovarException}.
 *
 * <p>A tag that no component reads and that {@link NoEffect} does not list is refused by name, unless it is empty or
 * says "off": N, false, none, 0 or -1.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
// On the field too, because bnd does not look at record components when it works out a bundle's imports.
@Target({ElementType.RECORD_COMPONENT, ElementType.FIELD})
public @interface Setting {
    /**
     * The path below the enclosing element, such as "file/name", then any older spellings. For a list, the path of
     * its items: "fields/field". "." is the enclosing element itself, which lets a record group or share flat tags.
     * "argument#" lists the tags argument0, argument1 and so on.
     */
    String[] value();

    /** What Kettle takes when the tag is absent or empty, written as in the file: "Y", "-1". */
    String byDefault() default "";

    Expand expand() default Expand.NEVER;

    /**
     * Kettle's key for metadata injection or, with commas between them, those of the steps that share the record. On a
     * list, the name of the group.
     */
    String inject() default "";

    /** One sentence for the reference and the designer. */
    String help() default "";
}
