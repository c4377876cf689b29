/** What the operator decides. */
@NullMarked
package dev.portolan.console.setup;

import org.jspecify.annotations.NullMarked;
