package hvx.codegen.types;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.withBits;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.PartialAccess;
import hvx.codegen.legal.TypeTable;
import hvx.core.analysis.Bits;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Moves integers into the next wider type that has instructions. The upper bits hold anything, and are cleared or
 * signed only for the operations that read them. A 16-bit float, by now only moved about, goes along as its bits.
 */
public final class Promotion extends Splitter {
    private final Predicate<Type> wanted;
    private final Map<Instruction, Value> extendedInPlace = new LinkedHashMap<>();

    /** Promotes those of the table's promoted types that are wanted now. */
    Promotion(Legalization job, Predicate<Type> wanted) {
        super(job);
        this.wanted = wanted;
    }

    /** Runs the stage, then drops the extensions that known bits show to change nothing. */
    /** For lanes, and for scalars of more than 64 bits. */
    public static void ofLanes(Legalization job) {
        new Promotion(job, type -> type instanceof Type.Vector || bits(type) > Long.SIZE).runAndTidy();
    }

    public static void ofScalars(Legalization job) {
        new Promotion(job, type -> !(type instanceof Type.Vector)).runAndTidy();
    }

    private void runAndTidy() {
        run();
        KnownBits known = new KnownBits();
        Map<Instruction, Value> needless = new LinkedHashMap<>();
        extendedInPlace.forEach((extension, original) -> {
            if (KnownBits.covers(extension.type()) && changesNothing(extension, known.of(original))) {
                needless.put(extension, original);
            }
        });
        needless.keySet()
                .forEach(extension -> extension.replaceUsesWith(
                        extension.is(Opcode.AND)
                                ? extension.operand(0)
                                : ((Instruction) extension.operand(0)).operand(0)));
    }

    private static boolean changesNothing(Instruction extension, Bits original) {
        BigInteger operand = Numbers.lane(extension.operand(1), 0);
        return extension.is(Opcode.AND)
                ? original.fitsUnsigned(operand.bitLength())
                : original.fitsSigned(bits(extension) - operand.intValue());
    }

    @Override
    boolean covers(Type type) {
        return job.table().action(type) == TypeTable.Action.PROMOTE && wanted.test(type);
    }

    @Override
    ListIterable<Type> partTypes(Type type) {
        return Lists.fixedSize.of(TypeTable.container(type));
    }

    @Override
    ListIterable<Value> takeApart(Value value, Builder ir) {
        if (!covers(value.type())) {
            return Lists.fixedSize.of(value);
        }
        Type container = TypeTable.container(value.type());
        return Lists.fixedSize.of(
                value.isUndefined() ? new Constant.Undef(container) : ir.sext(ir.integers(value), bits(container)));
    }

    @Override
    ListIterable<Value> rewrite(Instruction instruction, Builder ir) {
        if (instruction.is(Opcode.STORE)) {
            Value stored = instruction.operand(0);
            PartialAccess.of(instruction, job).store(ir.trunc(any(stored, ir), bits(stored)), 0);
            return Lists.fixedSize.empty();
        }
        return Lists.fixedSize.of(promoted(instruction, ir));
    }

    private Value promoted(Instruction instruction, Builder ir) {
        Value first = instruction.operand(0);
        Opcode opcode = instruction.opcode();
        int bits = bits(covers(instruction.type()) ? TypeTable.container(instruction.type()) : instruction.type());
        return switch (opcode) {
            case ADD, SUB, MUL, AND, OR, XOR -> ir.binary(opcode, any(first, ir), any(instruction.operand(1), ir));
            case SHL -> ir.shl(any(first, ir), extended(instruction.operand(1), false, ir));
            case LSHR, ASHR, UDIV, UREM ->
                ir.binary(
                        opcode,
                        extended(first, opcode == Opcode.ASHR, ir),
                        extended(instruction.operand(1), false, ir));
            case SDIV, SREM -> ir.binary(opcode, extended(first, true, ir), extended(instruction.operand(1), true, ir));
            case ICMP -> {
                Comparison comparison = instruction.detail(Comparison.class);
                boolean signed = comparison.isSigned();
                yield ir.compare(comparison, extended(first, signed, ir), extended(instruction.operand(1), signed, ir));
            }
            case ZEXT, SEXT -> ir.resize(extended(first, opcode == Opcode.SEXT, ir), bits, opcode == Opcode.SEXT);
            case TRUNC, BITCAST -> ir.trunc(any(first, ir), bits);
            case SELECT -> ir.select(first, any(instruction.operand(1), ir), any(instruction.operand(2), ir));
            case LOAD -> ir.zext(PartialAccess.of(instruction, job).load(new Type.Int(bits(instruction)), 0), bits);
            default -> movedLanes(instruction, bits, ir);
        };
    }

    private Value movedLanes(Instruction instruction, int bits, Builder ir) {
        Value vector = any(instruction.operand(0), ir);
        return switch (instruction.opcode()) {
            case SHUFFLEVECTOR ->
                ir.emit(
                        Opcode.SHUFFLEVECTOR,
                        withBits(instruction.type(), bits),
                        instruction.detail(),
                        vector,
                        any(instruction.operand(1), ir));
            case EXTRACTELEMENT -> ir.zext(ir.extract(vector, instruction.operand(1)), bits);
            case INSERTELEMENT -> {
                Value element = ir.zext(any(instruction.operand(1), ir), bits);
                yield ir.insert(vector, element, instruction.operand(2));
            }
            default ->
                throw new IllegalStateException(
                        instruction.opcode() + " on " + instruction.type() + " was not expanded");
        };
    }

    private Value any(Value value, Builder ir) {
        return parts(value, ir).getOnly();
    }

    private Value extended(Value value, boolean signed, Builder ir) {
        Value wide = any(value, ir);
        int spare = bits(wide) - bits(value);
        if (spare == 0) {
            return wide;
        } else if (wide instanceof Instruction extension
                && (extension.is(Opcode.ZEXT) || extension.is(Opcode.SEXT))
                && extension.operand(0).type().equals(value.type())) {
            // A narrow load or argument, which can be extended either way as it enters.
            return extension.is(Opcode.SEXT) == signed || job.isPinned(extension)
                    ? inPlace(wide, spare, signed, ir)
                    : Builder.before(extension).resize(extension.operand(0), bits(wide), signed);
        }
        return inPlace(wide, spare, signed, ir);
    }

    private Value inPlace(Value wide, int spare, boolean signed, Builder ir) {
        Value result = signed ? ir.ashr(ir.shl(wide, spare), spare) : ir.lowBits(wide, bits(wide) - spare);
        if (result instanceof Instruction extension) {
            extendedInPlace.put(extension, wide);
        }
        return result;
    }
}
