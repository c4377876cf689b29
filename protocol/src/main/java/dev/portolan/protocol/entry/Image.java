package dev.portolan.protocol.entry;

import dev.portolan.protocol.url.Url;

/**
 * An image on a page. Google no longer reads captions, titles or licences, so an image is its address.
 *
 * @param loc the image file, on any host
 */
public record Image(Url loc) {
    /** Google reads no more images than this for one page. */
    public static final int MAX_PER_ENTRY = 1000;

    /** Returns the image at an absolute address, which is read as by {@link Url#parse}. */
    public static Image of(String loc) {
        return new Image(Url.parse(loc));
    }
}
