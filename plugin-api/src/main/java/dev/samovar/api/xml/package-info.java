/** Kettle's XML as an immutable tree. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.api.xml;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
