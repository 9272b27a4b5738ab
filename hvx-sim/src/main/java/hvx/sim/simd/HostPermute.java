package hvx.sim.simd;

import static java.util.Objects.requireNonNull;

import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.semantics.Permutation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** Runs a permutation a host's vector at a time, wherever each of those takes its bytes from at most two others. */
@SuppressWarnings("ArrayRecordComponent") // Its records are never compared.
final class HostPermute implements OperationCode {
    /** One of the host's vectors within an argument, and the order to put its bytes in. */
    private record Source(int position, int at, Object order) {}

    private record Piece(int position, int half, int at, byte[] masks, Source first, Source second) {}

    private final Permutation permutation;
    private final OperationCode otherwise;
    private final int pieceBytes;
    private final PieceShuffler shuffler;
    private final int controlMask;

    /** For each value of the steering byte; empty where some piece has more sources. */
    private final AtomicReferenceArray<Piece @Nullable []> plans = new AtomicReferenceArray<>(Permutation.CONTROLS);

    HostPermute(Permutation permutation, OperationCode otherwise, int pieceBytes, PieceShuffler shuffler) {
        this.permutation = permutation;
        this.otherwise = otherwise;
        this.pieceBytes = pieceBytes;
        this.shuffler = shuffler;
        this.controlMask = permutation.isSteered() ? Permutation.CONTROLS - 1 : 0;
    }

    @Override
    public long apply(Status status, VectorDatum @Nullable [] vectors, long a, long b, long c, long d) {
        int control = (int) a & controlMask;
        Piece[] plan = plans.get(control);
        if (plan == null) {
            plan = plan(control);
            plans.set(control, plan);
        }
        VectorDatum[] operands = requireNonNull(vectors);
        for (Piece piece : plan) {
            shuffler.fill(
                    operands[piece.position()].part(piece.half()).array(),
                    piece.at(),
                    piece.masks(),
                    ((Vector) operands[piece.first().position()]).array(),
                    piece.first().at(),
                    piece.first().order(),
                    ((Vector) operands[piece.second().position()]).array(),
                    piece.second().at(),
                    piece.second().order());
        }
        return plan.length == 0 ? otherwise.apply(status, vectors, a, b, c, d) : 0;
    }

    private Piece[] plan(int control) {
        List<Piece> plan = new ArrayList<>();
        for (Permutation.Target target : permutation.targets(control)) {
            int vectorBytes = target.sources().length;
            for (int at = 0; at < vectorBytes; at += pieceBytes) {
                int[] places = Arrays.copyOfRange(target.sources(), at, at + pieceBytes);
                int[] starts = Arrays.stream(places)
                        .filter(place -> place != Permutation.ZERO)
                        .map(place -> place & -pieceBytes)
                        .distinct()
                        .toArray();
                if (starts.length == 0 || starts.length > 2) {
                    return new Piece[0];
                }
                byte[] masks = new byte[2 * pieceBytes];
                Source first = source(places, starts[0], vectorBytes, masks, 0);
                Source second = source(places, starts[starts.length - 1], vectorBytes, masks, pieceBytes);
                plan.add(new Piece(target.position(), target.half(), at, masks, first, second));
            }
        }
        return plan.toArray(new Piece[0]);
    }

    /** Also sets the mask of the bytes that come from it. */
    private Source source(int[] places, int start, int vectorBytes, byte[] masks, int maskAt) {
        int[] order = new int[pieceBytes];
        for (int i = 0; i < pieceBytes; i++) {
            order[i] = places[i] & (pieceBytes - 1);
            masks[maskAt + i] = (byte) ((places[i] & -pieceBytes) == start ? -1 : 0);
        }
        return new Source(permutation.firstArgument() + start / vectorBytes, start % vectorBytes, VectorApi.order(order));
    }
}
