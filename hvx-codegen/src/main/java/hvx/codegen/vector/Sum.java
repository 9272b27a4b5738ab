package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.isBoolean;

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
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * A tree of additions, subtractions, multiplications and shifts to the left, flattened. It wraps as they do, so its
 * terms may be added in any order.
 */
public record Sum(Type type, ImmutableList<Term> terms, long constant) {
    /** Every term is live until the sum is emitted, so a longer one is cut up. */
    private static final int MOST_TERMS = 8;

    /** {@code value * coefficient}, times the factor if there is one; the coefficient is then 1 or -1. */
    record Term(Value value, long coefficient, @Nullable Value factor) {}

    /** The sum that ends at the instruction, if it is better emitted as a whole than operation by operation. */
    static Optional<Sum> rootedAt(Instruction root) {
        if (!adds(root) && !root.is(Opcode.MUL) && !(scales(root) && isExtension(root.operand(0)))) {
            return Optional.empty();
        }
        Sum sum = of(root);
        boolean gains = root.is(Opcode.MUL)
                || sum.terms.anySatisfy(term ->
                        isExtension(term.value()) || term.factor() != null || Math.abs(term.coefficient()) != 1);
        return gains ? Optional.of(sum) : Optional.empty();
    }

    static Sum of(Instruction root) {
        MutableList<Term> terms = Lists.mutable.empty();
        Deque<Term> pending = new ArrayDeque<>(List.of(new Term(root, 1, null)));
        long constant = 0;
        int opened = 0;
        while (!pending.isEmpty()) {
            Term term = pending.remove();
            Optional<Long> number = Numbers.uniformSigned(term.value());
            Instruction inner = term.value() instanceof Instruction made && (made.equals(root) || feedsOnly(made, root))
                    ? made
                    : null;
            if (number.isPresent()) {
                constant += number.get() * term.coefficient();
            } else if (inner != null && adds(inner) && ++opened < MOST_TERMS) {
                pending.add(new Term(inner.operand(0), term.coefficient(), null));
                pending.add(new Term(
                        inner.operand(1), inner.is(Opcode.SUB) ? -term.coefficient() : term.coefficient(), null));
            } else {
                terms.add(inner == null ? term : product(inner, term));
            }
        }
        return new Sum(root.type(), terms.toImmutable(), wrapped(constant, root));
    }

    Sum withoutConstant() {
        return new Sum(type, terms, 0);
    }

    /** Whether the value is extended from numbers, and not from a mask. */
    public static boolean isExtension(Value value) {
        return value instanceof Instruction cast
                && (cast.is(Opcode.ZEXT) || cast.is(Opcode.SEXT))
                && !isBoolean(cast.operand(0));
    }

    private static Term product(Instruction inner, Term whole) {
        long sign = whole.coefficient();
        if (scales(inner)) {
            return new Term(
                    inner.operand(0),
                    wrapped(sign << Numbers.uniformSigned(inner.operand(1)).orElseThrow(), inner),
                    null);
        } else if (!inner.is(Opcode.MUL)) {
            return whole;
        }
        boolean swaps = SumEmitter.scalarOf(inner.operand(0)).isPresent();
        Value value = inner.operand(swaps ? 1 : 0);
        Value factor = inner.operand(swaps ? 0 : 1);
        return Numbers.uniformSigned(factor)
                .map(number -> new Term(value, wrapped(sign * number, inner), null))
                .orElseGet(() -> new Term(value, sign, factor));
    }

    private static boolean feedsOnly(Instruction inner, Instruction root) {
        return inner.block().equals(root.block()) && inner.hasOneUse();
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

    private static long wrapped(long number, Value like) {
        return new Constant.Int(new Type.Int(bits(like)), number).value();
    }
}
