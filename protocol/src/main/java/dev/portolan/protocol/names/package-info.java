/** What a sitemap's files and XML namespaces are called. */
@NullMarked
package dev.portolan.protocol.names;

import org.jspecify.annotations.NullMarked;
