package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isFloat;

import hvx.codegen.emit.Emitter;
import hvx.codegen.emit.RegisterLoops;
import hvx.codegen.legal.Families;
import hvx.codegen.legal.FloatMethod;
import hvx.codegen.legal.Legalization;
import hvx.codegen.softfloat.ExactFloats;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.api.Cpu;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.QfloatForms;
import java.util.regex.Pattern;
import org.eclipse.collections.api.list.ListIterable;

/** Plans sums and products of floats by their {@link FloatMethod}, and the IEEE instructions that change their width. */
public record FloatSteps(Legalization job) {
    private static final Pattern ON_THE_BITS =
            Pattern.compile("fabs|copysign|m(in|ax).*|is\\.fpclass|fpto.*|arithmetic\\.fence|canonicalize");

    /** Emits an operation on one register of each operand. */
    private interface Arithmetic {
        Value emit(Emitter hvx, ListIterable<Value> registers);
    }

    public static boolean isSumOrProduct(Instruction instruction) {
        return instruction.is(Opcode.FADD) || instruction.is(Opcode.FSUB) || instruction.is(Opcode.FMUL);
    }

    /** Whether it is {@code fma} or {@code fmuladd}. */
    static boolean isMultiplyAdd(Instruction instruction) {
        String family = GenericIntrinsics.family(instruction);
        return family.equals("fma") || family.equals("fmuladd");
    }

    /** Whether there is a step for this operation on vectors. The rules expand the others. */
    public boolean takes(Instruction instruction) {
        if (!isFloat(instruction) || !job.table().isNative(instruction.type())) {
            return false;
        }
        if (isSumOrProduct(instruction)) {
            return isIntegerCode(instruction) || Type.scalarOf(instruction.type()) != Type.Floating.BFLOAT;
        } else if (isMultiplyAdd(instruction)) {
            return isIntegerCode(instruction) || accumulates(instruction);
        }
        return job.hasIeeeInstructions()
                && (instruction.is(Opcode.FPEXT) || instruction.is(Opcode.FPTRUNC))
                && job.table().isNative(instruction.operand(0).type())
                && job.has(conversion(instruction));
    }

    /** Turns each operation that takes many instructions into a loop over its registers. */
    public static void rollLongOperations(Legalization job) {
        RegisterLoops.replace(job.function(), job.context(), new FloatSteps(job)::isLong);
    }

    /** Whether it takes dozens of instructions for each register, as integer code or a lane at a time. */
    boolean isLong(Instruction operation) {
        if (operation.operandCount() == 0
                || !isFloat(operation.operand(0))
                || !job.table().isNative(operation.operand(0).type())) {
            return false;
        } else if (isSumOrProduct(operation) || isMultiplyAdd(operation)) {
            return isIntegerCode(operation);
        }
        return operation.is(Opcode.FDIV)
                || operation.is(Opcode.FREM)
                || (Families.isLaneWise(operation)
                        && !ON_THE_BITS
                                .matcher(GenericIntrinsics.family(operation))
                                .matches());
    }

    private boolean isIntegerCode(Instruction operation) {
        return FloatMethod.of(operation, job) == FloatMethod.INTEGER_CODE
                || (operation.calls(Intrinsic.FMA) && !accumulates(operation));
    }

    VectorPlan plan(Instruction instruction) {
        Value first = instruction.operand(0);
        if (instruction.is(Opcode.FPEXT)) {
            return VectorPlan.laneWise(instruction, site -> {
                RegisterGroup narrow = site.read(first);
                return RegisterGroup.ofPairs(narrow.order(), site.hvx(), index -> site.hvx()
                                .op(conversion(instruction), narrow.get(index)))
                        .registers();
            });
        } else if (instruction.is(Opcode.FPTRUNC)) {
            return VectorPlan.laneWise(instruction, site -> site.read(first)
                    .narrowed((odd, even) -> site.hvx().op(conversion(instruction), even, odd))
                    .registers());
        }
        Arithmetic arithmetic = arithmetic(instruction);
        return VectorPlan.laneWise(instruction, site -> {
            ListIterable<RegisterGroup> operands =
                    Families.arguments(instruction).collect(site::read);
            return site.each(index -> arithmetic.emit(site.hvx(), operands.collect(bank -> bank.get(index))));
        });
    }

    private boolean accumulates(Instruction multiplyAdd) {
        return job.hasIeeeInstructions() && Type.scalarOf(multiplyAdd.type()) == Type.Floating.HALF;
    }

    private Arithmetic arithmetic(Instruction operation) {
        if (isMultiplyAdd(operation)) {
            return accumulates(operation)
                    ? (hvx, in) -> hvx.op("vmpy_hf_hf_acc", in.get(2), in.get(0), in.get(1))
                    : integerCode(operation);
        }
        String format = VectorForms.format(operation);
        return switch (FloatMethod.of(operation, job)) {
            case IEEE_INSTRUCTIONS ->
                (hvx, in) -> hvx.op(stem(operation) + format + "_" + format, in.get(0), in.get(1));
            case QFLOAT -> (hvx, in) -> hvx.op(fromQfloat(operation), qfloat(operation, in.get(0), in.get(1), hvx));
            case INTEGER_CODE -> integerCode(operation);
        };
    }

    private Arithmetic integerCode(Instruction operation) {
        job.remark(
                operation,
                Families.name(operation) + " of " + operation.type() + " is exact integer code; " + faster(operation));
        return (hvx, in) -> {
            ExactFloats exact = new ExactFloats(hvx, operation);
            return switch (operation.opcode()) {
                case FADD -> exact.add(in.get(0), in.get(1));
                case FSUB -> exact.subtract(in.get(0), in.get(1));
                case FMUL -> exact.multiply(in.get(0), in.get(1));
                default -> exact.multiplyAdd(in.get(0), in.get(1), in.get(2));
            };
        };
    }

    private String faster(Instruction operation) {
        boolean isFused = operation.calls(Intrinsic.FMA);
        if (isFused && FloatMethod.of(operation, job) != FloatMethod.INTEGER_CODE) {
            return "it is always fused, and a * b + c would be faster";
        }
        String flags = QfloatForms.hasHiddenBits(job.target().cpu())
                ? "-mhvx-qfloat (inexact)"
                : "-mhvx-ieee-fp or -mhvx-qfloat (inexact)";
        return (isFused ? "it is always fused, and a * b + c" : "it") + " would be faster with " + flags
                + (job.isAtLeast(Cpu.V68) ? "" : ", from v68 on");
    }

    private Value qfloat(Instruction operation, Value a, Value b, Emitter hvx) {
        String format = VectorForms.format(operation);
        String onQfloat = stem(operation) + "qf" + bits(operation);
        if (operation.is(Opcode.FMUL)) {
            return hvx.op(onQfloat + "_" + format, a, b);
        }
        Value left = unconverted(a, operation, hvx);
        Value right = unconverted(b, operation, hvx);
        if (!left.equals(a)) {
            return hvx.op(right.equals(b) ? onQfloat + "_mix" : onQfloat, left, right);
        }
        return operation.is(Opcode.FADD) && !right.equals(b)
                ? hvx.op(onQfloat + "_mix", right, a)
                : hvx.op(stem(operation) + format, a, b);
    }

    /** A sum takes the qfloat result of the operation before as it is, unless a spill would damage that. */
    private Value unconverted(Value register, Instruction sum, Emitter hvx) {
        return !QfloatForms.hasHiddenBits(job.target().cpu())
                        && register instanceof Instruction made
                        && hvx.calls(made, fromQfloat(sum))
                        && made.block().equals(sum.block())
                ? made.operand(0)
                : register;
    }

    private static String stem(Instruction operation) {
        return operation.is(Opcode.FADD) ? "vadd_" : operation.is(Opcode.FSUB) ? "vsub_" : "vmpy_";
    }

    private static String fromQfloat(Instruction operation) {
        return "vconv_" + VectorForms.format(operation) + "_qf" + bits(operation);
    }

    private static String conversion(Instruction cast) {
        return "vcvt_" + VectorForms.format(cast) + "_" + VectorForms.format(cast.operand(0));
    }
}
