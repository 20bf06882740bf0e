package dev.samovar.api.step;

import dev.samovar.api.run.Extension;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.annotation.bundle.Capability;

/** Registers a {@link BatchStep} or {@link TaskStep} under the ids that transformations give as a step's {@code <type>}. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Capability(
        namespace = Extension.NAMESPACE,
        attribute = {"point=" + Step.POINT, "ids='${#id}'", "class=${@class}"})
public @interface Step {
    String POINT = "step";

    String[] id();

    /** One sentence for the reference and the palette. */
    String summary() default "";
}
