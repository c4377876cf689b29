package dev.portolan.builder.fetch;

import dev.portolan.protocol.finding.Finding;
import java.io.IOException;
import java.net.ProtocolException;
import java.util.regex.Pattern;
import okhttp3.Interceptor;
import okhttp3.Response;

/** Mends or refuses the headers on which OkHttp would throw an unchecked exception, or pass packed bytes on as text. */
final class OddHeaders implements Interceptor {
    /** Codings that we do not offer, and several on top of each other. Any other word is ignored, as by browsers. */
    private static final Pattern UNREADABLE =
            Pattern.compile("(?i)zstd|(x-)?compress|dc[bz]|.*,.*(gzip|br|deflate|zstd)");

    @Override
    public Response intercept(Chain chain) throws IOException {
        Response response = chain.proceed(chain.request());
        if (response.body().contentLength() < -1) {
            throw new ProtocolException("its Content-Length is negative");
        }
        String coding = response.header("Content-Encoding");
        if (coding != null
                && response.code() == 200
                && UNREADABLE.matcher(coding).matches()) {
            throw new ProtocolException(
                    "its Content-Encoding is " + Finding.quote(coding) + ", which was not asked for");
        }
        if ("x-gzip".equalsIgnoreCase(coding)) {
            // RFC 9110, section 8.4.1.3.
            response = response.newBuilder().header("Content-Encoding", "gzip").build();
        }
        String pause = response.header("Retry-After");
        return pause != null && pause.matches("[0-9]{10,}")
                ? response.newBuilder().header("Retry-After", "999999999").build()
                : response;
    }
}
