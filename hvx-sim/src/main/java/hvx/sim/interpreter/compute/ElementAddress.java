package hvx.sim.interpreter.compute;

import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.WordLayout;

/** A {@code getelementptr}. Buffers have no known ends, so of {@code inbounds} only the promise not to wrap is held. */
final class ElementAddress implements Runnable {
    private static final long ADDRESS_MASK = 0xffff_ffffL;

    private final Cell result;
    private final Cell base;
    private final Cell[] indices;
    /** What each index is multiplied by, and the offset of the field that it names. One of the two is zero. */
    private final long[] scales;

    private final long[] fields;
    private final boolean noSignedWrap;
    private final boolean noUnsignedWrap;

    ElementAddress(CellOperation node) {
        this.result = node.result();
        this.base = node.operand(0);
        this.indices = node.operands().stream().skip(1).toArray(Cell[]::new);
        this.scales = new long[indices.length];
        this.fields = new long[indices.length];
        this.noSignedWrap = node.has(Flag.INBOUNDS) || node.has(Flag.NUSW);
        this.noUnsignedWrap = node.has(Flag.NUW);
        Type type = new Type.Array(0, ((Detail.Indexing) node.detail()).source());
        for (int index = 0; index < indices.length; index++) {
            if (type instanceof Type.Array || type instanceof Type.Vector) {
                type = type instanceof Type.Array array ? array.element() : Type.scalarOf(type);
                scales[index] = Layout.allocationSize(type) & ADDRESS_MASK;
            } else {
                Type.Struct struct = Layout.structOf(type);
                fields[index] = Layout.fieldOffset(struct, (int) indices[index].words[0]);
                type = struct.fields().get((int) indices[index].words[0]);
            }
        }
    }

    @Override
    public void run() {
        for (int lane = 0; lane < result.words.length; lane++) {
            long address = base.words[wordOf(base, lane)];
            long marks = base.marks[wordOf(base, lane)];
            boolean wraps = false;
            for (int index = 0; index < indices.length; index++) {
                Cell cell = indices[index];
                int word = wordOf(cell, lane);
                long count = WordLayout.signExtend(cell.words[word], Math.min(cell.width(), Integer.SIZE));
                long offset = count * scales[index] + fields[index];
                address += offset;
                marks |= cell.marks[word];
                boolean leaves = (address & ADDRESS_MASK) != address;
                wraps |= (noSignedWrap && (leaves || offset != (int) offset))
                        || (noUnsignedWrap && (leaves || offset < 0));
            }
            result.set(lane, address & ADDRESS_MASK, wraps || Marks.anyPoison(marks));
        }
    }

    /** A scalar serves every lane. */
    private static int wordOf(Cell cell, int lane) {
        return cell.lanes() == 1 ? 0 : lane * cell.shape.wordsPerLane;
    }
}
