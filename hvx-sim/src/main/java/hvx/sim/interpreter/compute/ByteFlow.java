package hvx.sim.interpreter.compute;

import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import hvx.sim.semantics.Meaning;
import hvx.sim.semantics.Shape;
import java.util.regex.Pattern;

/** Which bytes of its arguments each byte of an instruction's result depends on. */
public final class ByteFlow {
    private static final Pattern MOVES_BYTES = Pattern.compile("V6_(vl?alignbi?|vror|vmux|vswap|lo|hi|vandvn?qv"
            + "|vcombine|vassignp?|vshuff?(vdd|[eo]{0,2}[bh])?|vdeal(vdd|b|h|b4w)?|vpack[eo][bh]|vunpacku?[bh]|vr?delta"
            + "|vlutvvb(_oracc)?|extractw)");

    private final boolean movesBytes;
    private final boolean[] isMoved;
    private final int laneBytes;

    /** Takes the operation as the instruction table spells it. */
    public ByteFlow(String operation, Meaning meaning, int vectorBytes) {
        this.movesBytes = MOVES_BYTES.matcher(operation).matches();
        this.isMoved = new boolean[meaning.arguments().size()];
        for (int index = 0; index < isMoved.length; index++) {
            Shape shape = meaning.arguments().get(index);
            // The second vector of a vdelta says how to move the first, and the indexes of a lookup its table.
            isMoved[index] = movesBytes
                    && (shape == Shape.VECTOR || shape == Shape.VECTOR_PAIR)
                    && !(index == 1 && operation.contains("delta"))
                    && !(index == isMoved.length - 3 && operation.contains("vlut"));
        }
        // The table gives the predicate conversions words, as their scalar repeats by words; yet no byte reaches
        // another. Nor does an index of a lookup.
        this.laneBytes = operation.matches("V6_(vand(n?q|v)rt.*|vlutvvb(_oracc)?)")
                ? 1
                : Intrinsics.find("llvm.hexagon." + operation)
                        .map(Intrinsic::laneBytes)
                        .filter(bytes -> bytes > 0)
                        .orElse(vectorBytes);
    }

    /** Whether it only moves bytes, so that running it on their marks gives the result's. */
    public boolean movesBytes() {
        return movesBytes;
    }

    /** Whether this argument's bytes are the ones that are moved. */
    public boolean moves(int argument) {
        return isMoved[argument];
    }

    /** A byte of any other vector argument reaches this many of the result, in the same place. */
    public int laneBytes() {
        return laneBytes;
    }
}
