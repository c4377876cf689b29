/** The data folder, its database, and backups of both. */
@NullMarked
package dev.portolan.console.store;

import org.jspecify.annotations.NullMarked;
