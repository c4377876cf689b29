package dev.portolan.builder.page;

import dev.portolan.protocol.url.Url;

/**
 * All of a page's links to one address.
 *
 * @param url the address, without tracking and session parameters
 * @param followed false if every such link is marked nofollow
 * @param inMain whether a followed one stands in the main content
 * @param inNavigation whether a followed one stands in the navigation or the header
 */
public record Link(Url url, boolean followed, boolean inMain, boolean inNavigation) {}
