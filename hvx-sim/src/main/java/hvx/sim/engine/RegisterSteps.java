package hvx.sim.engine;

import hvx.sim.semantics.Histogram;
import hvx.sim.semantics.Operation;
import hvx.sim.semantics.Status;
import hvx.sim.semantics.Vector;
import hvx.sim.semantics.VectorDatum;
import hvx.sim.semantics.VectorPredicate;
import org.jspecify.annotations.Nullable;

/** The steps that go from registers to registers. */
@SuppressWarnings("ArrayRecordComponent") // Steps are never compared, and Operation takes an array.
final class RegisterSteps {
    private RegisterSteps() {}

    /** Also serves as a copy, a constant and a jump. */
    record Add(int to, int from, int constant) implements Step {
        static Add copy(int to, Input from) {
            return new Add(to, from.low(), from.constant());
        }

        @Override
        public void run(int[] r) {
            r[to] = r[from] + constant;
        }
    }

    record AddIf(int condition, int expected, int to, int from, int constant) implements Step {
        @Override
        public void run(int[] r) {
            if ((r[condition] & 1) == expected) {
                r[to] = r[from] + constant;
            }
        }
    }

    record AddRegisters(int to, int left, int right) implements Step {
        @Override
        public void run(int[] r) {
            r[to] = r[left] + r[right];
        }
    }

    /** Several results for one predicate in a packet are combined so. */
    record And(int to, int from) implements Step {
        @Override
        public void run(int[] r) {
            r[to] &= r[from];
        }
    }

    /** Takes the masked bits from a shifted word, and the others from {@code rest}. */
    record Merge(int to, int from, int shift, int mask, int rest) implements Step {
        @Override
        public void run(int[] r) {
            r[to] = (Integer.rotateRight(r[from], shift) & mask) | (r[rest] & ~mask);
        }
    }

    /** The usual scalar instruction: up to three words in, a word or a predicate out. Each word is a slot plus a constant. */
    record ComputeWord(
            Operation operation, Status status, int to, int mask, int a, int ka, int b, int kb, int c, int kc)
            implements Step {
        @Override
        public void run(int[] r) {
            r[to] = (int) operation.apply(status, null, r[a] + ka, r[b] + kb, r[c] + kc, 0) & mask;
        }
    }

    /** The usual vector instruction: at most one word in, and none out. */
    record ComputeVector(Operation operation, Status status, VectorDatum[] vectors, int a, int ka) implements Step {
        @Override
        public void run(int[] r) {
            operation.apply(status, vectors, r[a] + ka, 0, 0, 0);
        }
    }

    /** Any other instruction with a meaning. */
    record Compute(
            Operation operation,
            Status status,
            VectorDatum[] vectors,
            int low,
            int high,
            int mask,
            Input a,
            Input b,
            Input c,
            Input d)
            implements Step {
        @Override
        public void run(int[] r) {
            long result = operation.apply(status, vectors, a.get(r), b.get(r), c.get(r), d.get(r));
            r[low] = (int) result & mask;
            r[high] = (int) (result >>> Integer.SIZE);
        }
    }

    /** Collects the predicate that the step before left as its second result. */
    record SecondResult(int to, Status status) implements Step {
        @Override
        public void run(int[] r) {
            r[to] = status.predicate() & 0xff;
        }
    }

    record CopyVector(Vector to, Vector from) implements Step {
        @Override
        public void run(int[] r) {
            to.copyFrom(from);
        }
    }

    record CopyVectorPredicate(VectorPredicate to, VectorPredicate from) implements Step {
        @Override
        public void run(int[] r) {
            to.copyFrom(from);
        }
    }

    record Count(
            Histogram histogram,
            Vector[] registers,
            Vector input,
            @Nullable VectorPredicate mask,
            int immediate) implements Step {
        @Override
        public void run(int[] r) {
            histogram.count(registers, input, mask, immediate);
        }
    }
}
