package dev.portolan.builder.source.cms;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.TestSite;
import dev.portolan.builder.VerifyingFixture;
import dev.portolan.builder.settings.Option;
import dev.portolan.builder.source.Source;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Drupal, Joomla and WordPress's rarer answers, as their documentation gives them. */
class DocumentedApisTest extends VerifyingFixture {
    private static TestSite.Reply json(String text) {
        return new TestSite.Reply(
                200, "application/vnd.api+json", text.replace('\'', '"').getBytes(UTF_8));
    }

    @Test
    void drupalIsPagedUntilThereIsNoNextLink() throws IOException {
        site.page("/")
                .page("/node/2")
                .page("/tags/maps")
                .page("/caf%C3%A9")
                .on("/shy", noindex())
                .on(
                        "/jsonapi",
                        json(
                                "{'links':{'node--article':{'href':'http://inner.invalid/jsonapi/node/article'},'user--user':{'href':'/jsonapi/user/user'},'taxonomy_term--tags':{'href':'/jsonapi/taxonomy_term/tags'}}}"))
                .on("/jsonapi/node/article?page=2", json("{'data':[],'links':{'next':'/jsonapi/node/article?page=3'}}"))
                .on(
                        "/jsonapi/node/article?page=3",
                        json(
                                "{'data':[{'attributes':{'status':true,'changed':1620831431,'drupal_internal__nid':2,'path':{'alias':null}}},{'attributes':{'status':false,'path':{'alias':'/draft'}}},{'attributes':{'status':true,'path':{'alias':'/shy'}}}]}"))
                .otherwise(hit -> hit.path().startsWith("/jsonapi/node/article?filter%5Bstatus%5D=1")
                        ? json(
                                "{'data':[{'attributes':{'status':true,'changed':'2021-05-12T14:57:11+02:00','path':{'alias':'/café'}}}],'links':{'next':{'href':'/jsonapi/node/article?page=2'}}}")
                        : hit.path().startsWith("/jsonapi/taxonomy_term/tags?")
                                ? json("{'data':[{'attributes':{'status':true,'path':{'alias':'/tags/maps'}}}]}")
                                : null);

        verifying(ofSite(), List.of(), new CmsSource(CmsSource.Kind.DRUPAL, null));

        assertThat(paths()).containsExactly("/", "/caf%C3%A9", "/node/2", "/tags/maps");
        assertThat(values("lastmod"))
                .isEqualTo(Map.of("/caf%C3%A9", "2021-05-12T14:57:11+02:00", "/node/2", "2021-05-12T14:57:11Z"));
        assertThat(site.takePaths()).doesNotContain("/draft", "/jsonapi/user/user");

        site.on("/jsonapi/node/article?page=3", json("{'data':[],'links':{'next':'/jsonapi/node/article?page=2'}}"));
        assertThatThrownBy(() -> verifying(ofSite(), List.of(), new CmsSource(CmsSource.Kind.DRUPAL, null)))
                .hasMessageContaining("never end");
    }

    private static String node(String language, String alias) {
        return "{'attributes':{'status':true,'langcode':'" + language + "','path':{'alias':'" + alias + "'}}}";
    }

    @Test
    void drupalListsEachTranslationOnceUnderItsOwnPrefix() throws IOException {
        Map<String, String> languages = Map.of("", "en", "/de", "de", "/cn", "zh-hans");
        Map<String, String> answers = Map.of(
                "", node("en", "/about") + "," + node("de", "/nur-deutsch") + "," + node("und", "/map"),
                "/de", node("de", "/ueber") + "," + node("de", "/nur-deutsch") + "," + node("und", "/map"),
                "/cn", node("zh-hans", "/guanyu") + "," + node("de", "/nur-deutsch"));
        site.page("/", "/de", "/cn/node/1", "/faq").otherwise(hit -> {
            String prefix = hit.path().replaceFirst("/jsonapi.*", "");
            return !languages.containsKey(prefix)
                    ? null
                    : json(hit.path().endsWith("/jsonapi")
                                    ? "{'links':{'node--page':{'href':'" + prefix + "/jsonapi/node/page'}}}"
                                    : "{'data':[" + answers.get(prefix) + "]}")
                            .with("Content-Language", languages.get(prefix));
        });
        verifying(ofSite(Option.NO_VERIFY), List.of(), new CmsSource(CmsSource.Kind.DRUPAL, null));

        assertThat(paths()).containsExactly("/", "/about", "/cn/guanyu", "/de/nur-deutsch", "/de/ueber", "/map");
    }

    private static String article(int id, int category, String more) {
        return "{'id':'" + id + "','attributes':{'state':1,'access':1,'modified':'2024-05-06 07:08:09'" + more
                + "},'relationships':{'category':{'data':{'id':'" + category + "'}}}}";
    }

    @Test
    void joomlasInnerAddressesPassTheirDatesToTheFriendlyOnes() throws IOException {
        String inner = "/index.php?option=com_content&view=";
        String articles = String.join(
                ",",
                article(1, 8, ""),
                article(2, 8, ",'access':2"),
                article(3, 8, ",'publish_up':'2999-01-01 00:00:00'"),
                article(4, 8, ",'publish_down':'2020-01-01 00:00:00'"),
                article(5, 10, ""),
                article(6, 8, ",'state':0"));
        site.page("/")
                .page("/news/first")
                .page("/news")
                .on(inner + "article&id=1&catid=8", TestSite.Reply.redirect("/news/first"))
                .on(
                        inner + "category&id=8",
                        TestSite.Reply.html(
                                TestSite.document("News", "<link rel=canonical href=/news>", "<p>News.</p>")))
                .otherwise(hit -> !hit.path().startsWith("/api/")
                        ? null
                        : !hit.header("X-Joomla-Token").equals("hush")
                                ? TestSite.Reply.status(401)
                                : json(
                                        hit.path().contains("/categories?")
                                                ? "{'data':[{'id':'8','attributes':{'published':1,'access':1}},{'id':'9','attributes':{'published':1,'access':2}},{'id':'10','attributes':{'published':1,'access':1,'parent_id':9}}]}"
                                                : "{'data':[" + articles + "]}"));

        verifying(ofSite(), List.of(), new CmsSource(CmsSource.Kind.JOOMLA, "hush"));

        assertThat(paths()).containsExactly("/", "/news", "/news/first");
        assertThat(values("lastmod")).isEqualTo(Map.of("/news/first", "2024-05-06T07:08:09Z"));
        assertThat(site.takeHits())
                .noneMatch(hit -> hit.path().matches(".*article&id=[2-6].*")
                        || (!hit.path().startsWith("/api/")
                                && !hit.header("X-Joomla-Token").isEmpty()));
        assertThatThrownBy(() -> verifying(ofSite(), List.of(), new CmsSource(CmsSource.Kind.JOOMLA, "hush2")))
                .hasMessageContaining("answered 401")
                .hasMessageNotContaining("hush");
    }

    @Test
    void wordPressWithPrettyLinks_aShortPageIsNotTheLast_andAFailingOneFailsTheBuild() throws IOException {
        AtomicBoolean broken = new AtomicBoolean();
        site.on("/wp-json/wp/v2/types", json("{'post':{'rest_base':'posts'},'attachment':{'rest_base':'media'}}"))
                .otherwise(hit -> {
                    Matcher page =
                            Pattern.compile("/wp-json/wp/v2/posts.*&page=(\\d)").matcher(hit.path());
                    return !page.find()
                            ? hit.path().contains("/categories") ? json("[]") : null
                            : broken.get() && page.group(1).equals("2")
                                    ? TestSite.Reply.status(500)
                                    : json("[{'link':'" + site.url("/post-" + page.group(1) + "/") + "'}]")
                                            .with("X-WP-TotalPages", "3");
                });
        Source cms = new CmsSource(CmsSource.Kind.WORDPRESS, null);

        verifying(ofSite(Option.NO_VERIFY), List.of(), cms);
        broken.set(true);

        assertThatThrownBy(() -> verifying(ofSite(Option.NO_VERIFY), List.of(), cms))
                .hasMessageContaining("answered 500");
        assertThat(paths()).containsExactly("/", "/post-1/", "/post-2/", "/post-3/");
    }
}
