/** What a build does for search engines once its sitemap is written: proofs and uploading. */
@NullMarked
package dev.portolan.search.publish;

import org.jspecify.annotations.NullMarked;
