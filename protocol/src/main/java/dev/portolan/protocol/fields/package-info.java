/** The names and spellings under which people and programs write an entry's fields in tables. */
@NullMarked
package dev.portolan.protocol.fields;

import org.jspecify.annotations.NullMarked;
