package hvx.sim.semantics;

import static java.util.Objects.requireNonNull;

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
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * Runs an operation that moves the lanes of one or two vectors as a byte of a scalar says, such as {@code valign} or
 * {@code vshuff}. Working out each lane's source would take far longer than moving it. So the expression runs once for
 * each value of that byte, on bytes that hold their own places, and from then on the runs that it made are copied.
 */
final class SteeredPermute implements OperationCode {
    private static final int CONTROLS = 1 << Byte.SIZE;
    private static final VarHandle HALVES =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

    /** Runs of one length from one vector to another. Each start is a source's offset above a target's. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Runs(int source, int target, int half, int length, int[] starts) {}

    private final Meaning meaning;
    private final OperationCode byLanes;

    private final AtomicReferenceArray<@Nullable List<Runs>> plans = new AtomicReferenceArray<>(CONTROLS);

    SteeredPermute(Meaning meaning, OperationCode byLanes) {
        this.meaning = meaning;
        this.byLanes = byLanes;
    }

    static boolean suits(Meaning meaning) {
        List<ValueKind> kinds = meaning.arguments();
        int vectors = Collections.frequency(kinds, ValueKind.VECTOR);
        boolean suits = vectors <= 2 && kinds.size() == vectors + 1 && kinds.get(vectors) == ValueKind.WORD;
        for (LaneAssignment assignment : meaning.assignments()) {
            suits = suits && !assignment.target().kind().isScalar() && onlyMoves(assignment.value(), assignment);
        }
        return suits;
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
                && read.type().bits() == assignment.type().bits()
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

    @Override
    public long apply(Status status, VectorDatum @Nullable [] vectors, long a, long b, long c, long d) {
        int control = (int) a & (CONTROLS - 1);
        List<Runs> plan = plans.get(control);
        if (plan == null) {
            plan = plan(control);
            plans.set(control, plan);
        }
        for (int i = 0; i < plan.size(); i++) {
            Runs runs = plan.get(i);
            byte[] from = requireNonNull(vectors)[runs.source()].part(0).array();
            copy(
                    runs.starts(),
                    runs.length(),
                    from,
                    vectors[runs.target()].part(runs.half()).array());
        }
        return 0;
    }

    private static void copy(int[] starts, int length, byte[] from, byte[] to) {
        if (length == 1) {
            for (int start : starts) {
                // Masked so, the indexes need no checks.
                to[start & (to.length - 1)] = from[start >> 8 & (from.length - 1)];
            }
        } else if (length == Short.BYTES) {
            for (int start : starts) {
                HALVES.set(to, start & 0xff, (short) HALVES.get(from, start >> 8));
            }
        } else {
            for (int start : starts) {
                System.arraycopy(from, start >> 8, to, start & 0xff, length);
            }
        }
    }

    private List<Runs> plan(int control) {
        int bytes = meaning.assignments().get(0).target().bits() / Byte.SIZE;
        int results = meaning.results().size();
        VectorDatum[] vectors = new VectorDatum[results + meaning.arguments().size() - 1];
        for (int k = 0; k < vectors.length; k++) {
            vectors[k] =
                    (VectorDatum) Datum.zero(k < results ? meaning.results().get(k) : ValueKind.VECTOR, bytes);
            for (int at = 0; k >= results && at < bytes; at++) {
                vectors[k].part(0).setByte(at, (k - results) * bytes + at);
            }
        }
        byLanes.apply(new Status(), vectors, control, 0, 0, 0);
        List<Runs> plan = new ArrayList<>();
        for (LaneAssignment assignment : meaning.assignments()) {
            int target = assignment.target().position();
            int half = assignment.target().half();
            for (int source = results; source < vectors.length; source++) {
                for (var runs : startsByLength(vectors[target].part(half), source - results)
                        .entrySet()) {
                    plan.add(new Runs(source, target, half, runs.getKey(), runs.getValue()));
                }
            }
        }
        return List.copyOf(plan);
    }

    private static Map<Integer, int[]> startsByLength(Vector places, int source) {
        Map<Integer, int[]> byLength = new TreeMap<>();
        int end = (source + 1) * places.bytes();
        for (int at = 0, length; at < places.bytes(); at += length) {
            int first = places.unsignedByte(at);
            length = 1;
            if (first / places.bytes() == source) {
                while (at + length < places.bytes()
                        && first + length < end
                        && places.unsignedByte(at + length) == first + length) {
                    length++;
                }
                int[] starts = byLength.getOrDefault(length, new int[0]);
                starts = Arrays.copyOf(starts, starts.length + 1);
                starts[starts.length - 1] = first % places.bytes() << 8 | at;
                byLength.put(length, starts);
            }
        }
        return byLength;
    }
}
