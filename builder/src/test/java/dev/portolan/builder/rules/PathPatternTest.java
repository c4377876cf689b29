package dev.portolan.builder.rules;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.portolan.builder.failure.Failure;
import dev.portolan.protocol.url.Url;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathPatternTest {
    @ParameterizedTest
    @CsvSource(delimiter = ' ', textBlock = """
            /private/** /private/a/b true
            /private/** /private/ true
            /private/** /private true
            /private/** /privateer false
            /private/** /x/private/a false
            /private /private/a true
            /private/ /private/a true
            /blog/* /blog/a true
            /blog/* /blog/a/b false
            /blog/*.html /blog/a.html?x=1 true
            /**/print.html /print.html true
            *.php /a/b.php true
            **/drafts/** /a/drafts/b true
            /{en,de}/** /de/a true
            /мир/** /%D0%BC%D0%B8%D1%80/a true
            /search?q=* /search?q=a true
            / /a false
            re:page=\\d+ /a?page=12 true
            ^/tag/.*$ /tag/a/b true
            /tag/.* /tag/a/b true
            \\.pdf$ /a.pdf true
            """)
    void matches(String pattern, String path, boolean expected) {
        assertThat(PathPattern.parse(pattern).matches(Url.parse("https://example.com" + path)))
                .isEqualTo(expected);
    }

    @Test
    void aBrokenPatternIsNamed() {
        assertThatThrownBy(() -> PathPattern.parse("re:("))
                .isInstanceOf(Failure.class)
                .hasMessageContaining("'re:('");
    }
}
