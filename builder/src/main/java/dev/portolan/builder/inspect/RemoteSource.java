package dev.portolan.builder.inspect;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.FetchOutcome;
import dev.portolan.builder.fetch.Fetcher;
import dev.portolan.protocol.finding.Refusal;
import dev.portolan.protocol.source.SitemapSource;
import dev.portolan.protocol.url.Url;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.ProtocolException;

/** A sitemap on the web. Its children are fetched too, and so are never local files. */
final class RemoteSource implements SitemapSource {
    private static final int PARALLELISM = 4;

    private final Web web;
    private final Url url;
    private final boolean trusted;
    private volatile boolean trustsChildren;

    /** Only a trusted address may be a private one. */
    RemoteSource(Web web, Url url, boolean trusted) {
        this.web = web;
        this.url = url;
        this.trusted = trusted;
    }

    @Override
    public String name() {
        return url.toString();
    }

    @Override
    public Content open() throws IOException {
        Fetcher.Download download = web.fetcher(url, trusted).download(url);
        FetchOutcome.Answered answer = download.answer();
        if (answer.status() != 200) {
            download.close();
            String remedy = answer.isRedirect()
                    ? ", a redirect that leads to no file; mend the redirect"
                    : answer.isPassingFailure()
                            ? "; look at the server's log, or try again later"
                            : "; correct the address, or publish the file there for anyone to fetch";
            String message = url + " " + answer.describe() + remedy;
            throw answer.isPassingFailure() ? new IOException(message) : Refusal.ofStatus(answer.status(), message);
        }
        trustsChildren = web.trustsSitemapFrom(answer.url()) && trusted;
        return new Content(new Body(download.body()), answer.url());
    }

    @Override
    public SitemapSource child(Url loc) {
        return new RemoteSource(web, loc, trustsChildren);
    }

    @Override
    public int parallelism() {
        return Math.min(PARALLELISM, web.settings().mostInFlight());
    }

    /** Makes a body that falls short of its stated length look like any other truncated file. */
    private final class Body extends FilterInputStream {
        Body(InputStream in) {
            super(in);
        }

        @Override
        public int read(byte[] target, int offset, int length) throws IOException {
            try {
                return super.read(target, offset, length);
            } catch (ProtocolException | EOFException e) {
                throw new EOFException();
            } catch (IOException e) {
                throw new IOException(url + " broke off: " + Failure.describe(e), e);
            }
        }
    }
}
