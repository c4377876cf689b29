/** The source that scans a folder of HTML files. */
@NullMarked
package dev.portolan.builder.source.folder;

import org.jspecify.annotations.NullMarked;
