package hvx.codegen.divide;

import hvx.codegen.emit.LaneOps;
import hvx.codegen.narrow.Resizer;
import hvx.core.api.Target;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * A divisor that is not one constant, prepared once for the divisions that share it. A scalar, or a vector of constants,
 * becomes an exact {@link Reciprocal}; any other vector an estimate, for a {@link Divider}.
 *
 * @param value the divisor in the working lanes
 * @param stripsSigns whether the registers hold magnitudes, so that the results get their signs afterwards
 */
record Divisor(Value value, boolean stripsSigns, Method method) {
    /** Divisions with equal keys share their divisor. */
    record Key(Value source, Type type, boolean signed, int bits, boolean mayOverflowLanes) {
        static Key of(Division division) {
            Instruction instruction = division.instruction();
            return new Key(
                    sourceOf(instruction),
                    instruction.type(),
                    division.signed(),
                    division.bits(),
                    division.mayOverflowLanes());
        }
    }

    /** Divides whole vectors. Its {@code toString} is for remarks. */
    sealed interface Method {
        Division.Results divide(LaneOps ops, Value dividend);
    }

    /** The divisor of an instruction, or the scalar in all its lanes. */
    static Value sourceOf(Instruction division) {
        return Shapes.splatted(division.operand(1)).orElse(division.operand(1));
    }

    static Divisor prepare(ListIterable<Division> group, LaneOps ops, Resizer resizer) {
        Division first = group.getFirst();
        Builder ir = ops.hvx().ir();
        Value source = sourceOf(first.instruction());
        boolean isScalar = !(source.type() instanceof Type.Vector);
        boolean isExact = ops.bits() > Byte.SIZE && (isScalar || Numbers.isNumeric(source));
        boolean stripsSigns = first.signed() && (!isExact || first.mayOverflowLanes());
        Value value = isScalar
                ? ir.splat(ir.resize(source, ops.bits(), first.signed()), Shapes.lanes(first.instruction()))
                : resizer.resize(ir, source, ops.bits(), first.signed());
        Value stripped = stripsSigns && !first.divisor().isNonNegative() ? ir.abs(value) : value;
        Division.Magnitudes bounds = group.collect(Division::magnitudes)
                .reduce(Division.Magnitudes::either)
                .orElseThrow();
        if (!isExact) {
            return new Divisor(value, stripsSigns, Estimated.of(ops, stripped, bounds));
        }
        boolean signed = first.signed() && !stripsSigns;
        ListIterable<Reciprocal> lanes = Shapes.listOf(Shapes.lanes(source), index -> {
            Value lane = isScalar ? source : ir.extract(source, index);
            Value word = ir.resize(Numbers.is(lane, 0) ? Constant.i32(1) : lane, Integer.SIZE, first.signed());
            return Reciprocal.of(ir, stripsSigns ? ir.abs(word) : word, ops.bits(), signed);
        });
        int perRegister = Byte.SIZE * ops.hvx().vectorBytes() / ops.bits();
        ListIterable<Reciprocal> registers = isScalar
                ? Lists.immutable.of(lanes.getOnly().splat(ops))
                : lanes.chunk(perRegister)
                        .collect(chunk -> Reciprocal.gather(ops, chunk.toList()))
                        .toList();
        return new Divisor(value, stripsSigns, new Exact(stripped, registers, signed, bounds));
    }

    /** The results at the division's own width. */
    Division.Results divide(Division division, Resizer resizer, Target target) {
        Builder ir = Builder.before(division.instruction());
        int width = Shapes.bits(division.instruction());
        Value dividend = resizer.resize(ir, division.instruction().operand(0), division.bits(), division.signed());
        boolean stripsDividend = stripsSigns && !division.dividend().isNonNegative();
        Division.Results results =
                method.divide(LaneOps.of(ir, target, division.bits()), stripsDividend ? ir.abs(dividend) : dividend);
        Value quotient = results.quotient();
        Value remainder = stripsDividend ? negatedBy(ir, dividend, results.remainder()) : results.remainder();
        if (stripsSigns) {
            Value signs =
                    division.divisor().isNonNegative() ? dividend : stripsDividend ? ir.xor(dividend, value) : value;
            quotient = negatedBy(ir, signs, division.mayOverflowLanes() ? ir.resize(quotient, width, false) : quotient);
        }
        return new Division.Results(
                ir.resize(quotient, width, division.signed()), ir.resize(remainder, width, division.signed()));
    }

    private static Value negatedBy(Builder ir, Value signs, Value magnitude) {
        return ir.select(ir.compare(Comparison.SLT, signs, 0), ir.sub(0, magnitude), magnitude);
    }

    /** A scalar has one register, which serves for all. */
    private record Exact(Value divisor, ListIterable<Reciprocal> registers, boolean signed, Division.Magnitudes bounds)
            implements Method {
        @Override
        public Division.Results divide(LaneOps ops, Value dividend) {
            MutableList<Value> quotients = ops.split(dividend).collectWithIndex((register, index) -> {
                Reciprocal reciprocal = registers.get(index % registers.size());
                return signed
                        ? reciprocal.signedQuotient(ops, register)
                        : reciprocal.unsignedQuotient(ops, register, bounds.greatestDividend() > Integer.MAX_VALUE);
            });
            Builder ir = ops.hvx().ir();
            Value quotient = ops.hvx().join(quotients, dividend.type());
            return new Division.Results(quotient, ir.sub(dividend, ir.mul(quotient, divisor)));
        }

        @Override
        public String toString() {
            return "a multiply-high by the exact reciprocal";
        }
    }

    private record Estimated(ListIterable<Divider> registers, String description) implements Method {
        static Estimated of(LaneOps ops, Value divisor, Division.Magnitudes bounds) {
            MutableList<Value> registers = ops.split(divisor);
            if (ops.bits() == Byte.SIZE) {
                return new Estimated(
                        registers.collect(each -> ByteDivider.prepare(ops, each, bounds)), "a table of reciprocals");
            }
            RadixDivider.Plan plan = RadixDivider.Plan.of(ops.bits(), bounds);
            return new Estimated(
                    registers.collect(each -> RadixDivider.prepare(ops, each, plan)),
                    plan.steps() == 0 ? "one comparison" : plan.steps() + "-step long division");
        }

        @Override
        public Division.Results divide(LaneOps ops, Value dividend) {
            MutableList<Division.Results> results = ops.split(dividend)
                    .collectWithIndex((register, index) -> registers.get(index).divide(ops, register));
            return new Division.Results(
                    ops.hvx().join(results.collect(Division.Results::quotient), dividend.type()),
                    ops.hvx().join(results.collect(Division.Results::remainder), dividend.type()));
        }

        @Override
        public String toString() {
            return description;
        }
    }
}
