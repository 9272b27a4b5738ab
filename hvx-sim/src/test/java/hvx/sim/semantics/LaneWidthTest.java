package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.meaning.LaneExpr;
import hvx.core.meaning.LaneExpr.Index;
import hvx.core.meaning.LaneExpr.Read;
import hvx.core.meaning.Meaning;
import hvx.sim.operand.Datum;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The aligner moves lanes by the table's lane widths, so the meanings must commute with such moves. */
class LaneWidthTest {
    private static final int BYTES = 128;

    private final Random random = new Random(4);

    @Test
    void theTableHasTheWidthThatEachExpressionShows() {
        List<Computation> expressions = Samples.all(BYTES)
                .filter(each -> each.op().isVector() && each.meaning().isPresent())
                .toList();

        assertThat(expressions).hasSizeGreaterThan(350);
        assertThat(expressions)
                .filteredOn(each -> each.op().laneBytes() != laneBytes(each))
                .extracting(each -> each.op() + " has " + laneBytes(each))
                .isEmpty();
    }

    @Test
    void rotatingTheOperandsByALaneRotatesTheResult() {
        List<Computation> laneWise =
                Samples.all(BYTES).filter(each -> each.op().laneBytes() > 0).toList();

        assertThat(laneWise).hasSizeGreaterThan(300);
        assertThat(laneWise)
                .filteredOn(each -> !commutes(each))
                .extracting(Computation::op)
                .isEmpty();
    }

    private static int laneBytes(Computation computation) {
        Meaning meaning = computation.meaning().orElseThrow();
        return IntStream.of(1, 2, 4, 8, 16)
                .filter(bytes -> !meaning.results().get(0).isScalar() && repeatsEvery(meaning, Byte.SIZE * bytes))
                .findFirst()
                .orElse(0);
    }

    private static boolean repeatsEvery(Meaning meaning, int bits) {
        return meaning.assignments().stream().allMatch(assignment -> {
            int period = bits / assignment.type().bits();
            return period > 0
                    && IntStream.range(0, period)
                            .allMatch(phase -> staysWithin(assignment.valueOf(assignment.every(period, phase)), bits));
        });
    }

    /** Whether the lane number serves only to read vectors, within the same so many bits. */
    private static boolean staysWithin(LaneExpr expr, int bits) {
        if (expr instanceof Read read && !read.source().kind().isScalar()) {
            int lanes = bits / read.type().bits();
            return read.index() instanceof Index index && index.scale() == lanes && index.offset() < lanes;
        }
        return !(expr instanceof Index) && expr.operands().stream().allMatch(operand -> staysWithin(operand, bits));
    }

    private boolean commutes(Computation computation) {
        int bytes = computation.op().laneBytes();
        return IntStream.range(0, 8).allMatch(trial -> {
            List<Datum> arguments = computation.arguments().stream()
                    .map(kind -> Samples.noise(random, kind, BYTES))
                    .toList();
            return Samples.results(computation, BYTES, new Status(), rotated(arguments, bytes))
                    .equals(rotated(Samples.results(computation, BYTES, new Status(), arguments), bytes));
        });
    }

    private static List<Datum> rotated(List<Datum> values, int bytes) {
        return values.stream().map(value -> rotated(value, bytes)).toList();
    }

    private static Datum rotated(Datum value, int bytes) {
        if (value instanceof Vector vector) {
            return Samples.vector("V6_vror", vector, new Datum.Scalar(bytes));
        } else if (value instanceof VectorPair pair) {
            return new VectorPair((Vector) rotated(pair.lo(), bytes), (Vector) rotated(pair.hi(), bytes));
        } else if (value instanceof VectorPredicate predicate) {
            return new VectorPredicate((Vector) rotated(predicate.mask(), bytes));
        }
        return value;
    }
}
