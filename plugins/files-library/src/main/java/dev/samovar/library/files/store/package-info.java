/** Servers and archives as file systems, for the plugins that add a kind of file name. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.library.files.store;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
