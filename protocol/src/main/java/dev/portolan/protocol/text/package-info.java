/** Turns the bytes of any file that is read into text and lines. */
@NullMarked
package dev.portolan.protocol.text;

import org.jspecify.annotations.NullMarked;
