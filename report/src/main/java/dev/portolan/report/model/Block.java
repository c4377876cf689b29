package dev.portolan.report.model;

import java.util.List;

/** One part of a view. */
public sealed interface Block permits Block.Figures, Block.Chart, Block.Notice, Block.AdviceList, Table {
    /** A row of headline numbers. */
    record Figures(List<Figure> figures) implements Block {
        public static Figures of(Figure... figures) {
            return new Figures(List.of(figures));
        }
    }

    /** Stacked columns. The table's first column names them, and each further one is a series of counts. */
    record Chart(Table data) implements Block {}

    /** Says what is missing, and with which commands to get it. */
    record Notice(String title, String text, List<String> commands) implements Block {
        public static Notice of(String title, String text, String... commands) {
            return new Notice(title, text, List.of(commands));
        }
    }

    /** Advice in full, or if {@code brief} as pointers to that. */
    record AdviceList(String title, List<Advice> items, boolean brief) implements Block {}
}
