/** The commands and build flags that speak to search engines. */
@NullMarked
package dev.portolan.cli.search;

import org.jspecify.annotations.NullMarked;
