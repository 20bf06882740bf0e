/** Text functions that several families of steps share. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.library.strings;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
