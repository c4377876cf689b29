/** The commands {@code build} and {@code explain}. */
@NullMarked
package dev.portolan.cli.build;

import org.jspecify.annotations.NullMarked;
