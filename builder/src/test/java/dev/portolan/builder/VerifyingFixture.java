package dev.portolan.builder;

import dev.portolan.builder.output.Addon;
import dev.portolan.builder.pipeline.BuildResult;
import dev.portolan.builder.pipeline.Pipeline;
import dev.portolan.builder.settings.BuildSettings;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.List;

/** The ground for tests of builds that verify, as the command line's do. */
public abstract class VerifyingFixture extends BuildFixture {
    protected BuildResult verifying(BuildSettings.Builder settings, List<Addon> steps, Source... sources)
            throws IOException {
        warnings.clear();
        return Pipeline.build(settings.build(), List.of(sources), steps, warnings::add);
    }

    /** Returns settings whose base URL is the test's site. */
    protected BuildSettings.Builder ofSite(Option... options) {
        return settings(options).baseUrl(Url.parse(site.url("/")));
    }

    protected static TestSite.Reply noindex() {
        return TestSite.Reply.html(TestSite.document("Hidden", "<meta name=robots content=noindex>", "<p>Hidden.</p>"));
    }
}
