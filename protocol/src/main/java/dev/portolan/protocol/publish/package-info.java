/** Puts a sitemap's files into a folder so that it is whole at every moment. */
@NullMarked
package dev.portolan.protocol.publish;

import org.jspecify.annotations.NullMarked;
