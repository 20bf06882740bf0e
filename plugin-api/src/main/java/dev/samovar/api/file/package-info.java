/** File names, and outputs that appear whole or not at all. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.api.file;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
