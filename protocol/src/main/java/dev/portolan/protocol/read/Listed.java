package dev.portolan.protocol.read;

import dev.portolan.protocol.entry.Entry;

/**
 * An entry and where it stands.
 *
 * @param entry what the sitemap says of the page
 * @param file the path or address of the file
 * @param line the line on which the entry starts
 */
public record Listed(Entry entry, String file, int line) {}
