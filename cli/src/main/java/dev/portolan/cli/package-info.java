/** The {@code portolan} command: a thin face on the builder and the protocol, with no logic of its own. */
@NullMarked
package dev.portolan.cli;

import org.jspecify.annotations.NullMarked;
