/** Users, and the secrets by which they are known. */
@NullMarked
package dev.portolan.console.account;

import org.jspecify.annotations.NullMarked;
