/** What the scripting steps share in running users' code. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.library.kettle;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
