package hvx.sim.interpreter;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Type;
import hvx.sim.interpreter.compute.ExactIntegers;
import hvx.sim.interpreter.compute.NarrowIntegers;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.WordLayout;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.eclipse.collections.api.factory.Sets;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IntegersTest {
    private static final int LANES = 400;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "add",
                "sub",
                "mul",
                "shl",
                "lshr",
                "ashr",
                "umin",
                "umax",
                "smin",
                "smax",
                "uadd.sat",
                "usub.sat",
                "sadd.sat",
                "ssub.sat"
            })
    void theQuickWayGivesTheExactValuesAndPoison(String operation) {
        Intrinsic intrinsic = IntrinsicTable.named(operation);
        Operator operator =
                intrinsic == Intrinsic.UNKNOWN ? Opcode.valueOf(operation.toUpperCase(Locale.ROOT)) : intrinsic;
        Random random = new Random(1);
        for (int width : new int[] {1, 2, 7, 8, 16, 31, 32}) {
            for (Flag flag : List.of(Flag.NUW, Flag.NSW, Flag.EXACT, Flag.WEAK)) {
                WordLayout shape = new WordLayout(new Type.Vector(LANES, new Type.Int(width)));
                List<Cell> operands = List.of(edgy(shape, random), edgy(shape, random));
                Cell quick = new Cell(shape);
                Cell exact = new Cell(shape);

                NarrowIntegers.decode(new CellOperation(
                                operator, operation, Detail.NONE, Sets.immutable.of(flag), quick, operands, null))
                        .orElseThrow()
                        .run();
                ExactIntegers.decode(new CellOperation(
                                operator, operation, Detail.NONE, Sets.immutable.of(flag), exact, operands, null))
                        .orElseThrow()
                        .run();

                assertThat(quick.marks).as("i%d %s", width, flag).isEqualTo(exact.marks);
                assertThat(quick.words).as("i%d %s", width, flag).isEqualTo(exact.words);
            }
        }
    }

    private static Cell edgy(WordLayout shape, Random random) {
        Cell cell = new Cell(shape);
        for (int lane = 0; lane < LANES; lane++) {
            long near = List.of(0L, 1L << (shape.width - 1), random.nextLong(), (long) random.nextInt(shape.width))
                    .get(random.nextInt(4));
            cell.words[lane] = (near + random.nextInt(3) - 1) & WordLayout.lowBits(shape.width);
        }
        return cell;
    }
}
