package dev.portolan.report.views;

import dev.portolan.report.model.Block;
import dev.portolan.report.model.View;
import java.util.ArrayList;
import java.util.List;

/** What to mend in order to rank better. */
final class AdviceView {
    private AdviceView() {}

    static View of(Survey survey) {
        List<Block> blocks = new ArrayList<>();
        if (survey.links().isEmpty()) {
            blocks.add(survey.noPages("Most faults"));
        }
        blocks.add(new Block.AdviceList("Ordered by the PageRank of the pages concerned", survey.advice(), false));
        return new View(
                "advice", "Advice", "What holds the site back in search, why it matters, and how to mend it.", blocks);
    }
}
