/** The command that runs the console, and those that look after it. */
@NullMarked
package dev.portolan.cli.serve;

import org.jspecify.annotations.NullMarked;
