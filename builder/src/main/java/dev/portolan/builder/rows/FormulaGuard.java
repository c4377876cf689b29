package dev.portolan.builder.rows;

/** Keeps a spreadsheet from running a cell as a formula, in a way that can be undone. */
public final class FormulaGuard {
    private static final String FORMULA_STARTS = "=+-@\t\r\n";

    private FormulaGuard() {}

    /** Puts an apostrophe before text that would be a formula, or that would look guarded already. */
    public static String guard(String text) {
        return needsGuard(text) ? "'" + text : text;
    }

    /** Gives back the text that {@link #guard} took. Any other cell stays as it is. */
    public static String unguard(String cell) {
        return cell.startsWith("'") && needsGuard(cell) ? cell.substring(1) : cell;
    }

    private static boolean needsGuard(String text) {
        int at = 0;
        while (at < text.length() && (text.charAt(at) == '\'' || text.charAt(at) == ' ')) {
            at++;
        }
        return at < text.length() && FORMULA_STARTS.indexOf(text.charAt(at)) >= 0;
    }
}
