/** The files and tags that show an engine whose site this is. */
@NullMarked
package dev.portolan.search.proof;

import org.jspecify.annotations.NullMarked;
