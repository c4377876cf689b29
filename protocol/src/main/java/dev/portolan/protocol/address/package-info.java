/** What an address alone tells of its page: its other spellings, and whether it is a page at all. */
@NullMarked
package dev.portolan.protocol.address;

import org.jspecify.annotations.NullMarked;
