package hvx.prove.path;

import hvx.core.ir.Shapes;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;

/** The bytes that one side's program holds, and never changes. */
public final class ConstantMemory {
    /** Gives the byte at each distance from the start. */
    private record Piece(long start, int size, IntUnaryOperator bytes) {}

    private static final int MOST_BYTES = 1 << 16;

    private final SymbolicCall call;
    private final NavigableMap<Long, Piece> pieces = new TreeMap<>();
    private final Map<Long, Contents> tables = new HashMap<>();

    ConstantMemory(SymbolicCall call) {
        this.call = call;
    }

    void add(int start, int size, IntUnaryOperator bytes) {
        if (size <= MOST_BYTES) {
            pieces.put(Integer.toUnsignedLong(start), new Piece(Integer.toUnsignedLong(start), size, bytes));
        }
    }

    boolean seemsToHold(BitVector address) {
        return pieceAt(address).isPresent();
    }

    BitVector holds(BitVector address, BitVector size) {
        Piece piece = pieceAt(address).orElseThrow();
        BitVector offset = address.plus(-piece.start);
        return offset.below(piece.size)
                .and(offset.of(piece.size).minus(offset).below(size).not());
    }

    Contents around(BitVector address) {
        Piece piece = pieceAt(address).orElseThrow();
        return tables.computeIfAbsent(
                piece.start,
                start -> Contents.unwritten(LaneRow.of(call.all.table(
                        Byte.SIZE,
                        Shapes.listOf(piece.size, at -> BigInteger.valueOf(piece.bytes.applyAsInt(at) & 0xff)),
                        Contents.address(call.all).plus(-start)))));
    }

    private Optional<Piece> pieceAt(BitVector address) {
        long example = call.exampleOf(address);
        return Optional.ofNullable(pieces.floorEntry(example))
                .map(Map.Entry::getValue)
                .filter(piece -> example - piece.start < piece.size);
    }
}
