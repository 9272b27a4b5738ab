package hvx.sim.simd;

import hvx.sim.semantics.Permutation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Runs a permutation a host's vector at a time, wherever each of those takes its bytes from at most two others. */
@SuppressWarnings("ArrayRecordComponent") // Its records are never compared.
public final class HostPermute {
    /** One of the host's vectors within an argument, and the order to put its bytes in. */
    private record Source(int vector, int at, Object order) {}

    private record Piece(int vector, int at, byte[] masks, Source first, Source second) {}

    /** Bytes that lie in order within one argument, as each half of a {@code valign}'s do. */
    private record Run(int vector, int at, int source, int sourceAt, int bytes) {}

    private record Plan(Run[] runs, Piece[] pieces, boolean isComplete) {}

    private final Permutation permutation;
    private final int pieceBytes;
    private final PieceShuffler shuffler;
    private final int controlMask;

    /** For each value of the steering byte. */
    private final AtomicReferenceArray<@Nullable Plan> plans = new AtomicReferenceArray<>(Permutation.CONTROLS);

    HostPermute(Permutation permutation, VectorApi api) {
        this.permutation = permutation;
        this.pieceBytes = api.bytes();
        this.shuffler = api.shuffler();
        this.controlMask = permutation.isSteered() ? Permutation.CONTROLS - 1 : 0;
    }

    /**
     * Returns false, having done nothing, if the permutation that the scalar asks for is too scattered.
     *
     * @param vectors the results and then the arguments, with a pair as its halves
     */
    public boolean apply(byte[][] vectors, int scalar) {
        int control = scalar & controlMask;
        Plan plan = plans.get(control);
        if (plan == null) {
            plan = plan(control);
            plans.set(control, plan);
        }
        for (Run run : plan.runs()) {
            System.arraycopy(vectors[run.source()], run.sourceAt(), vectors[run.vector()], run.at(), run.bytes());
        }
        for (Piece piece : plan.pieces()) {
            Source first = piece.first();
            Source second = piece.second();
            shuffler.fill(
                    vectors[piece.vector()],
                    piece.at(),
                    piece.masks(),
                    vectors[first.vector()],
                    first.at(),
                    first.order(),
                    vectors[second.vector()],
                    second.at(),
                    second.order());
        }
        return plan.isComplete();
    }

    private Plan plan(int control) {
        List<Run> runs = new ArrayList<>();
        List<Piece> pieces = new ArrayList<>();
        List<Permutation.Target> targets = permutation.targets(control);
        for (int result = 0; result < targets.size(); result++) {
            Permutation.Target target = targets.get(result);
            int vectorBytes = target.sources().length;
            List<Run> copies = runsOf(result, target.sources(), targets.size());
            if (copies.size() <= vectorBytes / pieceBytes
                    && Arrays.stream(target.sources()).noneMatch(place -> place == Permutation.ZERO)) {
                runs.addAll(copies);
                continue;
            }
            for (int at = 0; at < vectorBytes; at += pieceBytes) {
                int[] places = Arrays.copyOfRange(target.sources(), at, at + pieceBytes);
                int[] starts = Arrays.stream(places)
                        .filter(place -> place != Permutation.ZERO)
                        .map(place -> place & -pieceBytes)
                        .distinct()
                        .toArray();
                if (starts.length == 0 || starts.length > 2) {
                    return new Plan(new Run[0], new Piece[0], false);
                }
                byte[] masks = new byte[2 * pieceBytes];
                Source first = source(places, starts[0], vectorBytes, masks, 0);
                Source second = source(places, starts[starts.length - 1], vectorBytes, masks, pieceBytes);
                pieces.add(new Piece(result, at, masks, first, second));
            }
        }
        return new Plan(runs.toArray(new Run[0]), pieces.toArray(new Piece[0]), true);
    }

    private static List<Run> runsOf(int result, int[] places, int firstArgument) {
        List<Run> runs = new ArrayList<>();
        for (int at = 1, start = 0; at <= places.length; at++) {
            if (at == places.length || places[at] != places[at - 1] + 1 || places[at] % places.length == 0) {
                runs.add(new Run(
                        result,
                        start,
                        firstArgument + places[start] / places.length,
                        places[start] % places.length,
                        at - start));
                start = at;
            }
        }
        return runs;
    }

    /** Also sets the mask of the bytes that come from it. */
    private Source source(int[] places, int start, int vectorBytes, byte[] masks, int maskAt) {
        int[] order = new int[pieceBytes];
        for (int i = 0; i < pieceBytes; i++) {
            order[i] = places[i] & (pieceBytes - 1);
            masks[maskAt + i] = (byte) ((places[i] & -pieceBytes) == start ? -1 : 0);
        }
        return new Source(
                permutation.vectorsWritten() + start / vectorBytes, start % vectorBytes, VectorApi.order(order));
    }
}
