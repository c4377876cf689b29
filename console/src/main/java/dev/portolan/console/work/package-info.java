/** What each kind of job does, and when. */
@NullMarked
package dev.portolan.console.work;

import org.jspecify.annotations.NullMarked;
