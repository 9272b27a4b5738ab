package hvx.align.stream;

import hvx.align.dataflow.Iteration;
import hvx.align.dataflow.NodeOperation;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/** The operations that stand for a stream's loads and stores. */
sealed interface BlockOperation extends NodeOperation {
    sealed interface BlockAccess extends BlockOperation {
        Track layout();

        int block();

        /** The access of the input that starts nearest to the block, whose source line it takes. */
        default Instruction origin() {
            return layout().stream()
                    .members()
                    .minBy(member -> Math.abs(layout().stream().offsetOf(member) - offset(0)))
                    .instruction();
        }

        /** The bytes from block 0 of iteration 0 to this block of another. */
        default int offset(int iteration) {
            return iteration * layout().stream().step() + block() * layout().vectorBytes();
        }
    }

    /** An invariant whose pattern moves along with the lanes of a shifted phase. */
    record Rotated(Value value) implements BlockOperation {
        @Override
        public boolean isInvariant() {
            return true;
        }
    }

    /** Loads a block. One that may lie outside the stream is replaced by the nearest inside. */
    record Load(Track layout, int block) implements BlockAccess {
        @Override
        public boolean isPlain(Iteration at) {
            return layout.isSafe(block, at);
        }
    }

    /** Makes a window from a block and the one below it. */
    record ToWindow(Track layout) implements BlockOperation {}

    /** Takes the register that starts so many bytes into the lower of two windows. */
    record Slide(int bytes) implements BlockOperation {}

    record Join(Type joined) implements BlockOperation {}

    record RegisterOf(int index) implements BlockOperation {}

    /** One register of a mask, with its bits spread over the lanes of a type. */
    record MaskRegisterOf(Type.Vector masked, int index) implements BlockOperation {}

    record ToPredicate() implements BlockOperation {}

    /** Makes a block from a window and the one below it. At the edges only one of them exists. */
    record ToBlock(Track layout, int block) implements BlockOperation {
        @Override
        public boolean isPlain(Iteration at) {
            return reads(0, at) && reads(1, at);
        }

        @Override
        public boolean reads(int input, Iteration at) {
            return layout.mayHoldBytes(block - input, at);
        }
    }

    /** Stores a block, under a mask if there is a second input. At the edges, bytes outside the stream are masked. */
    record Store(Track layout, int block) implements BlockAccess {
        @Override
        public boolean isPlain(Iteration at) {
            return layout.extent(at).contains(layout.whereabouts(block));
        }

        @Override
        public boolean acts(Iteration at) {
            return layout.extent(at).overlaps(layout.whereabouts(block));
        }
    }
}
