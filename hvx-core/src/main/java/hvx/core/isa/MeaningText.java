package hvx.core.isa;

import hvx.core.meaning.IntType;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.MeaningOperands;
import hvx.core.meaning.MeaningOperands.Named;
import hvx.core.meaning.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The expression that ends a row, after {@code =>}, or a call that follows {@code => java}. A row whose own syntax does not name the operands has one between
 * two arrows. Few expressions are ever needed, so each stays text until it is.
 */
final class MeaningText {
    private static final String ARROW = " => ";
    private static final String JAVA = "java ";
    private static final String LATER = "; v79: ";

    private final String rowSyntax;
    private final String text;

    // By vector length. Immutable, so two threads that race here merely parse twice.
    private final @Nullable Meaning[] parsed = new Meaning[2];

    MeaningText(String rowSyntax, String text) {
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

    Optional<String> call() {
        int at = text.indexOf(JAVA);
        return at < 0 ? Optional.empty() : Optional.of(text.substring(at + JAVA.length()));
    }

    /** The expression, if it holds for every processor. */
    Optional<Meaning> meaning(int vectorBytes) {
        return text.contains(JAVA) ? Optional.empty() : parse(text, vectorBytes);
    }

    /** The expression, if the call takes its place from v79 on. */
    Optional<Meaning> meaningBeforeV79(int vectorBytes) {
        int end = text.indexOf(LATER);
        return end < 0 ? Optional.empty() : parse(text.substring(0, end), vectorBytes);
    }

    private Optional<Meaning> parse(String expression, int vectorBytes) {
        if (parsed[vectorBytes / 128] == null) {
            int arrow = expression.indexOf(ARROW);
            Syntax syntax = Syntax.of(arrow < 0 ? rowSyntax : expression.substring(0, arrow));
            List<Operand> mentioned = syntax.between(0, syntax.text().length());
            MeaningOperands operands = new MeaningOperands(
                    describe(Signature.resultsAmong(mentioned)),
                    describe(Signature.argumentsAmong(mentioned)),
                    vectorBytes);
            parsed[vectorBytes / 128] =
                    Meaning.parse(arrow < 0 ? expression : expression.substring(arrow + ARROW.length()), operands);
        }
        return Optional.ofNullable(parsed[vectorBytes / 128]);
    }

    /** {@code Vuu.h} is called {@code u}, and {@code #s8} is called {@code #s}. A mere {@code #1} is no operand. */
    private static List<Named> describe(List<Operand> operands) {
        List<Named> named = new ArrayList<>();
        for (Operand operand : operands) {
            String name = operand.name();
            if (operand.kind().isRegister()) {
                named.add(register(operand));
            } else if (!Character.isDigit(name.charAt(1))) {
                String field = name.substring(name.lastIndexOf('#'));
                int width = Integer.parseInt(field.substring(2).split(":", 2)[0])
                        + operand.field().scale();
                IntType type = new IntType(
                        operand.field().extendable() ? Integer.SIZE : width,
                        operand.field().signed());
                named.add(new Named(field.substring(0, 2), ValueKind.WORD, Integer.SIZE, null, type));
            }
        }
        return named;
    }

    private static Named register(Operand operand) {
        ValueKind kind =
                switch (operand.kind()) {
                    case SCALAR_PAIR, CONTROL_PAIR -> ValueKind.DOUBLE_WORD;
                    case VECTOR -> ValueKind.VECTOR;
                    case VECTOR_PAIR -> ValueKind.VECTOR_PAIR;
                    case VECTOR_PREDICATE -> ValueKind.VECTOR_PREDICATE;
                    default -> ValueKind.WORD;
                };
        boolean isPredicate = operand.kind() == Operand.Kind.PREDICATE;
        int bits = isPredicate ? Byte.SIZE : kind == ValueKind.WORD ? Integer.SIZE : Long.SIZE;
        LaneType lanes = operand.lanes();
        IntType lane =
                lanes == LaneType.NONE ? null : new IntType(lanes.bits(), lanes.kind() != LaneType.Kind.UNSIGNED);
        return new Named(operand.name().substring(1, 2), kind, bits, lane, new IntType(bits, !isPredicate));
    }
}
