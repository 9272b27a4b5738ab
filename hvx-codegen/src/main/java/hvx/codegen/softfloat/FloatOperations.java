package hvx.codegen.softfloat;

import static java.util.Objects.requireNonNull;

import hvx.codegen.emit.FloatFields;
import hvx.codegen.emit.HoistPoints;
import hvx.codegen.emit.LaneOps;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.meaning.Interval;
import hvx.core.pass.PassContext;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Finds the float operations that HVX lacks, and replaces each with integer code. */
public final class FloatOperations {
    private final PassContext context;
    private final HoistPoints hoisting;

    /** The divisions of each operand, which is taken apart once for all of them. */
    private final Map<Value, MutableList<Instruction>> divisions = new HashMap<>();

    /** What is now dead code. An instruction that only feeds an idiom is not lowered for nothing. */
    private final Set<Instruction> replaced = new HashSet<>();

    private final Map<Value, ListIterable<UnpackedFloats>> unpacked = new HashMap<>();
    private final Map<Value, ListIterable<FloatDivision.Denominator>> denominators = new HashMap<>();

    private FloatOperations(PassContext context, HoistPoints hoisting) {
        this.context = context;
        this.hoisting = hoisting;
    }

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        ListIterable<Instruction> floats = instructions.select(FloatOperations::givesFloats);
        if (floats.isEmpty()) {
            return;
        }
        FloatOperations operations = new FloatOperations(
                context, new HoistPoints(floats.getFirst().block().function()));
        for (Instruction division : floats.select(each -> each.is(Opcode.FDIV))) {
            division.operands().distinct().each(operand -> operations
                    .divisions
                    .computeIfAbsent(operand, absent -> Lists.mutable.empty())
                    .add(division));
        }
        // From the last on, so that each idiom is still whole, and each operand as it was when it was listed.
        for (Instruction instruction : floats.asReversed()) {
            if (operations.replaced.containsAll(instruction.users())) {
                operations.replaced.add(instruction);
            } else {
                operations.lower(instruction, FloatFields.of(instruction.type()));
            }
        }
    }

    /** Whether it is a division, a root or a rounding that becomes integer code. */
    public static boolean takes(Instruction instruction) {

        return givesFloats(instruction)
                && (instruction.is(Opcode.FDIV)
                        || instruction.calls(Intrinsic.SQRT)
                        || FloatRounding.takes(instruction.intrinsic()));
    }

    private static boolean givesFloats(Instruction instruction) {
        return Shapes.isLongVector(instruction)
                && Shapes.isFloat(instruction)
                && Shapes.bits(instruction) <= Integer.SIZE;
    }

    private void lower(Instruction instruction, FloatFields format) {

        Builder ir = Builder.before(instruction);
        FloatRounding rounding = new FloatRounding(ir, format);
        LaneOps words = LaneOps.of(ir, context.target(), Integer.SIZE);
        FastMath fastMath = FastMath.of(instruction);
        if (FloatRounding.takes(instruction.intrinsic())) {
            replace(
                    instruction,
                    rounding.round(bitsOf(ir, instruction.operand(0)), instruction.intrinsic()),
                    instruction.intrinsic().toString(),
                    "exact");
        } else if (isFraction(instruction)) {
            replace(instruction, fraction(rounding, instruction), "fractional part", "exact");
        } else if (isCappedFraction(instruction, format)) {
            Value fraction = fraction(rounding, (Instruction) instruction.operand(0));
            replace(
                    instruction,
                    ir.min(fraction, splatBits(instruction.operand(1))),
                    "capped fractional part",
                    "exact");
        } else if (instruction.calls(Intrinsic.SQRT)) {
            FloatRoots roots = new FloatRoots(words, format, fastMath);
            replace(
                    instruction,
                    join(words, unpack(words, instruction.operand(0)).collect(roots::root), instruction),
                    instruction.intrinsic().toString(),
                    fastMath.describe());
        } else if (isReciprocalRoot(instruction, format) && instruction.operand(1) instanceof Instruction root) {
            FloatRoots roots = new FloatRoots(words, format, fastMath.both(FastMath.of(root)));
            Value result = join(words, unpack(words, root.operand(0)).collect(roots::reciprocalRoot), instruction);
            replace(instruction, result, "reciprocal square root", fastMath.describe());
        } else if (instruction.is(Opcode.FDIV)) {
            replace(
                    instruction,
                    divide(new FloatDivision(words, format, fastMath), instruction),
                    "fdiv",
                    fastMath.describe());
        }
    }

    private void replace(Instruction instruction, Value bits, String what, String accuracy) {
        context.remark(instruction, what + " of " + instruction.type() + ": integer code, " + accuracy);
        instruction.replaceUsesWith(Builder.before(instruction).reinterpret(bits, instruction.type()));
        replaced.add(instruction);
    }

    private static boolean isFraction(Value value) {
        return value instanceof Instruction difference
                && difference.is(Opcode.FSUB)
                && difference.operand(1) instanceof Instruction floor
                && floor.calls(Intrinsic.FLOOR)
                && floor.operand(0).equals(difference.operand(0));
    }

    /** The least of a fraction and a positive constant, which is usually the float below one. */
    private static boolean isCappedFraction(Instruction instruction, FloatFields format) {
        return (instruction.calls(Intrinsic.MINNUM) || instruction.calls(Intrinsic.MINIMUMNUM))
                && isFraction(instruction.operand(0))
                && Interval.of(1, format.infinity()).contains(splatBits(instruction.operand(1)));
    }

    private static boolean isReciprocalRoot(Instruction division, FloatFields format) {
        return division.is(Opcode.FDIV)
                && splatBits(division.operand(0)) == format.one()
                && division.operand(1) instanceof Instruction root
                && root.calls(Intrinsic.SQRT)
                && FastMath.of(division).both(FastMath.of(root)).mayApproximate();
    }

    /** The float that a constant has in every lane; zero for any other value. */
    private static long splatBits(Value value) {
        return Numbers.uniform(value).map(BigInteger::longValue).orElse(0L);
    }

    private static Value fraction(FloatRounding rounding, Instruction difference) {
        return rounding.fraction(
                bitsOf(rounding.ir(), difference.operand(0)),
                FastMath.of(difference).noNans());
    }

    private static Value bitsOf(Builder ir, Value floats) {
        return ir.reinterpret(floats, Shapes.withBits(floats.type(), Shapes.bits(floats)));
    }

    private Value divide(FloatDivision division, Instruction instruction) {
        ListIterable<UnpackedFloats> numerators = unpackOnce(instruction.operand(0));
        ListIterable<FloatDivision.Denominator> prepared =
                denominators.computeIfAbsent(instruction.operand(1), operand -> {
                    ListIterable<UnpackedFloats> parts = unpackOnce(operand);
                    LaneOps words = siteOf(operand);
                    return parts.collect(each -> FloatDivision.Denominator.of(words, each));
                });
        return join(
                division.words(),
                numerators.collectWithIndex((each, index) -> division.divide(each, prepared.get(index))),
                instruction);
    }

    private ListIterable<UnpackedFloats> unpackOnce(Value operand) {
        return unpacked.computeIfAbsent(operand, absent -> unpack(siteOf(operand), operand));
    }

    private LaneOps siteOf(Value operand) {
        return LaneOps.of(
                hoisting.toPrepare(operand, requireNonNull(divisions.get(operand))), context.target(), Integer.SIZE);
    }

    /** Floats of 16 bits go into words, the even lanes of a register and then its odd ones. */
    private static ListIterable<UnpackedFloats> unpack(LaneOps words, Value floats) {
        FloatFields format = FloatFields.of(floats.type());
        HvxOps hvx = words.hvx();
        MutableList<Value> registers = words.split(floats);
        if (format.bits() == Short.SIZE) {
            registers = registers
                    .collect(each -> hvx.op(HexagonOp.V6_vzh, each))
                    .flatCollect(pair -> List.of(hvx.low(pair), hvx.high(pair)));
        }
        return registers.collect(register -> UnpackedFloats.of(words, format, register));
    }

    private static Value join(LaneOps words, ListIterable<Value> results, Value like) {
        HvxOps hvx = words.hvx();
        ListIterable<Value> registers = Shapes.bits(like) == Integer.SIZE
                ? results
                : results.chunk(2)
                        .collect(RichIterable::toList)
                        .collect(pair -> hvx.op(HexagonOp.V6_vshufeh, pair.getLast(), pair.getFirst()))
                        .toList();
        return hvx.join(registers, like.type());
    }
}
