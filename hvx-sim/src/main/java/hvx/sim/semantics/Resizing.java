package hvx.sim.semantics;

import hvx.core.meaning.IntType;
import hvx.core.meaning.LaneAssignment;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneExpr.Apply;
import hvx.core.meaning.LaneExpr.Constant;
import hvx.core.meaning.LaneExpr.Index;
import hvx.core.meaning.LaneExpr.Read;
import hvx.core.meaning.LaneOperator;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.OperandPart;
import hvx.core.meaning.ValueKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Splits a meaning that both moves lanes and changes their width, as {@code vpack:sat} and {@code vunpack} do, in two: a
 * permutation, and lane-wise work on the wider lanes. The first takes the arguments, and the second takes its results.
 */
final class Resizing {
    private Resizing() {}

    /** The two in order, or none. */
    static List<Meaning> split(Meaning meaning) {
        boolean takesVectors = meaning.arguments().stream().allMatch(kind -> kind == ValueKind.VECTOR);
        if (takesVectors && meaning.results().equals(List.of(ValueKind.VECTOR))) {
            return narrowing(meaning, meaning.assignments().get(0));
        }
        return takesVectors && meaning.results().equals(List.of(ValueKind.VECTOR_PAIR)) ? widening(meaning) : List.of();
    }

    /** Changes each argument's lanes where they are, and then moves their low parts. */
    private static List<Meaning> narrowing(Meaning meaning, LaneAssignment whole) {
        LaneExpr moved = whole.value();
        while (hasConstant(moved)) {
            moved = moved.operands().get(0);
        }
        List<IntType> types = typesRead(moved).distinct().toList();
        if (types.size() != 1 || types.get(0).bits() <= whole.type().bits()) {
            return List.of();
        }
        IntType wide = types.get(0);
        int bits = whole.target().bits();
        List<LaneAssignment> changes = new ArrayList<>();
        for (int position = 0; position < meaning.arguments().size(); position++) {
            OperandPart vector = new OperandPart(position, ValueKind.VECTOR, 0, bits);
            Read lane = new Read(vector, wide, new Index(1, 0, bits / wide.bits()));
            changes.add(new LaneAssignment(vector, wide, appliedTo(whole.value(), lane), whole.overflow()));
        }
        LaneAssignment move = new LaneAssignment(whole.target(), whole.type(), moved, whole.overflow());
        return List.of(
                new Meaning(meaning.arguments(), meaning.arguments(), changes),
                new Meaning(meaning.results(), meaning.arguments(), List.of(move)));
    }

    /** Moves each lane to the low half of a wider one, and then extends it there. */
    private static List<Meaning> widening(Meaning meaning) {
        List<LaneAssignment> moves = new ArrayList<>();
        List<LaneAssignment> changes = new ArrayList<>();
        for (LaneAssignment whole : meaning.assignments()) {
            if (!(whole.value() instanceof Read read)
                    || 2 * read.type().bits() != whole.type().bits()) {
                return List.of();
            }
            Read unsigned = new Read(read.source(), new IntType(read.type().bits(), false), read.index());
            Read moved = new Read(whole.target(), read.type(), new Index(2, 0, whole.lanes()));
            moves.add(new LaneAssignment(whole.target(), whole.type(), unsigned, whole.overflow()));
            changes.add(new LaneAssignment(whole.target(), whole.type(), moved, whole.overflow()));
        }
        return List.of(
                new Meaning(meaning.results(), meaning.arguments(), moves),
                new Meaning(meaning.results(), meaning.results(), changes));
    }

    /** The operators with constants at the top of an expression, on another lane of the same type. */
    private static LaneExpr appliedTo(LaneExpr expr, Read lane) {
        return expr instanceof Apply apply && hasConstant(apply)
                ? new Apply(
                        apply.operator(), List.of(appliedTo(apply.operand(0), lane), apply.operand(1)), apply.range())
                : lane;
    }

    private static boolean hasConstant(LaneExpr expr) {
        return expr.operands().size() == 2 && expr.operands().get(1) instanceof Constant;
    }

    /** Those of the lanes that an expression chooses among; none if it does more. */
    private static Stream<IntType> typesRead(LaneExpr expr) {
        if (expr instanceof Apply apply && apply.operator() == LaneOperator.SELECT) {
            return Stream.concat(typesRead(apply.operand(1)), typesRead(apply.operand(2)));
        }
        return expr instanceof Read read ? Stream.of(read.type()) : Stream.empty();
    }
}
