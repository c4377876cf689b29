/** What Search Console and Bing Webmaster Tools have in common, and the jobs that ask both. */
@NullMarked
package dev.portolan.search.webmaster;

import org.jspecify.annotations.NullMarked;
