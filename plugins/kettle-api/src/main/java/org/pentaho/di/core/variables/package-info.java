/** Kettle's types of this package, as far as users' code relies on them. */
@Export
@Version("1.0.0")
@NullMarked
package org.pentaho.di.core.variables;

import org.jspecify.annotations.NullMarked;
import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
