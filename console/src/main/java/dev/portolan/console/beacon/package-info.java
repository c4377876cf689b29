/** Takes the page views that browsers report, within bounds, and saves them. */
@NullMarked
package dev.portolan.console.beacon;

import org.jspecify.annotations.NullMarked;
