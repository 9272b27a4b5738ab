package hvx.align.cost;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.core.analysis.Effect;
import hvx.core.emit.HvxOps;
import hvx.core.emit.Vectors;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.timing.Demand;
import hvx.core.timing.Latency;
import java.util.EnumSet;
import java.util.Set;

/**
 * The code that an IR instruction becomes: so many machine instructions, each with one demand.
 *
 * @param isCertain whether it is known to be at most one instruction; otherwise this is an estimate
 */
public record Work(Demand each, int count, boolean isCertain) {
    public static final Work NONE = new Work(Demand.NONE, 0, true);

    /** The cycles that a load waits after a store to its block. */
    public static final int STORE_TO_LOAD_STALL = Latency.VECTOR_STORE_TO_LOAD - 1;

    private static final Set<Intrinsic> SINGLE_INTRINSICS = EnumSet.of(
            Intrinsic.ABS,
            Intrinsic.SMIN,
            Intrinsic.SMAX,
            Intrinsic.UMIN,
            Intrinsic.UMAX,
            Intrinsic.SADD_SAT,
            Intrinsic.UADD_SAT,
            Intrinsic.SSUB_SAT,
            Intrinsic.USUB_SAT);

    private static final Set<Opcode> WIDENING = Set.of(Opcode.ADD, Opcode.SUB, Opcode.MUL, Opcode.SHL);

    public static Work one(Demand demand) {
        return new Work(demand, 1, true);
    }

    private static Work about(int count, Demand each) {
        return new Work(each, count, false);
    }

    /** For an access as the input has it, with {@code vmemu} at its cheapest. */
    public static Work of(Access access) {
        if (!access.isVector()) {
            return one(Demand.SCALAR_ACCESS);
        }
        Demand aligned = access.isStore() ? Demand.STORE : Demand.LOAD;
        int registers = HvxOps.registerCount(access.size(), access.vectorBytes());
        if (access.isMasked() && !access.isAligned()) {
            // Its mask and its data are shifted for each of two blocks.
            return about(4 * registers, Demand.UNALIGNED);
        }
        return new Work(
                access.isAligned() ? aligned : Demand.UNALIGNED, registers, registers == 1 && !access.isUnsafeInLlc());
    }

    public static Work of(Instruction instruction, AddressInfo info) {
        return info.access(instruction).map(Work::of).orElseGet(() -> ofOther(instruction, info));
    }

    private static Work ofOther(Instruction instruction, AddressInfo info) {
        int vectorBytes = info.target().vectorBytes();
        if (instruction.callsHexagon()) {
            return ofHexagon(instruction);
        } else if (instruction.is(Opcode.PHI)
                || instruction.is(Opcode.BITCAST)
                || instruction.is(Opcode.FREEZE)
                || Effect.of(instruction) == Effect.ANNOTATION) {
            return NONE;
        }
        int results = registers(instruction.type(), vectorBytes);
        int operands = instruction
                .operands()
                .collectInt(operand -> registers(operand.type(), vectorBytes))
                .maxIfEmpty(0);
        if (Math.max(results, operands) == 0) {
            return one(Demand.SCALAR);
        }
        return info.isBeforeTypes()
                ? ofFused(instruction, results, operands)
                : ofVector(instruction, results, operands);
    }

    /**
     * For an operation whose result and widest operand fill so many registers. Our selection fuses an extension into the sum or
     * product that reads it, and a shift into a truncation.
     */
    public static Work ofFused(Instruction instruction, int results, int operands) {
        if (Shapes.isExtension(instruction)) {
            return instruction.users().allSatisfy(Work::hasWideningForm)
                    ? about(0, Demand.NONE)
                    : about(Math.max(1, results - operands), Demand.DOUBLE_ALU);
        } else if (hasWideningForm(instruction)
                && instruction.operands().anySatisfy(each -> Shapes.isExtension(each) || isNarrowProduct(each))) {
            // A pair of multipliers takes two narrow terms with small weights, or one product of vectors, and adds them
            // to a sum.
            int terms = isNarrowProduct(instruction) && instruction.operands().noneSatisfy(Vectors::isAnyWidth)
                    ? 2
                    : instruction.operands().count(Shapes::isExtension);
            return about(terms * ((results + 1) / 2), Demand.MULTIPLY);
        } else if (isWithinIdiom(instruction)) {
            return about(0, Demand.NONE);
        } else if ((instruction.is(Opcode.LSHR) || instruction.is(Opcode.ASHR))
                && instruction.users().allSatisfy(user -> user.is(Opcode.TRUNC))) {
            return about(0, Demand.NONE);
        } else if (instruction.is(Opcode.SHUFFLEVECTOR)
                && results > 1
                && Vectors.dealtWays(instruction, Math.max(1, Shapes.lanes(instruction) / results)) > 1) {
            return NONE;
        }
        return ofVector(instruction, results, operands);
    }

    private static boolean isNarrowProduct(Value value) {
        return value instanceof Instruction product
                && (product.is(Opcode.MUL) || product.is(Opcode.SHL))
                && product.operands().anySatisfy(Shapes::isExtension);
    }

    /** Whether it is an operand of an average or a distance, as lifting writes them. */
    private static boolean isWithinIdiom(Instruction part) {
        if (!part.hasOneUse()) {
            return false;
        }
        Instruction user = part.users().getOnly();
        return isIdiom(user)
                || (part.is(Opcode.XOR)
                        && user.opcode().shifts()
                        && user.hasOneUse()
                        && isIdiom(user.users().getOnly()));
    }

    /** Whether it ends an average or a distance, which is one instruction. */
    public static boolean isIdiom(Instruction sum) {
        return (sum.is(Opcode.ADD) || sum.is(Opcode.SUB))
                && sum.operand(0) instanceof Instruction left
                && sum.operand(1) instanceof Instruction right
                && (left.has(IntrinsicTrait.MAXIMUM)
                        ? right.has(IntrinsicTrait.MINIMUM) && left.arguments().equals(right.arguments())
                        : (left.is(Opcode.AND) || left.is(Opcode.OR))
                                && right.opcode().shifts()
                                && right.operand(0) instanceof Instruction differing
                                && differing.is(Opcode.XOR)
                                && differing.operands().equals(left.operands()));
    }

    private static boolean hasWideningForm(Instruction operation) {
        return WIDENING.contains(operation.opcode());
    }

    /** The packets from the last of its operands to it. */
    public int latency() {
        if (count == 0) {
            return 0;
        }
        return each.readsEarly() ? 2 : 1;
    }

    public Demand total() {
        return each.times(count);
    }

    private static Work ofHexagon(Instruction call) {
        if (call.calls(HexagonOp.V6_lo) || call.calls(HexagonOp.V6_hi) || call.recastsPredicate()) {
            return NONE;
        }
        return one(
                switch (Effect.of(call)) {
                    case READ -> Demand.LOAD;
                    case WRITE -> Demand.STORE;
                    case PREFETCH -> Demand.SCALAR_ACCESS;
                    case NONE, ANNOTATION, STATUS, BARRIER ->
                        call.hexagonOp().map(op -> Demand.of(op.unit())).orElse(Demand.ALU);
                });
    }

    private static Work ofVector(Instruction instruction, int results, int operands) {
        int widest = Math.max(results, operands);
        int laneBits = Type.scalarOf(instruction.type()) instanceof Type.Int lane ? lane.bits() : 0;
        boolean isOne = widest == 1 && laneBits > 0 && laneBits <= Integer.SIZE;
        return switch (instruction.opcode()) {
            case ADD, SUB, AND, OR, XOR, ICMP, SELECT -> new Work(Demand.ALU, widest, isOne);
            case CALL -> new Work(Demand.ALU, widest, isOne && SINGLE_INTRINSICS.contains(instruction.intrinsic()));
            case MUL ->
                laneBits == Short.SIZE
                        ? new Work(Demand.DOUBLE_MULTIPLY, widest, isOne)
                        : about(2 * widest, Demand.DOUBLE_MULTIPLY);
            case SHL, LSHR, ASHR -> new Work(Demand.SHIFT, widest, isOne && laneBits > Byte.SIZE);
            case FMUL -> about(widest, Demand.DOUBLE_MULTIPLY);
            case FADD, FSUB -> about(2 * widest, Demand.SHIFT);
            case ZEXT, SEXT ->
                results > operands && operands > 0
                        ? about(results - operands, Demand.DOUBLE_PERMUTE)
                        : new Work(Demand.ALU, widest, isOne && operands == 0);
            case TRUNC -> about(Math.max(1, operands - results), Demand.PERMUTE);
            case SHUFFLEVECTOR -> namesRegisters(instruction) ? NONE : about(Math.max(1, results), Demand.PERMUTE);
            default -> about(widest, Demand.ALU);
        };
    }

    /** Whether a shuffle only takes half of a vector, or joins two. */
    private static boolean namesRegisters(Instruction shuffle) {
        int[] picked = shuffle.detail(Detail.Indices.class).values().toArray();
        int present = ((Type.Vector) shuffle.operand(0).type()).lanes();
        for (int lane = 0; lane < picked.length; lane++) {
            if (picked[lane] != picked[0] + lane) {
                return false;
            }
        }
        return picked.length != present && picked[0] % picked.length == 0;
    }

    /** Zero for a scalar or a predicate. */
    public static int registers(Type type, int vectorBytes) {
        return type instanceof Type.Vector vector && !vector.element().equals(Type.I1)
                ? HvxOps.registerCount((int) Layout.storeSize(type), vectorBytes)
                : 0;
    }
}
