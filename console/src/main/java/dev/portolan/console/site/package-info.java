/** Users' sites: their ownership, settings, uploads and connections. */
@NullMarked
package dev.portolan.console.site;

import org.jspecify.annotations.NullMarked;
