package dev.portolan.protocol.finding;

import java.io.IOException;

/** Takes findings one by one, and may write them somewhere. */
@FunctionalInterface
public interface FindingSink {
    void accept(Finding finding) throws IOException;
}
