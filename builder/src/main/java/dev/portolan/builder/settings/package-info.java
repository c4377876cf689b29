/** What the user asks of a build, and how a build talks back. */
@NullMarked
package dev.portolan.builder.settings;

import org.jspecify.annotations.NullMarked;
