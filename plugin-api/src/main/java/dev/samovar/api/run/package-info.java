/** The services that the engine lends to steps and job entries. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.api.run;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
