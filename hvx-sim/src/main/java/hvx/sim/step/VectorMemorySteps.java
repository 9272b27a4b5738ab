package hvx.sim.step;

import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Vtcm;
import hvx.sim.methods.ElementMemory;
import hvx.sim.methods.ScatterGather;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPredicate;
import hvx.sim.state.Host;
import org.jspecify.annotations.Nullable;

/** The steps of vector loads, stores, gathers and scatters. */
public final class VectorMemorySteps {
    private VectorMemorySteps() {}

    /** Where a vector access goes. The mask clears the bits that a {@code vmem} ignores. */
    public record Place(Memory memory, AccessType kind, int base, int offset, int addressMask) {
        int address(int[] r) {
            int stated = r[base] + offset;
            AccessObserver observer = memory.observer();
            if (observer != null && (stated & ~addressMask) != 0) {
                observer.lowBitsDropped(kind, stated);
            }
            return stated & addressMask;
        }

        public byte[][] knownPages() {
            return memory.knownPages(kind);
        }

        /** The same address, without a word to the observer. */
        public int unobserved(int[] r) {
            return (r[base] + offset) & addressMask;
        }
    }

    /** Faults if a later step of the packet would, while nothing has changed yet. */
    public record Probe(Place place, int size) implements Step {
        @Override
        public void run(int[] r) {
            place.memory().require(place.kind(), place.unobserved(r), size);
        }

        @Override
        public void compile(StepWriter code) {
            code.vectors.probe(code, this);
        }
    }

    public record Load(Place place, Vector to) implements Step {
        @Override
        public void run(int[] r) {
            place.memory().read(place.kind(), place.address(r), to.array(), 0, to.bytes());
        }

        @Override
        public void compile(StepWriter code) {
            code.vectors.load(code, this);
        }
    }

    public record Store(Place place, Vector from) implements Step {
        @Override
        public void run(int[] r) {
            place.memory().write(place.kind(), place.address(r), from.array(), 0, from.bytes());
        }

        @Override
        public void compile(StepWriter code) {
            code.vectors.store(code, this);
        }
    }

    public record MaskedStore(Place place, Vector from, VectorPredicate mask, boolean isNegated) implements Step {
        @Override
        public void run(int[] r) {
            long flip = isNegated ? -1 : 0;
            int address = place.unobserved(r);
            byte[] chunk = place.memory().knownChunk(place.kind(), address, from.bytes());
            if (chunk != null && place.memory().observer() == null && address % Long.BYTES == 0) {
                blend(chunk, (address & (Memory.CHUNK_BYTES - 1)) / Long.BYTES, flip);
                return;
            }
            long high = from.bytes() > Long.SIZE ? mask.chunk(1) ^ flip : 0;
            place.memory()
                    .writeMasked(
                            place.kind(), place.address(r), from.array(), 0, from.bytes(), mask.chunk(0) ^ flip, high);
        }

        /** Eight bytes at a time, and so as fast for any mask. */
        private void blend(byte[] chunk, int first, long flip) {
            for (int i = 0; i < from.bytes() / Long.BYTES; i++) {
                long old = Vector.getLong(chunk, first + i);
                long enabled = Vector.getLong(mask.mask().array(), i) ^ flip;
                Vector.putLong(chunk, first + i, old ^ ((old ^ Vector.getLong(from.array(), i)) & enabled));
            }
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(place.base()).showPacket().callOut(this);
        }
    }

    /** Faults unless a gather may put its result here. */
    public record GatherTarget(Place place, int size, Host host) implements Step {
        @Override
        public void run(int[] r) {
            ScatterGather.requireTarget(host.vtcm(), place.unobserved(r), size);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(place.base()).attempt(this);
        }
    }

    /** The operands that gathers and scatters share: the region's base and last offset, and each element's offset. */
    public record Elements(
            ScatterGather lanes, @Nullable VectorPredicate mask, int base, int last, VectorDatum offsets) {}

    public record Gather(Elements elements, Vector to, VectorPredicate written, ElementMemory memory) implements Step {
        @Override
        public void run(int[] r) {
            elements.lanes()
                    .gather(
                            to,
                            written,
                            elements.mask(),
                            r[elements.base()],
                            r[elements.last()],
                            elements.offsets(),
                            memory);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(elements.base(), elements.last()).showPacket().callOut(this);
        }
    }

    public record Scatter(Elements elements, Vector from, ElementMemory memory) implements Step {
        @Override
        public void run(int[] r) {
            elements.lanes()
                    .scatter(elements.mask(), r[elements.base()], r[elements.last()], elements.offsets(), from, memory);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(elements.base(), elements.last()).showPacket().callOut(this);
        }
    }

    public record GuestBytes(Memory memory, Host host) implements ElementMemory {
        @Override
        public Vtcm vtcm() {
            return host.vtcm();
        }

        @Override
        public int load(int address) {
            return (int) memory.load(address, 1);
        }

        @Override
        public void store(int address, int value) {
            memory.store(address, 1, value);
        }
    }

    /** Faults where the real accesses would, and changes nothing. */
    public record Rehearsal(Memory memory, Host host) implements ElementMemory {
        @Override
        public Vtcm vtcm() {
            return host.vtcm();
        }

        @Override
        public int load(int address) {
            memory.require(AccessType.LOAD, address, 1);
            return 0;
        }

        @Override
        public void store(int address, int value) {
            memory.require(AccessType.STORE, address, 1);
        }
    }
}
