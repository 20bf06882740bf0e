package dev.samovar.api.run;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.osgi.annotation.bundle.Capability;

/**
 * Registers a class, which needs a public constructor without parameters, at an extension point other than steps and
 * job entries. A library may define a point of its own. See {@link Environment#extension}.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
@Capability(
        namespace = Extension.NAMESPACE,
        attribute = {"point=${#point}", "ids='${#ids}'", "class=${@class}"})
public @interface Extension {
    /** The capability under which a bundle's manifest lists its steps, job entries and other extensions. */
    String NAMESPACE = "samovar.extension";

    /** The name of the extension point, such as {@link FileScheme#POINT}. */
    String point();

    String[] ids();
}
