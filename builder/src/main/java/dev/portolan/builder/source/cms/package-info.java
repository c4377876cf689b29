/** Lists a site's pages through the API of WordPress, Drupal or Joomla. */
@NullMarked
package dev.portolan.builder.source.cms;

import org.jspecify.annotations.NullMarked;
