package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.InstructionTable;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The aligner moves lanes by the table's lane widths, so the meanings must commute with such moves. */
class LaneWidthTest {
    private static final int BYTES = 128;

    private final Random random = new Random(4);

    @Test
    void rotatingTheOperandsByALaneRotatesTheResult() {
        List<HexagonOp> laneWise = Meanings.names().stream()
                .flatMap(name -> InstructionTable.named(name).stream())
                .filter(intrinsic -> intrinsic.laneBytes() > 0)
                .toList();

        assertThat(laneWise).hasSizeGreaterThan(300);
        assertThat(laneWise)
                .filteredOn(intrinsic -> !commutes(intrinsic, intrinsic.laneBytes()))
                .extracting(intrinsic -> intrinsic.name() + " has " + leastWidth(intrinsic))
                .isEmpty();
    }

    private int leastWidth(HexagonOp intrinsic) {
        return IntStream.of(1, 2, 4, 8, 16, 32)
                .filter(bytes -> commutes(intrinsic, bytes))
                .findFirst()
                .orElse(0);
    }

    private boolean commutes(HexagonOp intrinsic, int bytes) {
        Meaning meaning = Meanings.find(intrinsic.name()).orElseThrow();
        return IntStream.range(0, 8).allMatch(trial -> {
            List<Datum> arguments = meaning.arguments().stream()
                    .map(shape -> Samples.noise(random, shape, BYTES))
                    .toList();
            return Evaluation.of(meaning, BYTES, rotated(arguments, bytes))
                    .equals(rotated(Evaluation.of(meaning, BYTES, arguments), bytes));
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
        } else if (value instanceof VectorPredicate) {
            Datum ones = new Datum.Scalar(-1);
            return Samples.run(
                    "V6_vandvrt", BYTES, rotated(Samples.run("V6_vandqrt", BYTES, value, ones), bytes), ones);
        }
        return value;
    }
}
