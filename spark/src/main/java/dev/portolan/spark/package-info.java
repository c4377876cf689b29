/** The {@code sitemap} format of Apache Spark, which writes a DataFrame as a sitemap. */
@NullMarked
package dev.portolan.spark;

import org.jspecify.annotations.NullMarked;
