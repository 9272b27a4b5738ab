package hvx.codegen.select;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.select.value.ConstantSelector;
import hvx.codegen.select.value.Selection;
import hvx.core.analysis.Effect;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Variant;
import java.util.Map;
import java.util.Optional;

/** Selects a load, an operation and a store of the same place as one instruction: {@code memw(r0+#4) += r1}. */
record Updates(Selection selection) {
    private static final int FARTHEST_LOAD = 16;
    private static final Map<Opcode, HexagonOp> UPDATES = Map.of(
            Opcode.ADD,
            HexagonOp.memop_add,
            Opcode.SUB,
            HexagonOp.memop_sub,
            Opcode.AND,
            HexagonOp.memop_and,
            Opcode.OR,
            HexagonOp.memop_or);

    /** Takes a store of this many bytes to {@code base + offset}. */
    Optional<Op> of(Instruction store, int size, Reg base, int offset) {
        Value stored = sole(store.operand(0), Opcode.TRUNC)
                .map(narrow -> narrow.operand(0))
                .orElse(store.operand(0));
        if (!(stored instanceof Instruction change)
                || size > Integer.BYTES
                || Effect.of(store) != Effect.WRITE
                || !UPDATES.containsKey(change.opcode())
                || !change.hasOneUse()
                || !change.type().equals(Type.I32)) {
            return Optional.empty();
        }
        int side = isLoadedBy(change.operand(0), store) ? 0 : 1;
        if (side == 1 && (change.is(Opcode.SUB) || !isLoadedBy(change.operand(1), store))) {
            return Optional.empty();
        }
        Value other = change.operand(1 - side);
        long small = ConstantSelector.bits(other).orElse(Integer.MAX_VALUE);
        Element element = Element.of(size, false);
        return Optional.of(
                change.is(Opcode.ADD) && Math.abs(small) < Integer.SIZE
                        ? Op.of(
                                (small < 0 ? HexagonOp.memop_sub : HexagonOp.memop_add)
                                        .key()
                                        .with(element)
                                        .with(Variant.IMMEDIATE)
                                        .form(),
                                base,
                                Arg.imm(offset),
                                Arg.imm((int) Math.abs(small)))
                        : Op.of(
                                requireNonNull(UPDATES.get(change.opcode()))
                                        .key()
                                        .with(element)
                                        .form(),
                                base,
                                Arg.imm(offset),
                                selection.reg(other)));
    }

    /** Whether the value is what the store's place holds, and serves nothing else. */
    private static boolean isLoadedBy(Value value, Instruction store) {
        Value narrow = sole(value, Opcode.ZEXT)
                .or(() -> sole(value, Opcode.SEXT))
                .map(cast -> cast.operand(0))
                .orElse(value);
        Optional<Instruction> load = sole(narrow, Opcode.LOAD)
                .filter(each -> each.operand(0).equals(store.operand(1))
                        && each.type().equals(store.operand(0).type()));
        Instruction earlier = store.previous();
        for (int steps = 0; load.isPresent() && earlier != null && steps < FARTHEST_LOAD; steps++) {
            Effect effect = Effect.of(earlier);
            if (effect == Effect.WRITE || effect == Effect.BARRIER) {
                return false;
            } else if (earlier.equals(load.get())) {
                return true;
            }
            earlier = earlier.previous();
        }
        return false;
    }

    private static Optional<Instruction> sole(Value value, Opcode opcode) {
        return value instanceof Instruction made && made.is(opcode) && made.hasOneUse()
                ? Optional.of(made)
                : Optional.empty();
    }
}
