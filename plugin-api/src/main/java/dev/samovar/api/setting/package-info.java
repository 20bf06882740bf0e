/** Settings records: the one declaration of what a step or job entry reads from its XML. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.api.setting;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
