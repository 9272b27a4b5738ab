package hvx.codegen.matrix;

import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.pass.PassContext;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Turns a sum of vectors times scalars, which is what a column of a product is, into multiply-accumulates by a scalar
 * register. A splat takes a multiplier, so this saves one for each term. For bytes and halfwords those instructions widen:
 * the sum is kept as a pair, and its low halves are gathered at the end.
 *
 * <p>It works on plain IR because clang expands the matrix intrinsics itself.
 */
final class ScaledSums {
    private static final int LEAST_TERMS = 3;

    /** A vector times a scalar, and the addition that takes it in. */
    private record Scaled(Value vector, Value scalar, Instruction place) {}

    /** Terms in the order of their block, and what they are added to. */
    private record Sum(Instruction last, ListIterable<Scaled> terms, Optional<Value> rest) {}

    private ScaledSums() {}

    /** Says whether anything changed; what is left over is dead code. */
    static boolean lower(Block block, PassContext context) {
        ListIterable<Sum> sums = block.instructions()
                .select(each -> isLink(each) && !continues(each))
                .collect(ScaledSums::sumEndingIn)
                .select(sum -> sum.terms().size() >= LEAST_TERMS);
        // From the last on, as one sum may be the vector of a later one.
        sums.toReversed().each(sum -> emit(sum, context));
        return sums.notEmpty();
    }

    /** Whether anything here could be such a sum, once its splats are simplified. */
    static boolean mayHold(Block block) {
        return block.instructions()
                        .count(each -> each.is(Opcode.MUL)
                                && isNarrow(each.type())
                                && each.operands()
                                        .anySatisfy(operand ->
                                                operand instanceof Instruction made && made.is(Opcode.SHUFFLEVECTOR)))
                >= LEAST_TERMS;
    }

    /** The multiplies work on whole words, so none may be part padding. */
    private static boolean isNarrow(Type type) {
        return type instanceof Type.Vector vector
                && (vector.element().equals(Type.I8) || vector.element().equals(Type.I16))
                && Layout.storeSize(type) % Integer.BYTES == 0
                && Layout.storeSize(type) > Long.BYTES;
    }

    private static boolean isLink(Instruction add) {
        return add.is(Opcode.ADD) && isNarrow(add.type()) && termOperand(add) >= 0;
    }

    private static int termOperand(Instruction add) {
        return add.operands().detectLastIndex(operand -> term(operand, add).isPresent());
    }

    /** Whether the sum's only use is to have another term added. */
    private static boolean continues(Instruction add) {
        ListIterable<Instruction> users = add.users();
        return users.size() == 1 && users.getOnly().block().equals(add.block()) && isLink(users.getOnly());
    }

    private static Sum sumEndingIn(Instruction last) {
        MutableList<Scaled> terms = Lists.mutable.empty();
        Instruction add = last;
        while (true) {
            int operand = termOperand(add);
            terms.add(term(add.operand(operand), add).orElseThrow());
            Value before = add.operand(1 - operand);
            if (before instanceof Instruction earlier && isLink(earlier) && continues(earlier)) {
                add = earlier;
            } else {
                Optional<Scaled> first = term(before, add);
                first.ifPresent(terms::add);
                return new Sum(last, terms.reverseThis(), first.isPresent() ? Optional.empty() : Optional.of(before));
            }
        }
    }

    /** A splat from another block is probably outside the loop, and a widened vector has cheaper multiplies. */
    private static Optional<Scaled> term(Value value, Instruction add) {
        if (!(value instanceof Instruction product
                && product.is(Opcode.MUL)
                && product.block().equals(add.block())
                && product.users().size() == 1)) {
            return Optional.empty();
        }
        int splat = product.operands()
                .detectLastIndex(operand -> Shapes.splatted(operand).isPresent()
                        && ((Instruction) operand).block().equals(add.block()));
        if (splat < 0
                || (product.operand(1 - splat) instanceof Instruction made
                        && (made.is(Opcode.ZEXT) || made.is(Opcode.SEXT)))) {
            return Optional.empty();
        }
        return Optional.of(new Scaled(
                product.operand(1 - splat),
                Shapes.splatted(product.operand(splat)).orElseThrow(),
                add));
    }

    private static void emit(Sum sum, PassContext context) {
        boolean bytes = Type.scalarOf(sum.last().type()).equals(Type.I8);
        HexagonOp multiply = bytes ? HexagonOp.V6_vmpyub : HexagonOp.V6_vmpyuh;
        context.remark(
                sum.last(),
                "sum of " + sum.terms().size() + " products by scalars: " + multiply.shortName()
                        + " with accumulation");
        ListIterable<Value> pairs = Lists.immutable.empty();
        for (Scaled term : sum.terms()) {
            HvxOps hvx = HvxOps.before(term.place(), context.target());
            Value scalar =
                    hvx.repeated(bytes ? Byte.SIZE : Short.SIZE, hvx.ir().cast(Opcode.ZEXT, term.scalar(), Type.I32));
            ListIterable<Value> before = pairs;
            pairs = hvx.split(term.vector())
                    .collectWithIndex((register, index) -> before.isEmpty()
                            ? hvx.op(multiply, register, scalar)
                            : hvx.op(multiply.accumulating().orElseThrow(), before.get(index), register, scalar));
        }
        HvxOps hvx = HvxOps.before(sum.last(), context.target());
        Value total = hvx.join(
                pairs.collect(pair ->
                        hvx.op(bytes ? HexagonOp.V6_vshuffeb : HexagonOp.V6_vshufeh, hvx.high(pair), hvx.low(pair))),
                sum.last().type());
        sum.last()
                .replaceUsesWith(
                        sum.rest().map(rest -> hvx.ir().add(rest, total)).orElse(total));
    }
}
