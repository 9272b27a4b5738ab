package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isExtension;
import static hvx.core.ir.Shapes.isVector;

import hvx.align.cost.Work;
import hvx.codegen.legal.Legalization;
import hvx.core.analysis.KnownBits;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Flattens a tree of additions, subtractions, multiplications and shifts to the left, and builds it again as a chain in
 * which the terms that one instruction can take together are neighbours. It wraps as they do, so any order is right.
 *
 * <pre>
 * (zext(a) + 8) + (zext(b) &lt;&lt; 1) + x      becomes      x + zext(b) * 2 + zext(a) + 8
 * </pre>
 */
final class Reassociation {
    /** Every term is live until the sum is emitted, so a longer one is cut up. */
    private static final int MOST_TERMS = 8;

    /** The order of the chain. Rules take it from its end, and its first term needs no accumulating instruction. */
    private enum Place {
        WIDE,
        WIDE_PRODUCT,
        NARROW_PRODUCT,
        WEIGHTED,
        NARROW,
        SUBTRACTED
    }

    /** {@code value * weight}, times the factor if there is one; the weight is then 1 or -1. */
    private record Addend(
            Value value, long weight, @Nullable Value factor) {
        boolean isPlain() {
            return factor == null && Math.abs(weight) == 1 && !isExtension(value);
        }

        Place place() {
            if (weight == -1 && (factor != null || !isExtension(value))) {
                return Place.SUBTRACTED;
            } else if (!isExtension(value)) {
                return isPlain() ? Place.WIDE : Place.WIDE_PRODUCT;
            } else if (factor != null || weight < Byte.MIN_VALUE || weight >= 1 << Byte.SIZE) {
                return Place.NARROW_PRODUCT;
            }
            return weight == 1 ? Place.NARROW : Place.WEIGHTED;
        }
    }

    private final Instruction root;
    private final MutableList<Addend> addends = Lists.mutable.empty();
    private final MutableList<Instruction> opened = Lists.mutable.empty();
    private long constant;

    private Reassociation(Instruction root) {
        this.root = root;
    }

    /** What is known of a sum stays known, though its new parts promise nothing about wrapping. */
    static void run(Legalization job, KnownBits known) {
        for (Instruction root : job.instructionsInOrder().reverseThis()) {
            if (root.isPlaced()
                    && isVector(root)
                    && bits(root) > Byte.SIZE
                    && !Work.isIdiom(root)
                    && (adds(root) || (scales(root) && isExtension(root.operand(0))))) {
                Reassociation sum = new Reassociation(root);
                sum.flatten();
                if (sum.gains()) {
                    sum.rebuild(known);
                }
            }
        }
    }

    private void flatten() {
        Deque<Addend> pending = new ArrayDeque<>(List.of(new Addend(root, 1, null)));
        int sums = 0;
        while (!pending.isEmpty()) {
            Addend next = pending.remove();
            Optional<Long> number = Numbers.uniformSigned(next.value());
            Instruction inner = next.value() instanceof Instruction made
                            && (made.equals(root)
                                    || (made.block().equals(root.block()) && made.hasOneUse() && !Work.isIdiom(made)))
                    ? made
                    : null;
            if (number.isPresent()) {
                constant += number.get() * next.weight();
            } else if (inner != null && adds(inner) && ++sums < MOST_TERMS) {
                opened.add(inner);
                pending.add(new Addend(inner.operand(0), next.weight(), null));
                pending.add(new Addend(inner.operand(1), inner.is(Opcode.SUB) ? -next.weight() : next.weight(), null));
            } else if (inner != null && (scales(inner) || inner.is(Opcode.MUL))) {
                opened.add(inner);
                addends.add(product(inner, next.weight()));
            } else {
                addends.add(next);
            }
        }
    }

    private static Addend product(Instruction product, long sign) {
        boolean swaps = product.is(Opcode.MUL) && Vectors.isAnyWidth(product.operand(0));
        Value value = product.operand(swaps ? 1 : 0);
        Value factor = product.operand(swaps ? 0 : 1);
        return Numbers.uniformSigned(factor)
                .map(number -> product.is(Opcode.MUL) ? sign * number : sign << number)
                .map(weight -> new Addend(value, new Constant.Int(new Type.Int(bits(value)), weight).value(), null))
                .orElseGet(() -> new Addend(value, sign, factor));
    }

    /** A sum of plain terms stays as it was written, unless its constant may round a shift. */
    private boolean gains() {
        boolean rounds = Long.bitCount(constant) == 1
                && root.users().anySatisfy(user -> user.is(Opcode.LSHR) || user.is(Opcode.ASHR));
        return rounds || !addends.allSatisfy(Addend::isPlain);
    }

    private void rebuild(KnownBits known) {
        Builder ir = Builder.before(root);
        Value total = Numbers.of(root.type(), 0);
        addends.sortThisByBoolean(addend -> addend.value() instanceof Instruction made && made.is(Opcode.SEXT));
        for (Addend addend : addends.sortThisBy(Addend::place)) {
            Value term = addend.factor() == null ? addend.value() : ir.mul(addend.value(), addend.factor());
            total = addend.place() == Place.SUBTRACTED
                    ? ir.sub(total, term)
                    : ir.add(total, ir.mul(term, addend.weight()));
        }
        total = ir.add(total, constant);
        if (total instanceof Instruction made && made.id() > root.id() && !made.isUsed()) {
            known.carryOver(root, made);
        }
        root.replaceUsesWith(total);
        opened.each(Instruction::erase);
    }

    private static boolean adds(Instruction instruction) {
        return instruction.is(Opcode.ADD)
                || instruction.is(Opcode.SUB)
                || (instruction.is(Opcode.OR) && instruction.has(Flag.DISJOINT));
    }

    private static boolean scales(Instruction instruction) {
        return instruction.is(Opcode.SHL)
                && Numbers.uniform(instruction.operand(1)).isPresent();
    }
}
