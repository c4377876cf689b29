package dev.portolan.builder.pipeline;

import dev.portolan.builder.decide.Changes;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.Build;
import dev.portolan.builder.state.Verdict;
import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What came of a build that ran to its end.
 *
 * @param build its counts and files; in a dry run, those that it would have published
 * @param refusal why nothing was published, or null if the sitemap was fit
 * @param changes examples of what differs from the sitemap before
 * @param examples the first address that was skipped for each reason
 * @param namedInRobots whether robots.txt is known to name the sitemap
 * @param state the site's state folder
 */
public record BuildResult(
        Build build,
        @Nullable String refusal,
        Changes changes,
        Map<SkipReason, Verdict.Skipped> examples,
        boolean namedInRobots,
        Path state) {}
