package hvx.sim.jit;

import hvx.sim.memory.Memory;
import hvx.sim.simd.HostPermute;
import hvx.sim.simd.Mover;
import hvx.sim.simd.VectorLocation;
import hvx.sim.step.RegisterSteps.ComputeVector;
import hvx.sim.step.Step;
import hvx.sim.step.StepWriter;
import hvx.sim.step.VectorMemorySteps.Place;
import org.jspecify.annotations.Nullable;

/**
 * The steps of code that calls kernels. An access takes a short way if it lies in one known chunk and has no observer, and
 * else runs the original step.
 */
@SuppressWarnings("ArrayRecordComponent") // Steps are never compared.
final class KernelSteps {
    private KernelSteps() {}

    record Probe(Place place, byte[][] pages, int size, Step[] original) implements Step {
        @Override
        public void run(int[] r) {
            if (chunkOf(place, pages, place.unobserved(r), size) == null) {
                StepWriter.runApart(original, r);
            }
        }
    }

    record Transfer(Place place, byte[][] pages, byte[] register, Mover mover, boolean isLoad, Step[] original)
            implements Step {
        @Override
        public void run(int[] r) {
            int address = place.unobserved(r);
            int offset = address & (Memory.CHUNK_BYTES - 1);
            byte[] chunk = chunkOf(place, pages, address, register.length);
            if (chunk == null) {
                StepWriter.runApart(original, r);
            } else if (isLoad) {
                mover.move(chunk, offset, register, 0);
            } else {
                mover.move(register, 0, chunk, offset);
            }
        }
    }

    /** A load that copies nothing: see {@link DeferredLoads}. */
    record DeferLoad(Place place, byte[][] pages, int size, VectorLocation register, Step[] original) implements Step {
        @Override
        public void run(int[] r) {
            int address = place.unobserved(r);
            byte[] chunk = chunkOf(place, pages, address, size);
            if (chunk == null) {
                StepWriter.runApart(original, r);
                register.reset();
            } else {
                register.pointAt(chunk, address & (Memory.CHUNK_BYTES - 1));
            }
        }
    }

    record Permute(HostPermute permute, byte[][] vectors, ComputeVector original) implements Step {
        @Override
        public void run(int[] r) {
            if (!permute.apply(vectors, r[original.a()] + original.ka())) {
                original.run(r);
            }
        }
    }

    record Settle(VectorLocation[] registers, Mover mover) implements Step {
        @Override
        public void run(int[] r) {
            for (VectorLocation register : registers) {
                register.settle(mover);
            }
        }
    }

    /** The table of pages is a step's component because the JVM then takes it as a constant, and checks no index. */
    private static byte @Nullable [] chunkOf(Place place, byte[][] pages, int address, int size) {
        return place.memory().observesVectors() ? null : Memory.chunkIn(pages, address, size);
    }
}
