package hvx.codegen.emit;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.arithmetic.ArrayLoops;
import hvx.codegen.pass.Lowered;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.IrModule;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.print.IrPrinter;
import hvx.core.text.IrReader;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tries every input of the estimates against the bounds on which the divisions rest. */
class EstimatesTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void reciprocalsAreCloseAndNeverTooGreat(boolean fine) {
        long[] xs = LongStream.range(1 << 14, 1 << 15).toArray();
        long[] ys = run(xs, (ops, x) -> Estimates.reciprocal(ops, x, fine));

        assertThat(IntStream.range(0, xs.length)
                        .mapToLong(i -> (xs[i] + 1) * ys[i])
                        .max()
                        .orElseThrow())
                .isLessThanOrEqualTo(1 << 29);
        assertThat(1
                        - IntStream.range(0, xs.length)
                                        .mapToLong(i -> xs[i] * ys[i])
                                        .min()
                                        .orElseThrow()
                                / 0x1p29)
                .isLessThan(fine ? Estimates.FINE_ERROR : Estimates.ROUGH_ERROR);
    }

    private static long[] run(long[] inputs, BiFunction<LaneOps, Value, Value> estimate) {
        Target target = Target.DEFAULT;
        IrModule module = IrReader.read(new Source(
                "f.ll", ArrayLoops.loop(64, "i16", "%r = freeze $T %a", target).output()));
        Instruction place = module.definitions().getOnly().instructions().detect(each -> each.is(Opcode.FREEZE));
        LaneOps ops = LaneOps.of(Builder.before(place), target, Short.SIZE);
        place.replaceUsesWith(ops.map(place.operand(0), x -> estimate.apply(ops, x)));
        return ArrayLoops.run(new Lowered("", target, IrPrinter.print(module), List.of()), Short.SIZE, inputs, inputs);
    }
}
