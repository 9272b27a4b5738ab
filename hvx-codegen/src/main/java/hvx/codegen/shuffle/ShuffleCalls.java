package hvx.codegen.shuffle;

import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;

/** Spells as {@code shufflevector} the {@code llvm.vector} intrinsics that only move lanes. */
public final class ShuffleCalls {

    private ShuffleCalls() {}

    /** Says whether the instruction was such a call, which is then gone. */
    public static boolean expand(Instruction call) {
        if (!call.has(IntrinsicTrait.MOVES_LANES)
                || call.operandCount() < 2
                || !(call.operand(0).type() instanceof Type.Vector)) {
            return false;
        }
        Optional<Value> replacement = expansion(call, Builder.before(call));
        replacement.ifPresent(value -> {
            call.replaceUsesWith(value);
            call.erase();
        });
        return replacement.isPresent();
    }

    private static Optional<Value> expansion(Instruction call, Builder ir) {
        Value first = call.operand(0);
        int lanes = Shapes.lanes(first);
        int factor = call.intrinsic().factor();
        if (factor != 0) {
            return Optional.of(
                    call.has(IntrinsicTrait.INTERLEAVES)
                            ? ir.shuffle(
                                    ir.concatenate(call.operands().take(factor)),
                                    factor * lanes,
                                    lane -> lane % factor * lanes + lane / factor)
                            : deinterleave(call, factor, ir));
        }
        return switch (call.intrinsic()) {
            case VECTOR_REVERSE -> Optional.of(ir.shuffle(first, lanes, lane -> lanes - 1 - lane));
            case VECTOR_EXTRACT ->
                number(call, 1).map(start -> ir.shuffle(first, Shapes.lanes(call), lane -> start + lane));
            case VECTOR_SPLICE ->
                number(call, 2)
                        .map(start ->
                                ir.shuffle(first, call.operand(1), lanes, lane -> Math.floorMod(start, lanes) + lane));
            case VECTOR_INSERT ->
                number(call, 2)
                        .map(start -> ir.shuffle(
                                ir.concatenate(Lists.fixedSize.of(first, call.operand(1))),
                                lanes,
                                lane -> lane >= start && lane < start + Shapes.lanes(call.operand(1))
                                        ? lanes + lane - start
                                        : lane));
            default -> Optional.empty();
        };
    }

    private static Value deinterleave(Instruction call, int factor, Builder ir) {
        Value whole = call.operand(0);
        ListIterable<Instruction> users = call.users();
        Value fields = new Constant.Poison(call.type());
        for (int each = 0; each < factor; each++) {
            int field = each;
            Detail path = new Detail.Indices(IntLists.immutable.of(field));
            Value part = ir.shuffle(whole, Shapes.lanes(whole) / factor, lane -> factor * lane + field);
            users.select(user -> user.is(Opcode.EXTRACTVALUE) && user.detail().equals(path))
                    .each(user -> user.replaceUsesWith(part));
            fields = ir.emit(Opcode.INSERTVALUE, call.type(), path, fields, part);
        }
        return fields;
    }

    private static Optional<Integer> number(Instruction call, int operand) {
        return call.operand(operand) instanceof Constant.Int number
                ? Optional.of((int) number.value())
                : Optional.empty();
    }
}
