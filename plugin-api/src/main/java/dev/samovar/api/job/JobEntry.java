package dev.samovar.api.job;

import dev.samovar.api.run.Extension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.annotation.bundle.Capability;

/** Registers an {@link EntryDefinition} under the ids that jobs give as an entry's {@code <type>}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Capability(
        namespace = Extension.NAMESPACE,
        attribute = {"point=" + JobEntry.POINT, "ids='${#id}'", "class=${@class}"})
public @interface JobEntry {
    String POINT = "job-entry";

    String[] id();

    /** One sentence for the reference and the palette. */
    String summary() default "";
}
