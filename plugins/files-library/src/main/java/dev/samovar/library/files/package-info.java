/** Choosing, naming, reading and writing files as Kettle's steps and job entries do. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.library.files;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
