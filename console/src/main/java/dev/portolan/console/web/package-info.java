/** Requests, who may make them, and the frame around each page. */
@NullMarked
package dev.portolan.console.web;

import org.jspecify.annotations.NullMarked;
