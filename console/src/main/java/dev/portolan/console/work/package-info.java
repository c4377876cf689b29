/** What each kind of job does, and when. A new kind is a constant of {@code Job.Kind} and a case of {@code Dispatch}. */
@NullMarked
package dev.portolan.console.work;

import org.jspecify.annotations.NullMarked;
