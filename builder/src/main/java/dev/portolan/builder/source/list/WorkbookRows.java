package dev.portolan.builder.source.list;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.portolan.builder.failure.Failure;
import dev.portolan.builder.settings.Listener;
import dev.portolan.builder.source.table.Columns;
import dev.portolan.builder.source.table.Row;
import dev.portolan.builder.source.table.Rows;
import dev.portolan.protocol.finding.Finding;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/** The rows of all visible sheets of an xlsx file that hold URLs. */
final class WorkbookRows implements Rows {
    /** The days between the two dates from which workbooks count. */
    private static final BigDecimal FROM_1904 = BigDecimal.valueOf(1462);

    /** The workbook's table of texts is held in memory, where it takes up to this many times its size as XML. */
    private static final int HEAP_PER_TEXT_BYTE = 3;

    private final String name;
    private final Path copy;
    private final Columns columns;
    private final Listener listener;
    private final ReadableWorkbook workbook;
    private final List<Sheet> sheets;
    private int nextSheet;
    private Rows current = () -> null;

    private WorkbookRows(String name, Path copy, Columns columns, Listener listener) {
        this.name = name;
        this.copy = copy;
        this.columns = columns;
        this.listener = listener;
        try {
            requireRoomForTexts();
            workbook = new ReadableWorkbook(copy.toFile());
            sheets = workbook.getSheets()
                    .filter(sheet -> sheet.getVisibility() == SheetVisibility.VISIBLE)
                    .toList();
        } catch (Failure e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged();
        }
    }

    /** A zip file is read from its end, so the bytes, which may come from a pipe, wait in a temporary file. */
    static Rows open(String name, InputStream bytes, Columns columns, Listener listener) throws IOException {
        Path copy = Files.createTempFile("portolan-", ".xlsx");
        try {
            try (OutputStream out = Files.newOutputStream(copy)) {
                bytes.transferTo(out);
            }
            return new WorkbookRows(name, copy, columns, listener);
        } catch (IOException | RuntimeException e) {
            Files.delete(copy);
            throw e;
        }
    }

    private void requireRoomForTexts() throws IOException {
        try (ZipFile zip = new ZipFile(copy.toFile(), ISO_8859_1)) {
            ZipEntry texts = zip.getEntry("xl/sharedStrings.xml");
            if (texts != null && texts.getSize() > Runtime.getRuntime().maxMemory() / HEAP_PER_TEXT_BYTE) {
                throw Failure.badInput(name + " holds " + Finding.count(texts.getSize() >> 20)
                        + " MB of text, which must fit in memory. Save it as CSV, or run with JAVA_OPTS=-Xmx"
                        + ((texts.getSize() >> 20) + 20) * (HEAP_PER_TEXT_BYTE + 1) + "m.");
            }
        }
    }

    @Override
    public @Nullable Row next() {
        try {
            Row row = current.next();
            while (row == null && nextSheet < sheets.size()) {
                current = rowsOf(sheets.get(nextSheet++));
                row = current.next();
            }
            return row;
        } catch (Failure e) {
            throw e;
        } catch (IOException | RuntimeException e) {
            throw damaged();
        }
    }

    @SuppressWarnings("StreamResourceLeak") // Closing the workbook closes its sheets.
    private Rows rowsOf(Sheet sheet) throws IOException {
        Iterator<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream().iterator();
        boolean empty = !rows.hasNext();
        String place = sheets.size() == 1 ? name : name + "[" + sheet.getName() + "]";
        TableRows table = new TableRows(place, () -> rows.hasNext() ? cellsOf(rows.next()) : null, columns, listener);
        if (table.hasUrls() || sheets.size() == 1 || empty) {
            return table.requireHeaderKnown();
        }
        listener.warn(place + ": skipped the sheet, as it has no column of URLs.");
        return () -> null;
    }

    private Records.Cells cellsOf(org.dhatim.fastexcel.reader.Row row) {
        List<String> cells = new ArrayList<>();
        for (Cell cell : row) {
            cells.add(cell == null ? "" : textOf(cell));
        }
        return new Records.Cells(row.getRowNum(), cells);
    }

    /** A date is a number of days, and no other field's number is as large. */
    private String textOf(Cell cell) {
        if (cell.getType() != CellType.STRING
                && cell.getValue() instanceof BigDecimal number
                && Math.abs(number.scale()) < 30) {
            return (workbook.isDate1904() && number.intValue() > 9999 && number.intValue() < 99_999
                            ? number.add(FROM_1904)
                            : number)
                    .stripTrailingZeros()
                    .toPlainString();
        }
        return cell.getText();
    }

    private Failure damaged() {
        return Failure.badInput(name + " is damaged, or is a zip file but no xlsx workbook. Save it as .xlsx or CSV.");
    }

    @Override
    public void close() throws IOException {
        try {
            workbook.close();
        } finally {
            Files.deleteIfExists(copy);
        }
    }
}
