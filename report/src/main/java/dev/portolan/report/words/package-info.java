/** Counts the words and phrases of pages and of their links. */
@NullMarked
package dev.portolan.report.words;

import org.jspecify.annotations.NullMarked;
