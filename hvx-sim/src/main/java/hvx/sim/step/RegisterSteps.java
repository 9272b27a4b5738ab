package hvx.sim.step;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCONST_0;

import hvx.sim.bytecode.ClassDraft;
import hvx.sim.methods.Histogram;
import hvx.sim.operand.Datum;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import hvx.sim.semantics.Computation;
import java.lang.reflect.Method;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps that go from registers to registers. */
@SuppressWarnings("ArrayRecordComponent") // Steps are never compared, and OperationCode takes an array.
public final class RegisterSteps {
    private static final Method APPLY = ClassDraft.methodOf(OperationCode.class);

    private RegisterSteps() {}

    /** Also serves as a copy, a constant and a jump. */
    public record Add(int to, int from, int constant) implements Step {
        public static Add copy(int to, ScalarInput from) {
            return new Add(to, from.low(), from.constant());
        }

        @Override
        public void run(int[] r) {
            r[to] = r[from] + constant;
        }

        @Override
        public void compile(StepWriter code) {
            code.sum(from, constant).set(to);
        }
    }

    record AddIf(int condition, int expected, int to, int from, int constant) implements Step {
        @Override
        public void run(int[] r) {
            if ((r[condition] & 1) == expected) {
                r[to] = r[from] + constant;
            }
        }

        @Override
        public void compile(StepWriter code) {
            code.when(condition, expected, () -> code.sum(from, constant).set(to));
        }
    }

    public record AddRegisters(int to, int left, int right) implements Step {
        @Override
        public void run(int[] r) {
            r[to] = r[left] + r[right];
        }

        @Override
        public void compile(StepWriter code) {
            code.get(left).get(right).op(IADD).set(to);
        }
    }

    /** Several results for one predicate in a packet are combined so. */
    public record And(int to, int from) implements Step {
        @Override
        public void run(int[] r) {
            r[to] &= r[from];
        }

        @Override
        public void compile(StepWriter code) {
            code.get(to).get(from).op(IAND).set(to);
        }
    }

    /** Takes the masked bits from a shifted word, and the others from {@code rest}. */
    public record Merge(int to, int from, int shift, int mask, int rest) implements Step {
        @Override
        public void run(int[] r) {
            r[to] = (Integer.rotateRight(r[from], shift) & mask) | (r[rest] & ~mask);
        }

        @Override
        public void compile(StepWriter code) {
            code.spill(from, rest).interpret(this).reload(to);
        }
    }

    /** The usual scalar instruction: up to three words in, a word or a predicate out. Each word is a slot plus a constant. */
    public record ComputeWord(
            Computation computation,
            OperationCode operation,
            Status status,
            int to,
            int mask,
            int a,
            int ka,
            int b,
            int kb,
            int c,
            int kc)
            implements Step {
        @Override
        public void run(int[] r) {
            r[to] = (int) operation.apply(status, null, r[a] + ka, r[b] + kb, r[c] + kc, 0) & mask;
        }

        @Override
        public void compile(StepWriter code) {
            int[] slots = {a, b, c};
            int[] constants = {ka, kb, kc};
            push(code, position -> code.sum(slots[position], constants[position]));
            code.set(to);
        }

        /** Pushes its result, given what pushes each of the three words. */
        void push(StepWriter code, IntConsumer operand) {
            code.object(operation, OperationCode.class)
                    .object(status, Status.class)
                    .op(ACONST_NULL);
            for (int position = 0; position < 3; position++) {
                operand.accept(position);
                code.op(I2L);
            }
            code.op(LCONST_0).call(APPLY).op(L2I).mask(mask);
        }
    }

    /** The usual vector instruction: at most one word in, and none out. */
    public record ComputeVector(
            Computation computation, OperationCode operation, Status status, VectorDatum[] vectors, int a, int ka)
            implements Step {
        @Override
        public void run(int[] r) {
            operation.apply(status, vectors, r[a] + ka, 0, 0, 0);
        }

        @Override
        public void compile(StepWriter code) {
            code.vectors.compute(code, this);
        }

        public ComputeVector withVectors(VectorDatum[] others) {
            return new ComputeVector(computation, operation, status, others, a, ka);
        }

        /** A step for each of {@link Computation#halves}, with new vectors between them. */
        public List<ComputeVector> halves() {
            Computation first = computation.halves().get(0);
            Computation second = computation.halves().get(1);
            List<VectorDatum> all = List.of(vectors);
            int results = computation.results().size();
            List<VectorDatum> between = first.results().stream()
                    .map(kind ->
                            (VectorDatum) Datum.zero(kind, vectors[0].part(0).bytes()))
                    .toList();
            return List.of(
                    applying(first, between, all.subList(results, all.size())),
                    applying(second, all.subList(0, results), between));
        }

        private ComputeVector applying(Computation half, List<VectorDatum> results, List<VectorDatum> arguments) {
            VectorDatum[] both =
                    Stream.concat(results.stream(), arguments.stream()).toArray(VectorDatum[]::new);
            return new ComputeVector(half, half.operation(), status, both, a, ka);
        }

        /** The results and then the arguments, with each pair as its halves, and each predicate as its mask. */
        public List<Vector> singleVectors() {
            return Stream.of(vectors)
                    .flatMap(each ->
                            each instanceof VectorPair pair ? Stream.of(pair.lo(), pair.hi()) : Stream.of(each.part(0)))
                    .toList();
        }
    }

    /** Any other instruction with a meaning. */
    public record Compute(
            OperationCode operation,
            Status status,
            VectorDatum[] vectors,
            int low,
            int high,
            int mask,
            ScalarInput a,
            ScalarInput b,
            ScalarInput c,
            ScalarInput d)
            implements Step {
        @Override
        public void run(int[] r) {
            long result = operation.apply(status, vectors, a.get(r), b.get(r), c.get(r), d.get(r));
            r[low] = (int) result & mask;
            r[high] = (int) (result >>> Integer.SIZE);
        }

        @Override
        public void compile(StepWriter code) {
            code.object(operation, OperationCode.class)
                    .object(status, Status.class)
                    .object(vectors, VectorDatum[].class);
            code.get(a).get(b).get(c).get(d).call(APPLY).set(low, high);
            code.get(low).mask(mask).set(low);
        }
    }

    /** Collects the predicate that the step before left as its second result. */
    public record SecondResult(int to, Status status) implements Step {
        @Override
        public void run(int[] r) {
            r[to] = status.predicate() & 0xff;
        }

        @Override
        public void compile(StepWriter code) {
            code.interpret(this).reload(to);
        }
    }

    public record CopyVector(Vector to, Vector from) implements Step {
        @Override
        public void run(int[] r) {
            to.copyFrom(from);
        }

        @Override
        public void compile(StepWriter code) {
            code.vectors.copy(code, this);
        }
    }

    public record Count(
            Histogram histogram,
            Vector[] registers,
            Vector input,
            @Nullable VectorPredicate mask,
            int immediate) implements Step {
        @Override
        public void run(int[] r) {
            histogram.count(registers, input, mask, immediate);
        }

        @Override
        public void compile(StepWriter code) {
            code.interpret(this);
        }
    }
}
