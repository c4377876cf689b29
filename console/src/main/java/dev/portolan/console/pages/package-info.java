/** The pages, and the JSON API that mirrors them. */
@NullMarked
package dev.portolan.console.pages;

import org.jspecify.annotations.NullMarked;
