package hvx.codegen.divide;

import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Clamps a wide divisor to just past the greatest dividend, where that lets the division run in narrower lanes. All
 * greater divisors give the same results. C divides bytes by an {@code int} in words; halves then do.
 */
public final class DivisorClamping {
    private record Clamp(Block block, Value divisor, long limit, boolean signed) {}

    private DivisorClamping() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        KnownBits known = new KnownBits();
        Map<Clamp, Value> made = new HashMap<>();
        for (Instruction instruction : instructions.select(Division::isOfVectors)) {
            // The results stay as they were, and so does what is known of them.
            plan(Division.of(instruction, known, context.target()), context.target())
                    .map(clamp -> made.computeIfAbsent(clamp, absent -> apply(clamp, instruction)))
                    .ifPresent(clamped -> instruction.setOperand(1, clamped));
        }
    }

    private static Value apply(Clamp clamp, Instruction division) {
        Builder ir = Builder.before(placeFor(division));
        return Shapes.splatted(clamp.divisor())
                .map(scalar -> ir.splat(clamped(ir, scalar, clamp), Shapes.lanes(division)))
                .orElseGet(() -> clamped(ir, clamp.divisor(), clamp));
    }

    /** A splat is clamped where it is made, so that it stays outside loops. */
    private static Instruction placeFor(Instruction division) {
        Value divisor = division.operand(1);
        return Shapes.splatted(divisor).isPresent() ? (Instruction) divisor : division;
    }

    private static Optional<Clamp> plan(Division division, Target target) {
        Instruction instruction = division.instruction();
        BigInteger limit = division.dividends().magnitude().max().add(BigInteger.ONE);
        int bits = Shapes.laneFor(limit.bitLength() + (division.signed() ? 1 : 0));
        boolean pays = bits < division.bits()
                && bits < Shapes.bits(instruction)
                && !(instruction.operand(1) instanceof Constant)
                && (division.bits() > Integer.SIZE || !Shapes.fitsRegister(instruction, target));
        return pays
                ? Optional.of(new Clamp(
                        placeFor(instruction).block(), instruction.operand(1), limit.longValue(), division.signed()))
                : Optional.empty();
    }

    private static Value clamped(Builder ir, Value divisor, Clamp clamp) {
        return clamp.signed()
                ? ir.max(ir.min(divisor, clamp.limit()), -clamp.limit())
                : ir.call(Intrinsic.UMIN, divisor, Numbers.of(divisor.type(), clamp.limit()));
    }
}
