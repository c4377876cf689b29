/** The queue of work that outlives a request, and a restart. */
@NullMarked
package dev.portolan.console.job;

import org.jspecify.annotations.NullMarked;
