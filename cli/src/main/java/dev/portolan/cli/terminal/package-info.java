/** What every command shares: its streams, progress, errors and exit status, and the options for fetching. */
@NullMarked
package dev.portolan.cli.terminal;

import org.jspecify.annotations.NullMarked;
