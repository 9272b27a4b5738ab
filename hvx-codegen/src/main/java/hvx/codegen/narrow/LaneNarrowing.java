package hvx.codegen.narrow;

import static hvx.core.ir.Shapes.bits;

import hvx.core.analysis.Bits;
import hvx.core.analysis.DemandedBits;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/**
 * Does each operation on integer vectors in the narrowest lanes that hold the range of its result, or all the bits of it
 * that are demanded. With bytes {@code a} and {@code b} in words,
 *
 * <pre>
 * (zext a * 77 + zext b * 150) >> 8    becomes    zext ((a16 * 77 + b16 * 150) >> 8)
 * </pre>
 *
 * <p>Extensions move later and truncations earlier. A new truncation would cost what it saves, so there is one only
 * from 64-bit lanes, which HVX lacks.
 */
public final class LaneNarrowing {
    /**
     * @param asUnsigned whether the narrow operands are to be read as unsigned, whatever the operation was
     * @param extendsSign how the result is widened again
     */
    private record Plan(int bits, boolean asUnsigned, boolean extendsSign) {}

    private final Target target;
    private final KnownBits known = new KnownBits();
    private final DemandedBits demanded;
    private final Map<Value, Plan> plans = new HashMap<>();

    /** For the operations whose every user takes their result in narrower lanes, the widest of those. */
    private final Map<Value, Integer> truncatedTo = new HashMap<>();

    private LaneNarrowing(ListIterable<Instruction> instructions, Target target) {
        this.target = target;
        this.demanded = new DemandedBits(instructions, known);
    }

    /** For generic vectors: within one register there is nothing to gain until types are legal. */
    public static void beforeTypes(ListIterable<Instruction> instructions, PassContext context) {
        Predicate<Value> isLong =
                data -> Shapes.bits(data) > Integer.SIZE || !Shapes.fitsRegister(data, context.target());
        run(instructions, operation -> Vectors.dataOperands(operation).anySatisfy(isLong::test), context);
    }

    /** Takes the reachable instructions, each after its operands, and leaves what it replaces as dead code. */
    public static void run(
            ListIterable<Instruction> instructions, Predicate<Instruction> isChosen, PassContext context) {
        ListIterable<Instruction> vectors =
                instructions.select(each -> Shapes.isVector(each) && KnownBits.covers(each.type()));
        if (vectors.notEmpty()) {
            LaneNarrowing pass = new LaneNarrowing(instructions, context.target());
            ListIterable<Instruction> candidates =
                    vectors.select(each -> pass.leastLane(each) < dataBits(each) && isChosen.test(each));
            candidates.reverseForEach(pass::findTruncation);
            // Comparisons come last, when the selects that use them are planned.
            candidates.toSortedListBy(each -> each.is(Opcode.ICMP)).each(pass::plan);
            pass.apply(vectors, context);
        }
    }

    /** The narrowest lanes in which HVX has the operation. */
    private int leastLane(Instruction operation) {
        if (!Vectors.vectorOperands(operation).allSatisfy(each -> KnownBits.covers(each.type()))) {
            return Long.SIZE;
        }
        return switch (operation.opcode()) {
            case ADD, SUB, AND, OR, XOR, SELECT, ICMP -> Byte.SIZE;
            case MUL, SHL -> Short.SIZE;
            case LSHR, ASHR ->
                target.hvx().isAtLeast(Cpu.V62)
                                && known.of(operation.operand(1)).isConstant()
                                && known.of(operation.operand(0)).fitsUnsigned(Byte.SIZE)
                        ? Byte.SIZE
                        : Short.SIZE;
            default ->
                switch (operation.intrinsic()) {
                    case SMIN, SMAX, UMIN, UMAX -> Byte.SIZE;
                    case ABS -> target.hvx().isAtLeast(Cpu.V65) ? Byte.SIZE : Short.SIZE;
                    default -> Long.SIZE;
                };
        };
    }

    private static int dataBits(Instruction operation) {
        return bits(operation.is(Opcode.ICMP) ? operation.operand(0) : operation);
    }

    /** A truncation stops at a select, whose mask is wide, and at a clamp, with which it is one instruction. */
    private void findTruncation(Instruction operation) {
        int widest = operation
                .users()
                .collectInt(user -> user.is(Opcode.TRUNC) ? bits(user) : truncatedTo.getOrDefault(user, Long.SIZE))
                .maxIfEmpty(Long.SIZE);
        if (operation.opcode().kind() == Opcode.Kind.BINARY && widest < bits(operation)) {
            Plan plan = narrowestFrom(widest, operation);
            if (plan != null) {
                truncatedTo.put(operation, plan.bits());
            }
        }
    }

    private void plan(Instruction operation) {
        int least = Vectors.dataOperands(operation).collectInt(this::sourceBits).max();
        if (operation.is(Opcode.ICMP)) {
            // A mask that is narrower than the lanes it selects would have to be widened again.
            least = Math.max(
                    least,
                    operation
                            .users()
                            .select(user -> user.is(Opcode.SELECT))
                            .collectInt(this::sourceBits)
                            .maxIfEmpty(least));
        }
        Plan plan = narrowestFrom(Math.min(least, truncatedTo.getOrDefault(operation, Integer.SIZE)), operation);
        if (plan != null) {
            plans.put(operation, plan);
        }
    }

    /** The width in which the value is had with no truncation. */
    private int sourceBits(Value value) {
        if (Resizer.isCast(value) && value instanceof Instruction cast) {
            return Math.min(bits(cast), sourceBits(cast.operand(0)));
        }
        Plan plan = plans.get(value);
        return Vectors.isAnyWidth(value) ? Byte.SIZE : plan == null ? bits(value) : plan.bits();
    }

    private @Nullable Plan narrowestFrom(int least, Instruction operation) {
        for (int bits = Shapes.laneFor(Math.max(least, leastLane(operation))); bits < dataBits(operation); bits *= 2) {
            Plan plan = planAt(operation, bits);
            if (plan != null) {
                return plan;
            }
        }
        return null;
    }

    private @Nullable Plan planAt(Instruction operation, int bits) {
        ListIterable<Bits> data = Vectors.dataOperands(operation).collect(known::of);
        boolean allUnsigned = data.allSatisfy(operand -> operand.fitsUnsigned(bits));
        boolean allSigned = data.allSatisfy(operand -> operand.fitsSigned(bits));
        Bits result = known.of(operation);
        boolean lowBitsDo = demanded.of(operation) <= bits || result.fitsUnsigned(bits) || result.fitsSigned(bits);
        int amount = operation.opcode().shifts() ? known.greatestAmount(operation) : 0;
        boolean isRight =
                switch (operation.opcode()) {
                    case LSHR, ASHR ->
                        allUnsigned
                                || (allSigned && operation.is(Opcode.ASHR))
                                || demanded.of(operation) + amount <= bits;
                    case ICMP -> allUnsigned || allSigned;
                    case CALL -> allSigned || (allUnsigned && data.size() > 1);
                    default -> lowBitsDo;
                };
        return isRight && amount < bits
                ? new Plan(bits, allUnsigned, !result.fitsUnsigned(bits) && result.fitsSigned(bits))
                : null;
    }

    private void apply(ListIterable<Instruction> vectors, PassContext context) {
        Resizer resizer = new Resizer();
        // These may differ from the input's in bits that are not demanded, so promises about those no longer hold.
        Set<Value> loosened = new HashSet<>();
        for (Instruction instruction : vectors) {
            Plan plan = plans.get(instruction);
            boolean readsLoosened = instruction.operands().anySatisfy(loosened::contains);
            Value result = instruction;
            if (plan != null) {
                result = narrowed(instruction, plan, resizer);
                context.remark(
                        instruction,
                        instruction.operator() + " of "
                                + Vectors.dataOperands(instruction).getLast().type() + ": narrowed to " + plan.bits()
                                + "-bit lanes");
            } else if (Resizer.isCast(instruction) && Resizer.isCheap(instruction.operand(0))) {
                result = Resizer.remake(instruction, bits(instruction));
            } else if (readsLoosened) {
                instruction.setFlags(Sets.immutable.empty());
            }
            if ((plan != null || readsLoosened) && demanded.of(instruction) < bits(instruction)) {
                loosened.add(result);
            }
            instruction.replaceUsesWith(result);
        }
    }

    private static Value narrowed(Instruction operation, Plan plan, Resizer resizer) {
        Builder ir = Builder.before(operation);
        ListIterable<Value> data =
                Vectors.dataOperands(operation).collect(operand -> resizer.resize(ir, operand, plan.bits(), false));
        Value left = data.getFirst();
        Value right = data.getLast();
        Value narrow =
                switch (operation.opcode()) {
                    case SELECT -> ir.select(operation.operand(0), left, right);
                    case ICMP -> {
                        Comparison comparison = operation.detail(Comparison.class);
                        yield ir.compare(plan.asUnsigned() ? comparison.unsigned() : comparison, left, right);
                    }
                    case CALL ->
                        operation.calls(Intrinsic.ABS)
                                ? ir.abs(left)
                                : ir.call(
                                        plan.asUnsigned()
                                                ? operation.intrinsic().withSign(false)
                                                : operation.intrinsic(),
                                        left,
                                        right);
                    default ->
                        ir.binary(
                                plan.asUnsigned() && operation.is(Opcode.ASHR) ? Opcode.LSHR : operation.opcode(),
                                left,
                                right);
                };
        return ir.resize(narrow, bits(operation), plan.extendsSign());
    }
}
