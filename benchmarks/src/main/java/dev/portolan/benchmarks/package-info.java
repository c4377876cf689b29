/** Times Portolan beside its peers, as whole processes. */
@NullMarked
package dev.portolan.benchmarks;

import org.jspecify.annotations.NullMarked;
