/** A Spring Boot shop whose sitemap comes from its database. */
@NullMarked
package dev.portolan.example.shop;

import org.jspecify.annotations.NullMarked;
