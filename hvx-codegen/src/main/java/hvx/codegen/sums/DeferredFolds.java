package hvx.codegen.sums;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.impl.list.primitive.IntInterval;
import org.jspecify.annotations.Nullable;

/** Where a loop only accumulates the sums of neighbouring lanes, it keeps the lanes apart, and they are added once, after it. */
public final class DeferredFolds {
    private DeferredFolds() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        for (Instruction each : instructions) {
            Instruction phi =
                    each.is(Opcode.PHI) && Shapes.isLongVector(each) && each.operandCount() == 2 ? each : null;
            while (phi != null) {
                phi = defer(phi, context);
            }
        }
    }

    /** Returns the phi of twice as many lanes, if it made one. */
    private static @Nullable Instruction defer(Instruction phi, PassContext context) {
        Block body = phi.block();
        if (!(phi.hasOneUse()
                && phi.blocks().contains(body)
                && phi.incoming(body) instanceof Instruction next
                && next.is(Opcode.ADD)
                && next.operand(0).equals(phi)
                && next.operand(1) instanceof Instruction fold
                && fold.is(Opcode.ADD)
                && fold.operand(0) instanceof Instruction even
                && fold.operand(1) instanceof Instruction odd
                && takesEveryOther(even, 0)
                && takesEveryOther(odd, 1)
                && even.operand(0).equals(odd.operand(0)))) {
            return null;
        }
        ListIterable<Instruction> readers = next.users().reject(phi::equals).distinct();
        if (readers.anySatisfy(reader -> reader.block().equals(body) || reader.is(Opcode.PHI))) {
            return null;
        }
        context.remark(fold, "neighbouring lanes are added after the loop");
        Block entrance = phi.blocks().detect(from -> !from.equals(body));
        Instruction wide = Builder.before(phi).phi(even.operand(0).type());
        Value sum = Builder.before(next).add(wide, even.operand(0));
        wide.addIncoming(Numbers.of(wide.type(), 0), entrance);
        wide.addIncoming(sum, body);
        for (Instruction reader : readers) {
            Builder ir = Builder.before(reader);
            Value folded = ir.add(
                    ir.shuffle(sum, Shapes.lanes(phi), lane -> 2 * lane),
                    ir.shuffle(sum, Shapes.lanes(phi), lane -> 2 * lane + 1));
            Value total = ir.add(folded, phi.incoming(entrance));
            reader.operands()
                    .forEachWithIndex((operand, at) -> reader.setOperand(at, operand.equals(next) ? total : operand));
        }
        return wide;
    }

    private static boolean takesEveryOther(Instruction shuffle, int first) {
        return shuffle.is(Opcode.SHUFFLEVECTOR)
                && Shapes.lanes(shuffle.operand(0)) == 2 * Shapes.lanes(shuffle)
                && shuffle.detail(Detail.Indices.class)
                        .values()
                        .equals(IntInterval.fromToBy(first, 2 * Shapes.lanes(shuffle) - 1, 2));
    }
}
