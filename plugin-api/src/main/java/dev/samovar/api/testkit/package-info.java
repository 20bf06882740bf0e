/** Runs one step or job entry in a plain unit test. */
@Export
@Version("1.0.0")
@NullMarked
package dev.samovar.api.testkit;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
