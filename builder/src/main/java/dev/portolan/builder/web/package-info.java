/** The source that crawls a live site. */
@NullMarked
package dev.portolan.builder.web;

import org.jspecify.annotations.NullMarked;
