package hvx.codegen.select;

import hvx.codegen.select.value.Selection;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Property;
import hvx.core.isa.Variant;
import java.util.ArrayDeque;
import java.util.Deque;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.set.MutableSet;

/** Finds the masks that round an address down for aligned vector accesses alone, which drop its low bits themselves. */
record LooseMasks(Selection selection) {
    private static final int MOST_VALUES = 200;

    boolean isNeedless(Instruction mask) {
        if (new Addresses(selection).unmasked(mask).equals(mask)) {
            return false;
        }
        MutableSet<Instruction> seen = Sets.mutable.of(mask);
        for (Deque<Instruction> pending = new ArrayDeque<>(seen); !pending.isEmpty(); ) {
            Instruction address = pending.pop();
            for (Instruction user : address.users().reject(each -> accessesBlockAt(each, address))) {
                if (!keepsLowBits(user, address) || seen.size() > MOST_VALUES) {
                    return false;
                } else if (seen.add(user)) {
                    pending.push(user);
                }
            }
        }
        return true;
    }

    private boolean accessesBlockAt(Instruction user, Value address) {
        if (user.is(Opcode.CALL)) {
            return user.has(Property.ACCESS)
                    && user.hexagonOp().orElseThrow().form().is(Variant.MASKED);
        }
        Type moved = user.accessedType();
        return (user.is(Opcode.LOAD)
                        || (user.is(Opcode.STORE) && !user.operand(0).equals(address)))
                && moved instanceof Type.Vector
                && user.detail(Detail.Memory.class).alignment() >= selection.vectorBytes()
                && Layout.storeSize(moved) == selection.vectorBytes();
    }

    private boolean keepsLowBits(Instruction user, Value address) {
        return switch (user.opcode()) {
            case PHI, INTTOPTR -> true;
            case GETELEMENTPTR ->
                !user.operand(1).equals(address)
                        && selection
                                        .analyses()
                                        .lowBits()
                                        .of(user.operand(1), user)
                                        .alignment()
                                >= selection.vectorBytes();
            default -> false;
        };
    }
}
