/** Prepares, once for each user, what lets the launchers start the program quickly. */
@NullMarked
package dev.portolan.cli.start;

import org.jspecify.annotations.NullMarked;
