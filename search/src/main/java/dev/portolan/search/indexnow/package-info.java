/** IndexNow, and the record of what it has accepted. */
@NullMarked
package dev.portolan.search.indexnow;

import org.jspecify.annotations.NullMarked;
