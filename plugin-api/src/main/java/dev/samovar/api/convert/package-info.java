/** Conversion between values and text, between types, and comparison, by Kettle's rules. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.api.convert;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
