package hvx.align.pipeline;

import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;

/** What a {@link Node} does in each iteration. */
sealed interface Operation {
    default Type type(int vectorBytes) {
        return new Type.Vector(vectorBytes / Integer.BYTES, Type.I32);
    }

    /** Whether this instance is like those in the middle of the loop, so that the kernel can hold it. */
    default boolean isPlain(Iteration at) {
        return true;
    }

    default boolean reads(int input, Iteration at) {
        return true;
    }

    /** Whether an instance that nothing reads has to run all the same. */
    default boolean acts(Iteration at) {
        return false;
    }

    sealed interface BlockAccess extends Operation {
        Track track();

        int block();

        /** The bytes from block 0 of iteration 0 to this block of another. */
        default int offset(int iteration) {
            return iteration * track().stream().step() + block() * track().vectorBytes();
        }
    }

    record Invariant(Value value, boolean isRotated) implements Operation {
        @Override
        public Type type(int vectorBytes) {
            return value.type();
        }
    }

    /** An instruction of the input. In a shifted phase it also runs on the foreign bytes beyond the edges. */
    record Copy(Instruction original, boolean isShifted, boolean hasEffect) implements Operation {
        @Override
        public Type type(int vectorBytes) {
            return original.type();
        }

        @Override
        public boolean isPlain(Iteration at) {
            return isShifted || at.isReal();
        }

        @Override
        public boolean acts(Iteration at) {
            return hasEffect && at.isReal();
        }
    }

    /** What a phi holds in the next iteration; before the first, that is its start. */
    record Carry(Instruction phi) implements Operation {
        @Override
        public Type type(int vectorBytes) {
            return phi.type();
        }

        @Override
        public boolean isPlain(Iteration at) {
            return at.isReal();
        }

        @Override
        public boolean reads(int input, Iteration at) {
            return at.isReal();
        }
    }

    /** Loads a block. One that may lie outside the stream is replaced by the nearest inside. */
    record Load(Track track, int block) implements BlockAccess {
        @Override
        public boolean isPlain(Iteration at) {
            return track.isSafe(block, at);
        }
    }

    /** Makes a window from a block and the one below it. */
    record ToWindow(Track track) implements Operation {}

    /** Takes the register that starts so many bytes into the lower of two windows. */
    record Slide(int bytes) implements Operation {}

    record Join(Type joined) implements Operation {
        @Override
        public Type type(int vectorBytes) {
            return joined;
        }
    }

    record Part(int index) implements Operation {}

    /** One register of a mask, with its bits spread over the lanes of a type. */
    record MaskPart(Type masked, int index) implements Operation {}

    record ToPredicate() implements Operation {
        @Override
        public Type type(int vectorBytes) {
            return new Type.Vector(vectorBytes, Type.I1);
        }
    }

    /** Makes a block from a window and the one below it. At the edges only one of them exists. */
    record ToBlock(Track track, int block) implements Operation {
        @Override
        public boolean isPlain(Iteration at) {
            return reads(0, at) && reads(1, at);
        }

        @Override
        public boolean reads(int input, Iteration at) {
            return track.mayHoldBytes(block - input, at);
        }
    }

    /** Stores a block, under a mask if there is a second input. At the edges, bytes outside the stream are masked. */
    record Store(Track track, int block) implements BlockAccess {
        @Override
        public boolean isPlain(Iteration at) {
            return track.extent(at).contains(track.whereabouts(block));
        }

        @Override
        public boolean acts(Iteration at) {
            return track.extent(at).overlaps(track.whereabouts(block));
        }
    }
}
