/** Database access for steps, job entries and scripts. Start at {@link dev.samovar.library.database.Database}. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.library.database;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
