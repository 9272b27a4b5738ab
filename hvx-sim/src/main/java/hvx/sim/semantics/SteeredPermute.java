package hvx.sim.semantics;

import static hvx.sim.semantics.Permutation.CONTROLS;
import static java.util.Objects.requireNonNull;

import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Runs a permutation that a scalar steers, such as {@code valign} or {@code vshuff}, by copying the runs that it makes. */
final class SteeredPermute implements OperationCode {
    private static final VarHandle HALVES =
            MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

    /** Runs of one length from one vector to another. Each start is a source's offset above a target's. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Runs(int source, int target, int half, int length, int[] starts) {}

    private final Permutation permutation;

    private final AtomicReferenceArray<@Nullable List<Runs>> plans = new AtomicReferenceArray<>(CONTROLS);

    SteeredPermute(Permutation permutation) {
        this.permutation = permutation;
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
        List<Runs> plan = new ArrayList<>();
        for (Permutation.Target target : permutation.targets(control)) {
            for (int source = 0; source < 2; source++) {
                int from = permutation.firstArgument() + source;
                for (var runs : startsByLength(target.sources(), source).entrySet()) {
                    plan.add(new Runs(from, target.position(), target.half(), runs.getKey(), runs.getValue()));
                }
            }
        }
        return List.copyOf(plan);
    }

    private static Map<Integer, int[]> startsByLength(int[] places, int source) {
        Map<Integer, int[]> byLength = new TreeMap<>();
        int end = (source + 1) * places.length;
        for (int at = 0, length; at < places.length; at += length) {
            int first = places[at];
            length = 1;
            if (first / places.length == source) {
                while (at + length < places.length && first + length < end && places[at + length] == first + length) {
                    length++;
                }
                int[] starts = byLength.getOrDefault(length, new int[0]);
                starts = Arrays.copyOf(starts, starts.length + 1);
                starts[starts.length - 1] = first % places.length << 8 | at;
                byLength.put(length, starts);
            }
        }
        return byLength;
    }
}
