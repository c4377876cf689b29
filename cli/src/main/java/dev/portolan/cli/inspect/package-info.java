/** The commands that read, check and compare any sitemap. */
@NullMarked
package dev.portolan.cli.inspect;

import org.jspecify.annotations.NullMarked;
