package hvx.core.isa;

import hvx.core.meaning.Meaning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The expression that ends a row, after {@code =>}. A row whose own syntax does not name the operands has one between
 * two arrows. Few expressions are ever needed, so each stays text until it is.
 */
final class MeaningText {
    private static final String ARROW = " => ";

    private final String rowSyntax;
    private final String text;

    // By vector length. Immutable, so two threads that race here merely parse twice.
    private final @Nullable Meaning[] parsed = new Meaning[2];

    private MeaningText(String rowSyntax, String text) {
        this.rowSyntax = rowSyntax;
        this.text = text;
    }

    /** Reads a table, and moves its expressions to the map. */
    static List<List<String>> takeFrom(String table, Map<HexagonOp, MeaningText> meanings) {
        List<List<String>> rows = new ArrayList<>();
        for (TableFile.Row row : TableFile.numberedRows(TableFile.text(MeaningText.class, table))) {
            String line = row.text();
            int arrow = line.indexOf(ARROW);
            List<String> cells = TableFile.cells(arrow < 0 ? line : line.substring(0, arrow));
            if (arrow >= 0) {
                MeaningText meaning = new MeaningText(cells.get(1), line.substring(arrow + ARROW.length()));
                meanings.putIfAbsent(HexagonOp.valueOf(cells.get(0)), meaning);
            }
            rows.add(cells);
        }
        return rows;
    }

    Meaning meaning(int vectorBytes) {
        Meaning known = parsed[vectorBytes / 128];
        if (known == null) {
            int arrow = text.indexOf(ARROW);
            known = arrow < 0
                    ? Meaning.parse(rowSyntax, text, vectorBytes)
                    : Meaning.parse(text.substring(0, arrow), text.substring(arrow + ARROW.length()), vectorBytes);
            parsed[vectorBytes / 128] = known;
        }
        return known;
    }
}
