package dev.portolan.builder.inspect;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.fetch.RobotsTxt;
import dev.portolan.protocol.check.RobotsGrants;
import dev.portolan.protocol.url.Url;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Answers the checker from the sites' real robots.txt files. One that cannot be reached grants and blocks nothing. */
record LiveRobots(Web web) implements RobotsGrants {
    @Override
    public List<Url> sitemapsOf(Url root) throws IOException {
        return robots(root).map(RobotsTxt::sitemaps).orElse(List.of());
    }

    @Override
    public boolean blocks(Url sitemap) throws IOException {
        return robots(sitemap)
                .filter(robots -> !robots.allowsGooglebot(sitemap))
                .isPresent();
    }

    private Optional<RobotsTxt> robots(Url url) throws IOException {
        try {
            return Optional.of(web.robots(url, web.fetcherOfPage(url)));
        } catch (Failure e) {
            return Optional.empty();
        }
    }
}
