/** Checks files, fragments and outside links during a build, and keeps the result. */
@NullMarked
package dev.portolan.report.links;

import org.jspecify.annotations.NullMarked;
