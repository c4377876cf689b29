/** The command {@code report}, and the build flags that gather more for it. */
@NullMarked
package dev.portolan.cli.report;

import org.jspecify.annotations.NullMarked;
