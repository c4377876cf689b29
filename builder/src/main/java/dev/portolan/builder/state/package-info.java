/** What is remembered of a site between builds: a SQLite database of pages and builds, and each build's verdicts as a sorted file. */
@NullMarked
package dev.portolan.builder.state;

import org.jspecify.annotations.NullMarked;
