package dev.portolan.builder.fetch;

import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import okhttp3.Call;
import okhttp3.Response;
import okio.AsyncTimeout;
import okio.Buffer;
import okio.ForwardingSource;
import okio.Okio;
import okio.Source;
import org.jspecify.annotations.Nullable;

/**
 * A request for a file of any size, which may take long but must keep coming: its headers, and then each further
 * {@link #STEP_BYTES}, have the usual time limit. Only the time spent waiting for the server counts.
 */
final class SteadyCall extends AsyncTimeout {
    private static final int STEP_BYTES = 16 * 1024;

    private final Call call;
    private final Duration limit;

    SteadyCall(Call call, Duration limit) {
        this.call = call;
        this.limit = limit;
    }

    Response execute() throws IOException {
        timeout(limit.toNanos(), TimeUnit.NANOSECONDS);
        enter();
        try {
            return call.execute();
        } catch (IOException e) {
            throw exit() ? new InterruptedIOException("timeout") : e;
        } finally {
            exit();
        }
    }

    InputStream bodyOf(Response response) {
        Source steady = new ForwardingSource(source(response.body().source())) {
            private long bytes;
            private long waited;

            @Override
            public long read(Buffer sink, long most) throws IOException {
                SteadyCall.this.timeout(Math.max(1, limit.toNanos() - waited), TimeUnit.NANOSECONDS);
                long began = System.nanoTime();
                long read = super.read(sink, most);
                waited += System.nanoTime() - began;
                bytes += read;
                if (bytes >= STEP_BYTES) {
                    bytes = 0;
                    waited = 0;
                }
                return read;
            }
        };
        return Okio.buffer(steady).inputStream();
    }

    @Override
    protected void timedOut() {
        call.cancel();
    }

    @Override
    protected IOException newTimeoutException(@Nullable IOException cause) {
        return new IOException(
                "less than " + STEP_BYTES + " bytes came in " + Math.max(1, limit.toSeconds()) + " s (--timeout)",
                cause);
    }
}
