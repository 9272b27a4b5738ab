package hvx.sim.verify.contract;

import hvx.core.ir.Detail;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.List;
import java.util.Optional;

/** Something that the input does and that the candidate must do too, in the same order. */
public sealed interface Event {
    CodeLocation place();

    /** What the candidate must store or pass. */
    default List<MarkedBytes> values() {
        return List.of();
    }

    /** What memory must hold for others to see. */
    default Optional<Snapshot> published() {
        return Optional.empty();
    }

    /** A volatile or atomic access, with the value if it is a store. */
    record Ordered(CodeLocation place, int address, int size, Optional<MarkedBytes> stored) implements Event {
        @Override
        public List<MarkedBytes> values() {
            return stored.stream().toList();
        }

        public boolean overlaps(boolean stores, int start, int length) {
            return stored.isPresent() == stores && start - address < size && address - start < length;
        }

        /** Whether it is half of an atomic update, which machine code makes of a locked load and store. */
        boolean isUpdate() {
            return place instanceof CodeLocation.InIr in
                    && (in.instruction().is(Opcode.ATOMICRMW)
                            || in.instruction().is(Opcode.CMPXCHG));
        }

        /** Whether no register fits it, so that it must be widened or cut. */
        boolean isDivisible(int vectorBytes) {
            return !isScalar() && size != vectorBytes;
        }

        boolean isScalar() {
            return size <= Long.BYTES
                    && Integer.bitCount(size) == 1
                    && place instanceof CodeLocation.InIr in
                    && in.instruction().detail() instanceof Detail.Memory stated
                    && stated.alignment() >= size;
        }
    }

    /** A fence, with what was written for others to see since the last one. */
    record Fence(CodeLocation place, Snapshot visible) implements Event {
        @Override
        public Optional<Snapshot> published() {
            return Optional.of(visible);
        }
    }

    /**
     * A call of a function that the module does not define.
     *
     * @param passed the types of the result and of all arguments, unnamed ones too
     * @param arguments for a structure that is passed by value, its bytes
     * @param visible what the callee may read, of the bytes written since the last such call
     * @param disturbs whether the callee may write memory
     */
    record Call(
            CodeLocation place,
            String callee,
            Type.Signature passed,
            Detail.Call form,
            List<MarkedBytes> arguments,
            MarkedBytes result,
            Optional<Snapshot> visible,
            boolean disturbs)
            implements Event {
        @Override
        public List<MarkedBytes> values() {
            return arguments;
        }

        @Override
        public Optional<Snapshot> published() {
            return visible;
        }
    }
}
