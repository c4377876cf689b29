/** Reads portolan.toml, which says in a file what the flags of a build say. */
@NullMarked
package dev.portolan.cli.config;

import org.jspecify.annotations.NullMarked;
