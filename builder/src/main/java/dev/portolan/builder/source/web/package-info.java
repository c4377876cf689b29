/** The source that crawls a live site. */
@NullMarked
package dev.portolan.builder.source.web;

import org.jspecify.annotations.NullMarked;
