/** Uses the library from outside: on the module path, where only its exported packages can be seen. */
@NullMarked
package dev.portolan.examples;

import org.jspecify.annotations.NullMarked;
