package dev.portolan.protocol.finding;

import java.io.IOException;

/** Takes findings one by one, and may write them somewhere. */
@FunctionalInterface
public interface FindingSink {
    /** Takes one finding. An exception ends the walk. */
    void accept(Finding finding) throws IOException;
}
