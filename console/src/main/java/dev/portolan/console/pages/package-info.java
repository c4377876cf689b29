/**
 * The pages, and the JSON API that mirrors them. Each class lists its routes, with who may ask, and draws with {@code Page}.
 * A new one is named in {@code Routes}, and linked from {@code Menu}.
 */
@NullMarked
package dev.portolan.console.pages;

import org.jspecify.annotations.NullMarked;
