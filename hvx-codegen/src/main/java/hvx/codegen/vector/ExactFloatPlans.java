package hvx.codegen.vector;

import static hvx.core.ir.Shapes.isFloat;

import hvx.codegen.emit.RegisterLoops;
import hvx.codegen.legal.Legalization;
import hvx.codegen.softfloat.ExactFloats;
import hvx.codegen.softfloat.ExactQfloats;
import hvx.core.api.Cpu;
import hvx.core.ir.FloatFreedom;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.QfloatForms;
import java.util.Set;
import org.eclipse.collections.api.list.ListIterable;

/** Plans the sums and products of floats that may use no float instruction, as integer code or exact qfloat. See docs/guide/floats.md. */
public record ExactFloatPlans(Legalization job) {
    private static final Set<Intrinsic> ON_THE_BITS = Set.of(
            Intrinsic.FABS,
            Intrinsic.COPYSIGN,
            Intrinsic.IS_FPCLASS,
            Intrinsic.MINNUM,
            Intrinsic.MAXNUM,
            Intrinsic.MINIMUM,
            Intrinsic.MAXIMUM,
            Intrinsic.MINIMUMNUM,
            Intrinsic.MAXIMUMNUM,
            Intrinsic.FPTOSI_SAT,
            Intrinsic.FPTOUI_SAT,
            Intrinsic.ARITHMETIC_FENCE,
            Intrinsic.CANONICALIZE);

    public static boolean isSumOrProduct(Instruction instruction) {
        return instruction.is(Opcode.FADD) || instruction.is(Opcode.FSUB) || instruction.is(Opcode.FMUL);
    }

    /** Turns each operation that takes many instructions into a loop over its registers. */
    public static void rollLongOperations(Legalization job) {
        RegisterLoops.replace(job.function(), job.context(), new ExactFloatPlans(job)::isLong);
    }

    /** An {@code fma} must be fused, which only the IEEE instruction on {@code half} is. */
    boolean takes(Instruction operation) {
        if (!isArithmetic(operation) || !job.table().isNative(operation.type())) {
            return false;
        }
        boolean isHalf = Type.scalarOf(operation.type()) == Type.Floating.HALF;
        return operation.calls(Intrinsic.FMA)
                ? !(isHalf && FloatFreedom.usesIeeeInstructions(operation, job.target()))
                : !FloatFreedom.usesInstructions(operation, job.target());
    }

    /** Whether it takes dozens of instructions for each register, as integer code or a lane at a time. */
    private boolean isLong(Instruction operation) {
        if (operation.operandCount() == 0
                || !isFloat(operation.operand(0))
                || !job.table().isNative(operation.operand(0).type())) {
            return false;
        } else if (isArithmetic(operation)) {
            return takes(operation) && !takesQfloat(operation);
        }
        return operation.is(Opcode.FDIV)
                || operation.is(Opcode.FREM)
                || (operation.has(IntrinsicTrait.LANE_WISE) && !ON_THE_BITS.contains(operation.intrinsic()));
    }

    private static boolean isArithmetic(Instruction operation) {
        return isSumOrProduct(operation) || operation.calls(Intrinsic.FMA) || operation.calls(Intrinsic.FMULADD);
    }

    private boolean takesQfloat(Instruction operation) {
        return job.keepsConversions()
                && !operation.calls(Intrinsic.FMA)
                && FloatFreedom.hasExactQfloat(operation, job.target());
    }

    private static VectorPlan planInQfloat(Instruction operation) {
        return VectorPlan.laneWise(operation, emitter -> {
            ListIterable<RegisterGroup> operands = operation.arguments().collect(emitter::read);
            ExactQfloats exact = new ExactQfloats(emitter.hvx(), (int) Layout.bits(Type.scalarOf(operation.type())));
            return emitter.each(index -> {
                ListIterable<Value> in = operands.collect(group -> group.get(index));
                return switch (operation.opcode()) {
                    case FADD -> exact.add(in.get(0), in.get(1));
                    case FSUB -> exact.subtract(in.get(0), in.get(1));
                    case FMUL -> exact.multiply(in.get(0), in.get(1));
                    default -> exact.add(exact.multiply(in.get(0), in.get(1)), in.get(2));
                };
            });
        });
    }

    VectorPlan plan(Instruction operation) {
        if (takesQfloat(operation)) {
            return planInQfloat(operation);
        }
        job.remark(
                operation,
                IntrinsicTable.label(operation.operator()) + " of " + operation.type() + " is exact integer code; "
                        + faster(operation));
        return VectorPlan.laneWise(operation, emitter -> {
            ListIterable<RegisterGroup> operands = operation.arguments().collect(emitter::read);
            return emitter.each(index -> {
                ListIterable<Value> in = operands.collect(group -> group.get(index));
                ExactFloats exact = new ExactFloats(emitter.hvx(), operation);
                return switch (operation.opcode()) {
                    case FADD -> exact.add(in.get(0), in.get(1));
                    case FSUB -> exact.subtract(in.get(0), in.get(1));
                    case FMUL -> exact.multiply(in.get(0), in.get(1));
                    default -> exact.multiplyAdd(in.get(0), in.get(1), in.get(2));
                };
            });
        });
    }

    private String faster(Instruction operation) {
        boolean isFused = operation.calls(Intrinsic.FMA);
        if (isFused
                && (FloatFreedom.usesInstructions(operation, job.target())
                        || (job.keepsConversions() && FloatFreedom.hasExactQfloat(operation, job.target())))) {
            return "it is always fused, and a * b + c would be faster";
        }
        String flags = QfloatForms.hasHiddenBits(job.target().cpu())
                ? "-mhvx-qfloat (inexact)"
                : "-mhvx-ieee-fp or -mhvx-qfloat (inexact)";
        return (isFused ? "it is always fused, and a * b + c" : "it") + " would be faster with " + flags
                + (job.isAtLeast(Cpu.V68) ? "" : ", from v68 on");
    }
}
