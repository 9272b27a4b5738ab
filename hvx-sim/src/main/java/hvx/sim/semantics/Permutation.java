package hvx.sim.semantics;

import hvx.core.meaning.LaneAssignment;
import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneExpr.Apply;
import hvx.core.meaning.LaneExpr.Read;
import hvx.core.meaning.LaneOperator;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import hvx.sim.operand.Datum;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * An operation that only moves the lanes of one or two vectors, in a fixed way or as a byte of a scalar says. Working out
 * each lane's source would take far longer than moving it, so its expression runs once, on bytes that hold their own places.
 */
public final class Permutation {
    /** How many values the steering byte has. */
    public static final int CONTROLS = 1 << Byte.SIZE;

    /** The source of a byte that is cleared. */
    public static final int ZERO = -1;

    /** A vector that is written, and for each of its bytes a place among the bytes of the arguments, laid end to end. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Target(int position, int half, int[] sources) {}

    private final Meaning meaning;
    private final OperationCode operation;

    private Permutation(Meaning meaning, OperationCode operation) {
        this.meaning = meaning;
        this.operation = operation;
    }

    static Optional<Permutation> of(Meaning meaning, OperationCode operation) {
        return suits(meaning) ? Optional.of(new Permutation(meaning, operation)) : Optional.empty();
    }

    static boolean suits(Meaning meaning) {
        List<ValueKind> kinds = meaning.arguments();
        int vectors = Collections.frequency(kinds, ValueKind.VECTOR);
        List<ValueKind> rest = kinds.subList(vectors, kinds.size());
        boolean suits = vectors > 0 && vectors <= 2 && (rest.isEmpty() || rest.equals(List.of(ValueKind.WORD)));
        for (LaneAssignment assignment : meaning.assignments()) {
            suits = suits && !assignment.target().kind().isScalar() && onlyMoves(assignment.value(), assignment);
        }
        return suits;
    }

    public boolean isSteered() {
        return meaning.arguments().contains(ValueKind.WORD);
    }

    /** Whether it widens lanes, with zeroes. */
    boolean mayClear() {
        return targets(0).stream()
                .anyMatch(target -> Arrays.stream(target.sources()).anyMatch(at -> at == ZERO));
    }

    /** The position of the first argument among an operation's vectors. */
    int firstArgument() {
        return meaning.results().size();
    }

    /** A pair counts as two. */
    public int vectorsWritten() {
        return meaning.assignments().size();
    }

    /** What it does for one value of the steering byte. */
    public List<Target> targets(int control) {
        VectorDatum[] places = runOn(place -> place, control);
        VectorDatum[] ones = runOn(place -> 1, control);
        List<Target> targets = new ArrayList<>();
        for (LaneAssignment assignment : meaning.assignments()) {
            int position = assignment.target().position();
            int half = assignment.target().half();
            int[] sources = new int[places[position].part(half).bytes()];
            for (int at = 0; at < sources.length; at++) {
                boolean isMoved = ones[position].part(half).unsignedByte(at) != 0;
                sources[at] = isMoved ? places[position].part(half).unsignedByte(at) : ZERO;
            }
            targets.add(new Target(position, half, sources));
        }
        return targets;
    }

    /** Operands that are all zeroes, in the order that the operation takes them. */
    private VectorDatum[] blankOperands() {
        int bytes = meaning.assignments().get(0).target().bits() / Byte.SIZE;
        return Stream.concat(meaning.results().stream(), meaning.arguments().stream())
                .filter(kind -> !kind.isScalar())
                .map(kind -> (VectorDatum) Datum.zero(kind, bytes))
                .toArray(VectorDatum[]::new);
    }

    private VectorDatum[] runOn(IntUnaryOperator byteAt, int control) {
        VectorDatum[] vectors = blankOperands();
        for (int k = firstArgument(), place = 0; k < vectors.length; k++) {
            for (int at = 0; at < vectors[k].part(0).bytes(); at++) {
                vectors[k].part(0).setByte(at, byteAt.applyAsInt(place++));
            }
        }
        operation.apply(new Status(), vectors, control, 0, 0, 0);
        return vectors;
    }

    private static boolean onlyMoves(LaneExpr value, LaneAssignment assignment) {
        Set<LaneExpr> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        if (value instanceof Apply apply && apply.operator() == LaneOperator.SELECT) {
            return isSteering(apply.operand(0), seen)
                    && onlyMoves(apply.operand(1), assignment)
                    && onlyMoves(apply.operand(2), assignment);
        }
        return value instanceof Read read
                && !read.source().kind().isScalar()
                && (read.type().bits() >= assignment.type().bits()
                        || !read.type().isSigned())
                && isSteering(read.index(), seen);
    }

    /** Whether it reads no more than the scalar's low byte. */
    private static boolean isSteering(LaneExpr expr, Set<LaneExpr> seen) {
        if (expr instanceof Read read) {
            boolean isFirstLane = read.index().range().bits() == 0;
            return read.source().kind().isScalar() && isFirstLane && read.type().bits() <= Byte.SIZE;
        }
        for (LaneExpr operand : expr.operands()) {
            if (seen.add(operand) && !isSteering(operand, seen)) {
                return false;
            }
        }
        return true;
    }
}
