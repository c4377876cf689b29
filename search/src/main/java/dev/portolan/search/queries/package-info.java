/** The history of what people searched for, and which pages they were shown. */
@NullMarked
package dev.portolan.search.queries;

import org.jspecify.annotations.NullMarked;
