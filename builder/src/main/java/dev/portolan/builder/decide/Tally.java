package dev.portolan.builder.decide;

import static java.util.Objects.requireNonNull;

import dev.portolan.builder.rules.Skip;
import dev.portolan.builder.rules.SkipReason;
import dev.portolan.builder.state.Counts;
import dev.portolan.builder.state.Verdict;
import dev.portolan.protocol.url.Url;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Counts a build's verdicts, and says why if they list nothing. */
public final class Tally {
    private final Url baseUrl;
    private final Map<SkipReason, Long> skipped = new EnumMap<>(SkipReason.class);
    private final Map<SkipReason, Verdict.Skipped> examples = new EnumMap<>(SkipReason.class);
    private final Changes changes = new Changes(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
    private long listed;
    private long added;
    private long changed;
    private long removed;
    private long faded;
    private long canonicalsElsewhere;
    private @Nullable Url elsewhere;

    public Tally(Url baseUrl) {
        this.baseUrl = baseUrl;
    }

    public void add(Verdict now, @Nullable Verdict before) {
        Verdict.Listed was = before instanceof Verdict.Listed verdict ? verdict : null;
        if (now instanceof Verdict.Listed is) {
            listed++;
            if (was == null) {
                added++;
                keep(changes.added(), is.url());
                return;
            }
            if (!Objects.equals(was.entry().lastmod(), is.entry().lastmod())) {
                changed++;
                keep(changes.changed(), is.url());
            }
        } else if (now instanceof Verdict.Skipped is) {
            addSkipped(is);
            if (was != null) {
                removed++;
                faded += is.skip().equals(Skip.FADED) ? 1 : 0;
                keep(changes.removed(), is);
            }
        }
    }

    private void addSkipped(Verdict.Skipped verdict) {
        Skip skip = verdict.skip();
        if (skip.reason() != SkipReason.NEVER_SEEN) {
            skipped.merge(skip.reason(), 1L, Long::sum);
            examples.putIfAbsent(skip.reason(), verdict);
        }
        if (skip.reason() == SkipReason.NOT_CANONICAL
                && skip.target() != null
                && !skip.target().sameOrigin(baseUrl)) {
            canonicalsElsewhere++;
            elsewhere = elsewhere == null ? skip.target() : elsewhere;
        }
    }

    private static <T> void keep(List<T> examples, T example) {
        if (examples.size() < Changes.MAX_EXAMPLES) {
            examples.add(example);
        }
    }

    public Counts counts() {
        return new Counts(listed, skipped, added, changed, removed, faded);
    }

    public Changes changes() {
        return changes;
    }

    /** Returns the first address that was skipped for each reason. */
    public Map<SkipReason, Verdict.Skipped> examples() {
        return examples;
    }

    /** Says, if most pages name another site as their canonical, what the user probably meant. */
    public Optional<String> wrongAddress() {
        return elsewhere == null || canonicalsElsewhere <= listed
                ? Optional.empty()
                : Optional.of(canonicalsElsewhere + " of the pages name an address on " + elsewhere.origin()
                        + " as their canonical. If that is the public site, build with --base-url "
                        + elsewhere.origin());
    }

    /** Says why there is nothing to list, if so. {@code hollow} is a source's reason to distrust a lone start page. */
    public Optional<String> emptiness(Optional<String> hollow) {
        if (listed > (hollow.isPresent() ? 1 : 0)) {
            return Optional.empty();
        }
        return Optional.of(
                "there is no page to list: " + hollow.or(this::wrongAddress).orElseGet(this::commonestCause));
    }

    private String commonestCause() {
        Optional<SkipReason> reason = counts().skipped().keySet().stream()
                .min(Comparator.comparing(each -> each == SkipReason.NOT_HTML
                        || each == SkipReason.NOFOLLOW
                        || each == SkipReason.REDIRECT
                        || each == SkipReason.OUT_OF_SCOPE));
        if (reason.isEmpty()) {
            return "the sources gave no address. A folder must hold .html files, a list addresses, and a log visits to pages of this host.";
        }
        Verdict.Skipped example = requireNonNull(examples.get(reason.get()));
        String advice = switch (reason.get()) {
            case NOINDEX ->
                " If this is a staging site that hides itself with X-Robots-Tag, add --staging and --base-url; a noindex meta tag must go from the pages.";
            case ROBOTS_TXT -> " If this is a staging site, add --staging and --base-url.";
            case OUT_OF_SCOPE ->
                " Check --base-url and --location: a sitemap lists only addresses in its own folder or below.";
            case FEW_VISITORS -> " Give more logs, or a lower --min-visitors.";
            case EXCLUDED -> " Check --include and --exclude.";
            default -> "";
        };
        return example.url() + " " + example.skip().describe() + " ("
                + reason.get().code() + ": " + skipped.get(reason.get()) + " in all)." + advice;
    }
}
