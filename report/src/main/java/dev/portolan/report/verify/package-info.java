/** Confirms that a request came from the crawler whose name it bore. */
@NullMarked
package dev.portolan.report.verify;

import org.jspecify.annotations.NullMarked;
