package dev.portolan.report.model;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One of the report's eight views.
 *
 * @param id its stable name
 * @param title what it is called
 * @param lead what it answers, in a sentence
 * @param blocks its parts, from the top down
 */
public record View(String id, String title, String lead, List<Block> blocks) {
    public <B extends Block> Stream<B> blocks(Class<B> kind) {
        return blocks.stream().filter(kind::isInstance).map(kind::cast);
    }

    public Stream<Figure> figures() {
        return blocks(Block.Figures.class).flatMap(row -> row.figures().stream());
    }

    /** Returns the values of its figures by their keys. */
    public Map<String, @Nullable Object> figureValues() {
        Map<String, @Nullable Object> values = new LinkedHashMap<>();
        figures().forEach(figure -> values.put(figure.key(), figure.value()));
        return values;
    }

    /** Returns its tables, with those that its charts draw. */
    public Stream<Table> tables() {
        return Stream.concat(blocks(Block.Chart.class).map(Block.Chart::data), blocks(Table.class));
    }
}
