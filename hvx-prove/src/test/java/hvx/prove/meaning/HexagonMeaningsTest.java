package hvx.prove.meaning;

import static hvx.core.ir.Shapes.listOf;
import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.ir.Numbers;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.ValueKind;
import hvx.prove.term.BitVector;
import hvx.prove.term.EdgeValues;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Formulas;
import hvx.prove.term.Limits;
import hvx.prove.term.Valuation;
import hvx.sim.interpreter.compute.HexagonOperands;
import hvx.sim.operand.Datum;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import hvx.sim.semantics.Computation;
import java.math.BigInteger;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the formula of every instruction with a lane expression to the simulator. {@code -Dhvx.rounds=N} tries N times as many values. */
class HexagonMeaningsTest {
    private static final int ROUNDS = Integer.getInteger("hvx.rounds", 1);
    private static final int LANES_PER_TRIAL = 8;

    /** What the simulator gives: each result's bits, and the sticky overflow bit. */
    private record Outcome(List<BigInteger> results, boolean overflows) {}

    @ParameterizedTest
    @ValueSource(ints = {64, 128})
    void eachFormulaGivesWhatTheSimulatorDoes(int vectorBytes) {
        MutableList<HexagonOp> ops = Lists.mutable
                .of(HexagonOp.values())
                .select(op -> op != HexagonOp.compound
                        && (op.isVector() || vectorBytes == 64)
                        && op.meaning(vectorBytes).isPresent());

        assertThat(ops).hasSizeGreaterThan(350);
        assertThat(ops.reject(op -> new Trials(op, vectorBytes).agree())).isEmpty();
    }

    private static final class Trials {
        private final Formulas all = new Formulas(new Limits(Duration.ofHours(1), 2048));
        private final Computation simulator;
        private final int vectorBytes;
        private final Random random;

        Trials(HexagonOp op, int vectorBytes) {
            this.simulator = Computation.find(op, vectorBytes).orElseThrow();
            this.vectorBytes = vectorBytes;
            this.random = new Random(op.name().hashCode() + vectorBytes);
        }

        /** Scalars are unknowns in most trials. In the last they are constants, as immediates are. */
        boolean agree() {
            List<ValueKind> kinds = simulator.arguments();
            List<LaneRow> unknowns = listOf(kinds.size(), this::unknown);
            List<BigInteger> last = listOf(kinds.size(), at -> draw(kinds.get(at)));
            List<LaneRow> known = listOf(
                    kinds.size(),
                    at -> kinds.get(at).isScalar()
                            ? LaneRow.of(all.constant(bitsOf(kinds.get(at)), last.get(at)))
                            : unknowns.get(at));
            int count = (simulator.op().isVector() ? 5 : 24) * ROUNDS;
            return agree(unknowns, listOf(count, trial -> listOf(kinds.size(), at -> draw(kinds.get(at)))))
                    && agree(known, List.of(last));
        }

        private boolean agree(List<LaneRow> arguments, List<List<BigInteger>> trials) {
            HexagonMeanings meanings = new HexagonMeanings(all, new Target(Cpu.V73, vectorBytes));
            List<LaneRow> results = meanings.apply(simulator.op(), arguments);
            BitVector overflows =
                    simulator.op().isVector() ? all.truth(false) : meanings.overflows(simulator.op(), arguments);
            return results.size() == simulator.results().size()
                    && trials.stream().allMatch(values -> {
                        Outcome wanted = simulate(values);
                        return (simulator.op().isVector()
                                        || valuation(values, 0).holds(overflows) == wanted.overflows)
                                && IntStream.range(0, results.size())
                                        .allMatch(at -> has(
                                                results.get(at),
                                                simulator.results().get(at),
                                                wanted.results.get(at),
                                                values));
                    });
        }

        private boolean has(LaneRow row, ValueKind kind, BigInteger wanted, List<BigInteger> values) {
            if (kind.isScalar()) {
                return row.lanes() == 1 && valuation(values, 0).of(row.value()).equals(wanted);
            }
            IntStream lanes = IntStream.concat(
                    IntStream.of(0, row.lanes() - 1), random.ints(LANES_PER_TRIAL - 2, 0, row.lanes()));
            return row.bits() == bitsOf(kind)
                    && row.poison().isZero()
                    && lanes.allMatch(lane -> valuation(values, lane)
                            .of(row.value())
                            .equals(wanted.shiftRight(lane * row.width()).and(Numbers.ones(row.width()))));
        }

        /** A vector comes in lanes of any width. */
        private LaneRow unknown(int position) {
            ValueKind kind = simulator.arguments().get(position);
            String name = Integer.toString(position);
            return kind.isScalar()
                    ? LaneRow.of(all.variable(name, bitsOf(kind)))
                    : LaneRow.unknown(
                            name,
                            bitsOf(kind),
                            all.word(0),
                            kind == ValueKind.VECTOR_PREDICATE ? 1 : Byte.SIZE << random.nextInt(3));
        }

        private static Valuation valuation(List<BigInteger> values, int lane) {
            return new Valuation((unknown, operands) -> !Character.isDigit(
                            unknown.name().charAt(0))
                    ? BigInteger.valueOf(lane)
                    : values.get(Integer.parseInt(unknown.name()))
                            .shiftRight(
                                    unknown.is(FormulaKind.BYTE)
                                            ? Byte.SIZE * operands.get(0).intValue()
                                            : 0));
        }

        private BigInteger draw(ValueKind kind) {
            int width = Math.min(kind.isScalar() ? bitsOf(kind) : Integer.SIZE, Byte.SIZE << random.nextInt(4));
            BigInteger bits = BigInteger.ZERO;
            for (int at = 0; at < bitsOf(kind); at += width) {
                bits = bits.shiftLeft(width).or(EdgeValues.draw(random, width));
            }
            return bits;
        }

        private Outcome simulate(List<BigInteger> values) {
            MutableList<VectorDatum> vectors = Lists.mutable
                    .withAll(simulator.results())
                    .reject(ValueKind::isScalar)
                    .collect(this::register);
            long[] scalars = new long[OperationCode.SCALARS];
            for (int at = 0, scalar = 0; at < values.size(); at++) {
                ValueKind kind = simulator.arguments().get(at);
                BigInteger value = values.get(at);
                if (kind.isScalar()) {
                    scalars[scalar++] = kind == ValueKind.WORD ? value.intValue() : value.longValue();
                } else {
                    vectors.add(register(kind));
                    HexagonOperands.load(
                            IntStream.range(0, bitsOf(kind) / unitOf(kind))
                                    .mapToLong(unit -> value.shiftRight(unit * unitOf(kind))
                                            .and(Numbers.ones(unitOf(kind)))
                                            .longValue())
                                    .toArray(),
                            vectors.getLast());
                }
            }
            Status status = new Status();
            long returned = simulator
                    .operation()
                    .apply(status, vectors.toArray(new VectorDatum[0]), scalars[0], scalars[1], scalars[2], scalars[3]);
            return new Outcome(
                    Lists.mutable
                            .withAll(simulator.results())
                            .collectWithIndex((kind, at) -> kind.isScalar()
                                    ? BigInteger.valueOf(at == 0 ? returned : status.predicate())
                                            .and(Numbers.ones(bitsOf(kind)))
                                    : contents(vectors.get(at), kind)),
                    status.usr() != 0);
        }

        private BigInteger contents(VectorDatum register, ValueKind kind) {
            long[] units = new long[bitsOf(kind) / unitOf(kind)];
            BigInteger bits = BigInteger.ZERO;
            for (int at = HexagonOperands.store(register, units, 0) - 1; at >= 0; at--) {
                bits = bits.shiftLeft(unitOf(kind)).or(BigInteger.valueOf(units[at]));
            }
            return bits;
        }

        private VectorDatum register(ValueKind kind) {
            return (VectorDatum) Datum.zero(kind, vectorBytes);
        }

        private static int unitOf(ValueKind kind) {
            return kind == ValueKind.VECTOR_PREDICATE ? 1 : Integer.SIZE;
        }

        private int bitsOf(ValueKind kind) {
            return switch (kind) {
                case WORD -> Integer.SIZE;
                case DOUBLE_WORD -> Long.SIZE;
                case VECTOR -> Byte.SIZE * vectorBytes;
                case VECTOR_PAIR -> Short.SIZE * vectorBytes;
                case VECTOR_PREDICATE -> vectorBytes;
            };
        }
    }
}
