package dev.portolan.cli.report;

import dev.portolan.builder.output.Addon;
import dev.portolan.report.links.LinkCheck;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Option;

/** The flags of {@code build} that check more than pages. */
public final class LinkCheckOptions {
    @Option(
            names = "--check-links",
            description = "Also check the site's images, scripts, stylesheets, files and fragments, for the report.")
    boolean internal;

    @Option(names = "--check-external", description = "Also check links to other sites, for the report.")
    boolean external;

    public List<Addon> addons() {
        Set<LinkCheck.Reach> reach = EnumSet.noneOf(LinkCheck.Reach.class);
        if (internal) {
            reach.add(LinkCheck.Reach.INTERNAL);
        }
        if (external) {
            reach.add(LinkCheck.Reach.EXTERNAL);
        }
        return reach.isEmpty() ? List.of() : List.of(new LinkCheck(reach));
    }
}
