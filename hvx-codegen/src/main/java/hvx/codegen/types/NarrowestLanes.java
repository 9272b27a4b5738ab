package hvx.codegen.types;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isInteger;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.lanes;
import static java.util.Objects.requireNonNull;

import hvx.codegen.emit.Vectors;
import hvx.codegen.legal.Legalization;
import hvx.codegen.vector.CastSteps;
import hvx.codegen.vector.Sum;
import hvx.codegen.vector.VectorForms;
import hvx.codegen.vector.VectorRegisters;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.analysis.KnownBits;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.transform.DeadCode;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Does each operation on integer vectors in the narrowest lanes that give the same result: where only low bits are read
 * later, or where the operands were extended and known bits show that the result fits. Unlike the arithmetic pass,
 * which only puts extensions off, it adds the truncations that this takes.
 */
public final class NarrowestLanes {
    /** The operation is exact in this many bits, once its result is extended again. */
    private record Fit(int bits, boolean signed) {}

    private record Resized(Value value, int bits) {}

    private final Legalization job;
    private final Map<Value, Integer> bitsRead = new HashMap<>();
    private final Map<Instruction, Integer> bitsNeeded = new HashMap<>();
    private final Map<Resized, Value> resized = new HashMap<>();

    public NarrowestLanes(Legalization job) {
        this.job = job;
    }

    public void run() {
        MutableList<Instruction> all = job.instructionsInOrder();
        // A phi reads all bits, and may stand before its operands.
        all.select(each -> each.is(Opcode.PHI)).forEach(this::noteReads);
        all.asReversed().forEach(this::noteReads);
        KnownBits known = new KnownBits();
        Map<Instruction, Fit> fits = new LinkedHashMap<>();
        all.select(this::isCandidate).forEach(each -> fits.put(each, fit(each, known)));
        fits.forEach(this::narrow);
        DeadCode.eraseFrom(job.function());
    }

    private boolean isResize(Instruction cast) {
        return CastSteps.isResize(cast, job);
    }

    private boolean isCandidate(Instruction instruction) {
        if (!isVector(instruction) || job.isPinned(instruction) || !isInteger(instruction)) {
            return false;
        }
        return isResize(instruction)
                || switch (instruction.opcode()) {
                    case ADD, SUB, MUL, AND, OR, XOR, SELECT -> bits(instruction) > Byte.SIZE;
                    case SHL, LSHR, ASHR -> bits(instruction) > Short.SIZE && amount(instruction) < Short.SIZE;
                    case ICMP -> true;
                    default ->
                        VectorForms.isExtreme(GenericIntrinsics.family(instruction))
                                || GenericIntrinsics.family(instruction).equals("abs");
                };
    }

    private static int amount(Instruction shift) {
        return Numbers.uniform(shift.operand(1))
                .orElse(BigInteger.valueOf(Integer.SIZE))
                .min(BigInteger.valueOf(Integer.SIZE))
                .intValue();
    }

    private void noteReads(Instruction instruction) {
        int needed = Integer.SIZE;
        if (isCandidate(instruction)) {
            int read = Math.min(bits(instruction), bitsRead.getOrDefault(instruction, Integer.SIZE));
            needed = switch (instruction.opcode()) {
                case TRUNC -> bits(instruction);
                case ADD, SUB, AND, OR, XOR -> read;
                case MUL, SHL -> Math.max(Short.SIZE, read);
                case LSHR, ASHR -> laneBits(read + amount(instruction), Short.SIZE);
                default -> Integer.SIZE;
            };
            bitsNeeded.put(instruction, needed);
        }
        for (Value operand : instruction.operands().select(each -> each instanceof Instruction && isVector(each))) {
            bitsRead.merge(operand, needed, Math::max);
        }
    }

    private static Fit fit(Instruction instruction, KnownBits known) {
        Opcode opcode = instruction.opcode();
        String family = GenericIntrinsics.family(instruction);
        ListIterable<Value> judged =
                switch (opcode) {
                    case LSHR, ASHR -> Lists.fixedSize.of(instruction.operand(0));
                    case ICMP, CALL -> instruction.operands().select(Shapes::isVector);
                    default -> Lists.fixedSize.of(instruction);
                };
        int least = opcode == Opcode.MUL
                        || opcode == Opcode.SHL
                        || opcode == Opcode.LSHR
                        || opcode == Opcode.ASHR
                        || family.equals("abs")
                ? Short.SIZE
                : Byte.SIZE;
        int unsigned = laneBits(
                judged.collectInt(value -> known.of(value).unsignedBits()).max(), least);
        int signed = laneBits(
                judged.collectInt(value -> known.of(value).signedBits()).max(), least);
        if (family.equals("abs")) {
            return new Fit(signed, false);
        }
        return unsigned <= signed || opcode == Opcode.LSHR ? new Fit(unsigned, false) : new Fit(signed, true);
    }

    private void narrow(Instruction instruction, Fit fit) {
        Builder ir = Builder.before(instruction);
        if (isResize(instruction)) {
            Value source = instruction.operand(0);
            if (VectorRegisters.isFree(source)
                    || (instruction.is(Opcode.TRUNC) && source instanceof Instruction inner && isResize(inner))) {
                instruction.replaceUsesWith(resize(source, bits(instruction), instruction.is(Opcode.SEXT), ir));
            }
            return;
        }
        ListIterable<Value> data = Vectors.dataOperands(instruction);
        int width = bits(data.getFirst());
        int needed = requireNonNull(bitsNeeded.get(instruction));
        int least =
                Math.max(fit.bits(), data.collectInt(NarrowestLanes::sourceBits).max());
        boolean fits = least < needed && suitsUsers(instruction, least);
        int bits = fits ? least : needed;
        if (bits < width) {
            Value narrow = Vectors.narrowed(
                    ir, instruction, data.collect(operand -> resize(operand, bits, false, ir)), fits && !fit.signed());
            instruction.replaceUsesWith(
                    instruction.is(Opcode.ICMP) ? narrow : ir.resize(narrow, width, fits && fit.signed()));
        }
    }

    /** A mask that is narrower than the lanes it selects would have to be widened again. */
    private static boolean suitsUsers(Instruction instruction, int bits) {
        return !instruction.is(Opcode.ICMP)
                || instruction
                        .users()
                        .allSatisfy(user -> !user.is(Opcode.SELECT)
                                || bits(user) <= bits
                                || Math.max(sourceBits(user.operand(1)), sourceBits(user.operand(2))) <= bits);
    }

    /** The width to which the operand can be truncated for nothing. */
    private static int sourceBits(Value operand) {
        return VectorRegisters.isFree(operand)
                ? Byte.SIZE
                : bits(Sum.isExtension(operand) ? ((Instruction) operand).operand(0) : operand);
    }

    /** Looks through a cast that a truncation undoes or continues, and casts the scalar of a splat instead. */
    private Value resize(Value value, int bits, boolean signed, Builder here) {
        if (!(value instanceof Instruction made) || bits == bits(value)) {
            return here.resize(value, bits, signed);
        }
        Optional<Value> scalar = Vectors.splatted(made);
        if (scalar.isPresent()) {
            Builder ir = Builder.before(made);
            return ir.splat(ir.resize(scalar.get(), bits, signed), lanes(value));
        }
        Resized key = new Resized(value, bits);
        Value found = resized.get(key);
        if (found == null) {
            boolean truncates = isResize(made) && bits < bits(made.operand(0));
            if (truncates) {
                found = resize(made.operand(0), bits, false, Builder.before(made));
            } else {
                found = isResize(made)
                        ? Builder.before(made).resize(made.operand(0), bits, made.is(Opcode.SEXT))
                        : job.after(made).trunc(made, bits);
            }
            resized.put(key, found);
        }
        return found;
    }

    private static int laneBits(int bits, int least) {
        return Math.min(Integer.SIZE, Math.max(least, Shapes.ceilingPowerOfTwo(Math.max(1, bits))));
    }
}
