package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isInteger;
import static hvx.core.ir.Shapes.isVector;

import hvx.codegen.emit.Emitter;
import hvx.codegen.legal.Comparisons;
import hvx.codegen.legal.Families;
import hvx.codegen.legal.Legalization;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/** Plans the operations that work lane by lane. */
record LaneSteps(Legalization job, KnownBits known) {
    VectorPlan plan(Instruction instruction) {
        FloatSteps floats = new FloatSteps(job);
        if (floats.takes(instruction)) {
            return floats.plan(instruction);
        }
        return absoluteDifference(instruction).or(() -> sum(instruction)).orElseGet(() -> single(instruction));
    }

    private Optional<VectorPlan> sum(Instruction root) {
        return (bits(root) > Byte.SIZE && isInteger(root) ? Sum.rootedAt(root) : Optional.<Sum>empty())
                .map(sum -> new SumEmitter(sum, known, job))
                .map(emitter -> VectorPlan.laneWise(
                        root, emitter.inputs(), site -> emitter.emit(site).registers()));
    }

    private VectorPlan single(Instruction instruction) {
        Value first = instruction.operand(0);
        return switch (instruction.opcode()) {
            case ADD, SUB -> binary(instruction, "v" + instruction.opcode() + VectorForms.lane(bits(instruction)));
            case AND, OR, XOR ->
                isBoolean(instruction) ? logic(instruction) : binary(instruction, "v" + instruction.opcode());
            case SHL, LSHR, ASHR -> shift(instruction);
            case ICMP -> compare(instruction);
            case SELECT -> select(instruction);
            case ZEXT, SEXT ->
                VectorPlan.laneWise(instruction, site -> extend(first, instruction.is(Opcode.SEXT), site)
                        .registers());
            case TRUNC -> new NarrowingSteps(job, known).plan(instruction);
            default -> intrinsic(instruction);
        };
    }

    static VectorPlan binary(Instruction instruction, String name, Value left, Value right) {
        return VectorPlan.laneWise(
                instruction,
                Lists.fixedSize.of(left, right),
                site -> site.each(left, right, (a, b) -> site.hvx().op(name, a, b)));
    }

    private static VectorPlan binary(Instruction instruction, String name) {
        return binary(instruction, name, instruction.operand(0), instruction.operand(1));
    }

    private static VectorPlan logic(Instruction instruction) {
        Value left = instruction.operand(0);
        Value right = instruction.operand(1);
        if (instruction.is(Opcode.XOR) && Numbers.is(right, 1)) {
            return VectorPlan.laneWise(
                    instruction, site -> site.read(left, site.order().width())
                            .map(mask -> not(mask, site.hvx()))
                            .registers());
        }
        String name = "pred_" + instruction.opcode();
        return VectorPlan.laneWise(
                instruction,
                site -> site.each(left, right, (a, b) -> {
                    Emitter hvx = site.hvx();
                    if (instruction.is(Opcode.XOR) || (!isNegation(a, hvx) && !isNegation(b, hvx))) {
                        return hvx.op(name, a, b);
                    }
                    return isNegation(b, hvx)
                            ? hvx.op(name + "_n", a, not(b, hvx))
                            : hvx.op(name + "_n", b, not(a, hvx));
                }));
    }

    private static boolean isNegation(Value predicate, Emitter hvx) {
        return predicate instanceof Instruction made && hvx.calls(made, "pred_not");
    }

    private static Value not(Value predicate, Emitter hvx) {
        return isNegation(predicate, hvx) ? ((Instruction) predicate).operand(0) : hvx.op("pred_not", predicate);
    }

    private static VectorPlan compare(Instruction instruction) {
        Comparisons test = Comparisons.of(instruction.detail(Comparison.class));
        int bits = bits(instruction.operand(0));
        String name =
                test.isEquality() ? "veq" + VectorForms.lane(bits) : "vgt" + VectorForms.lane(bits, test.signed());
        return VectorPlan.laneWise(
                instruction,
                site -> site.each(instruction.operand(0), instruction.operand(1), (a, b) -> {
                    Value holds = test.swapped()
                            ? site.hvx().op(name, b, a)
                            : site.hvx().op(name, a, b);
                    return test.inverted() ? not(holds, site.hvx()) : holds;
                }));
    }

    private static VectorPlan select(Instruction select) {
        return VectorPlan.laneWise(select, site -> {
            Emitter hvx = site.hvx();
            Value condition = select.operand(0);
            if (!isVector(condition)) {
                return site.each(select.operand(1), select.operand(2), (a, b) -> site.ir()
                        .select(condition, a, b));
            }
            RegisterGroup mask = site.read(condition, site.order().width());
            RegisterGroup ifTrue = site.read(select.operand(1));
            RegisterGroup ifFalse = site.read(select.operand(2));
            return site.each(index -> isNegation(mask.get(index), hvx)
                    ? hvx.op("vmux", not(mask.get(index), hvx), ifFalse.get(index), ifTrue.get(index))
                    : hvx.op("vmux", mask.get(index), ifTrue.get(index), ifFalse.get(index)));
        });
    }

    private static RegisterGroup extend(Value source, boolean signed, PlanEmitter site) {
        if (!isBoolean(source)) {
            return site.reorderer().extend(site.read(source), signed);
        }
        Value fill = site.hvx().repeated(site.order().bits(), Constant.i32(signed ? -1 : 1));
        return site.read(source, site.order().width()).map(mask -> site.hvx().op("vandqrt", mask, fill));
    }

    private static VectorPlan shift(Instruction shift) {
        Value value = shift.operand(0);
        Value amount = shift.operand(1);
        int bits = bits(shift);
        String stem = shift.is(Opcode.SHL) ? "vasl" : shift.is(Opcode.ASHR) ? "vasr" : "vlsr";
        if (SumEmitter.scalarOf(amount).isEmpty()) {
            return binary(shift, stem + VectorForms.lane(bits) + "v");
        }
        return VectorPlan.laneWise(shift, Lists.fixedSize.of(value), site -> {
            Value scalar = site.word(SumEmitter.scalarOf(amount).orElseThrow());
            return site.read(value)
                    .map(register -> bits == Byte.SIZE
                            ? shiftBytes(
                                    shift.opcode(),
                                    register,
                                    Numbers.lane(scalar, 0).intValue() % Byte.SIZE,
                                    site.hvx())
                            : site.hvx().op(stem + VectorForms.lane(bits), register, scalar))
                    .registers();
        });
    }

    /** Shifts halfwords, and clears the bits that cross from one byte to the other. */
    private static Value shiftBytes(Opcode opcode, Value register, int amount, Emitter hvx) {
        if (opcode == Opcode.SHL) {
            return amount == 1
                    ? hvx.op("vaddb", register, register)
                    : hvx.op("vand", hvx.op("vaslh", register, amount), hvx.splat(Byte.SIZE, 0xffL << amount));
        }
        Value logical = hvx.has("vlsrb")
                ? hvx.op("vlsrb", register, amount)
                : hvx.op("vand", hvx.op("vlsrh", register, amount), hvx.splat(Byte.SIZE, 0xff >> amount));
        if (opcode == Opcode.LSHR) {
            return logical;
        }
        Value sign = hvx.splat(Byte.SIZE, 0x80 >> amount);
        return hvx.op("vsubb", hvx.op("vxor", logical, sign), sign);
    }

    /** The absolute value of a difference that cannot wrap, or the larger of two operands less the smaller. */
    private Optional<VectorPlan> absoluteDifference(Instruction instruction) {
        if (!(instruction.operand(0) instanceof Instruction first) || !first.hasOneUse()) {
            return Optional.empty();
        }
        String family = GenericIntrinsics.family(first);
        boolean isAbsolute = instruction.calls(Intrinsic.ABS) && first.is(Opcode.SUB) && first.has(Flag.NSW);
        boolean isRange = instruction.is(Opcode.SUB)
                && (family.equals("smax") || family.equals("umax"))
                && instruction.operand(1) instanceof Instruction second
                && GenericIntrinsics.family(second).equals(family.charAt(0) + "min")
                && Families.arguments(first)
                        .toSet()
                        .equals(Families.arguments(second).toSet());
        String name = "vabsdiff" + VectorForms.lane(bits(instruction), !family.startsWith("u"));
        return (isAbsolute || isRange) && job.has(name)
                ? Optional.of(binary(instruction, name, first.operand(0), first.operand(1)))
                : Optional.empty();
    }

    private VectorPlan intrinsic(Instruction instruction) {
        Optional<String> name = VectorForms.intrinsic(instruction, job);
        ListIterable<Value> vectors = instruction.operands().select(Shapes::isVector);
        if (name.isPresent()) {
            return vectors.size() == 2
                    ? binary(instruction, name.get())
                    : VectorPlan.laneWise(instruction, site -> site.read(vectors.getOnly())
                            .map(register -> site.hvx().op(name.get(), register))
                            .registers());
        }
        String family = GenericIntrinsics.family(instruction);
        if (!VectorForms.isExtreme(family)) {
            throw new IllegalStateException(
                    instruction.opcode() + " " + family + " on " + instruction.type() + " was not expanded");
        }
        String greater = "vgt" + VectorForms.lane(bits(instruction), family.startsWith("s"));
        return VectorPlan.laneWise(
                instruction,
                site -> site.each(vectors.get(0), vectors.get(1), (a, b) -> site.hvx()
                        .op(
                                "vmux",
                                family.endsWith("max")
                                        ? site.hvx().op(greater, a, b)
                                        : site.hvx().op(greater, b, a),
                                a,
                                b)));
    }
}
