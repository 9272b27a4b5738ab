package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isFloat;

import hvx.codegen.legal.Families;
import hvx.codegen.legal.Legalization;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Which generic operations on vectors have HVX instructions, and their names. */
public final class VectorForms {

    private VectorForms() {}

    /** Whether the vector stage can select this call, or this operation on floats. */
    public static boolean exists(Instruction instruction, Legalization job) {
        String family = GenericIntrinsics.family(instruction);
        if (instruction.is(Opcode.CALL) && !Families.isLaneWise(instruction)) {
            return true;
        } else if (!job.table().isNative(instruction.type()) || isBoolean(instruction)) {
            return false;
        }
        return isExtreme(family) || hasStep(instruction, job);
    }

    /** Whether an instruction or a fixed sequence does the operation on whole registers. */
    public static boolean hasStep(Instruction instruction, Legalization job) {
        return new FloatSteps(job).takes(instruction)
                || intrinsic(instruction, job).isPresent();
    }

    public static boolean isExtreme(String family) {
        return switch (family) {
            case "smin", "smax", "umin", "umax" -> true;
            default -> false;
        };
    }

    /** The intrinsic that does the operation to a register of each vector operand. */
    static Optional<String> intrinsic(Instruction instruction, Legalization job) {
        String name = isFloat(instruction) || isFloat(instruction.operand(0))
                ? onFloats(instruction, job)
                : onIntegers(GenericIntrinsics.family(instruction), bits(instruction));
        return Optional.ofNullable(name).filter(job::has);
    }

    /** The letters by which intrinsics name a lane, such as {@code uh}. */
    static String lane(int bits, boolean signed) {
        return (signed ? "" : "u") + (bits == Byte.SIZE ? "b" : bits == Short.SIZE ? "h" : "w");
    }

    static String lane(int bits) {
        return lane(bits, true);
    }

    /** The letters by which intrinsics name the floats of a vector. */
    static String format(Value floats) {
        return bits(floats) == Integer.SIZE ? "sf" : Type.scalarOf(floats.type()) == Type.Floating.HALF ? "hf" : "bf";
    }

    private static @Nullable String onIntegers(String family, int bits) {
        String lane = lane(bits, !family.startsWith("u"));
        return switch (family) {
            case "smin", "umin", "smax", "umax" -> "v" + family.substring(1) + lane;
            case "sadd.sat", "uadd.sat", "ssub.sat", "usub.sat" -> "v" + family.substring(1, 4) + lane + "sat";
            case "abs" -> "vabs" + lane;
            case "ctlz" -> "vcl0" + lane;
            case "ctpop" -> "vpopcount" + lane;
            default -> null;
        };
    }

    private static @Nullable String onFloats(Instruction instruction, Legalization job) {
        Value first = instruction.operand(0);
        Value floats = isFloat(first) ? first : instruction;
        Type element = Type.scalarOf(floats.type());
        boolean keepsWidth = instruction.opcode().kind() == Opcode.Kind.CAST && bits(first) == bits(instruction);
        boolean isFromIntegers = instruction.is(Opcode.SITOFP) || instruction.is(Opcode.UITOFP);
        if (element == Type.Floating.HALF && isFromIntegers && keepsWidth && job.hasIeeeInstructions()) {
            return "vcvt_hf_" + lane(Short.SIZE, instruction.is(Opcode.SITOFP));
        } else if (element != Type.Floating.FLOAT && element != Type.Floating.HALF) {
            return null;
        }
        String format = format(floats);
        boolean ranks = job.ranksFloats();
        return switch (instruction.is(Opcode.CALL)
                ? GenericIntrinsics.family(instruction)
                : instruction.opcode().toString()) {
            case "sitofp" -> keepsWidth ? "vconv_" + format + "_" + lane(bits(element)) : null;
            case "fptosi" -> keepsWidth ? "vconv_" + lane(bits(element)) + "_" + format : null;
            case "minimum" -> ranks && instruction.has(Flag.NNAN) ? "vmin_" + format : null;
            case "maximum" -> ranks && instruction.has(Flag.NNAN) ? "vmax_" + format : null;
            case "fcmp" -> ranks && instruction.has(Flag.TOTAL_ORDER) ? "vgt" + format : null;
            default -> null;
        };
    }
}
