/** The self-hosted webmaster service. Start it with {@link dev.portolan.console.Console}. */
@NullMarked
package dev.portolan.console;

import org.jspecify.annotations.NullMarked;
