package hvx.sim.methods;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.Unit;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Vtcm;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The lane logic of {@code vscatter} and {@code vgather}. Each element has an offset into a region of memory. A byte
 * that falls outside the region, or whose mask bit is clear, is dropped. The region is rounded to whole elements, as are
 * the offsets of a scatter that accumulates.
 *
 * @param accumulates whether a scatter adds to memory
 */
public record ScatterGather(boolean isGather, int elementBytes, boolean isMasked, boolean accumulates) {
    public static Optional<ScatterGather> find(HexagonOp op) {
        Form form = op.findForm().orElse(null);
        boolean scatters = op.unit() == Unit.SCATTER || op.unit() == Unit.SCATTER_DV;
        if (form == null || !(scatters || form.isGather())) {
            return Optional.empty();
        }
        List<Operand> arguments = form.arguments();
        Operand offsets = arguments.get(arguments.size() - (scatters ? 2 : 1));
        // A pair of words holds the offsets of one vector of halves.
        int elementBytes = offsets.kind() == Operand.Kind.VECTOR_PAIR
                ? Short.BYTES
                : offsets.lanes().bits() / Byte.SIZE;
        boolean isMasked = arguments.get(0).kind() == Operand.Kind.VECTOR_PREDICATE;
        return Optional.of(new ScatterGather(!scatters, elementBytes, isMasked, scatters && op.has(Property.READS)));
    }

    /**
     * Reads the elements into {@code d}, and marks in {@code written} the bytes that were not dropped.
     *
     * @param lastOffset the offset of the region's last byte
     */
    public void gather(
            Vector d,
            VectorPredicate written,
            @Nullable VectorPredicate mask,
            int base,
            int lastOffset,
            VectorDatum offsets,
            ElementMemory memory) {
        requireLength(lastOffset);
        for (int i = 0; i < d.bytes(); i++) {
            long offset = offsetOfByte(offsets, i);
            boolean taken = isTaken(mask, i, offset, lastOffset);
            if (taken) {
                memory.vtcm().require("a gather reads", (base & -elementBytes) + (int) offset);
            }
            written.set(i, taken);
            d.setByte(i, taken ? memory.load((base & -elementBytes) + (int) offset) : 0);
        }
    }

    /** Writes the elements in ascending order, so that of two with one offset the higher wins. */
    public void scatter(
            @Nullable VectorPredicate mask,
            int base,
            int lastOffset,
            VectorDatum offsets,
            Vector data,
            ElementMemory memory) {
        requireLength(lastOffset);
        int carry = 0;
        for (int i = 0; i < data.bytes(); i++) {
            long offset = offsetOfByte(offsets, i);
            if (isTaken(mask, i, offset, lastOffset)) {
                int address = (base & -elementBytes) + (int) offset;
                memory.vtcm().require("a scatter writes", address);
                int value = data.unsignedByte(i);
                if (accumulates) {
                    value += (memory.load(address) & 0xff) + (i % elementBytes == 0 ? 0 : carry);
                    carry = value >> Byte.SIZE;
                }
                memory.store(address, value & 0xff);
            }
        }
    }

    /** Faults unless a gather may put a vector of this size into the block at this address. */
    public static void requireTarget(Vtcm vtcm, int block, int vectorBytes) {
        vtcm.require("a gather writes", block);
        vtcm.require("a gather writes", block + vectorBytes - 1);
    }

    private void requireLength(int lastOffset) {
        if (lastOffset < 0) {
            String what = isGather ? "a gather" : "a scatter";
            throw new Fault(
                    Fault.Kind.BAD_REGION,
                    "the region of " + what + " has a negative length: its last offset is " + lastOffset);
        }
    }

    private long offsetOfByte(VectorDatum offsets, int i) {
        int element = i / elementBytes;
        long offset = offsets instanceof VectorPair pair
                ? VectorLane.UW.get(pair.holding(element), element >> 1)
                : (elementBytes == Integer.BYTES ? VectorLane.UW : VectorLane.UH).get((Vector) offsets, element);
        return (accumulates ? offset & -elementBytes : offset) + i % elementBytes;
    }

    private boolean isTaken(@Nullable VectorPredicate mask, int i, long offset, int lastOffset) {
        return offset <= Integer.toUnsignedLong(lastOffset | (elementBytes - 1)) && (mask == null || mask.get(i));
    }
}
