package hvx.codegen.prepare;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.transform.Edges;
import org.eclipse.collections.api.factory.primitive.IntLists;

/** Turns an atomic update into a loop of a locked load and a conditional store of the word, or pair, that holds it. */
final class Atomics {
    private final Instruction atomic;
    private final Type type;
    private final Type.Int word;
    private final Value address;
    private final Value shift;

    private Atomics(Instruction atomic) {
        Builder ir = Builder.before(atomic);
        this.atomic = atomic;
        this.type = atomic.operand(1).type();
        this.word = Layout.bits(type) > Integer.SIZE ? Type.I64 : Type.I32;
        Value pointer = atomic.operand(0);
        boolean isPart = Layout.bits(type) < Integer.SIZE;
        Value lowBits = isPart ? ir.and(ir.address(pointer), Integer.BYTES - 1) : Constant.i32(0);
        this.address = ir.offset(pointer, ir.sub(0, lowBits));
        this.shift = isPart ? ir.mul(lowBits, Byte.SIZE) : new Constant.Int(word, 0);
    }

    static void expand(Instruction atomic) {
        long size = Layout.storeSize(atomic.operand(1).type());
        if (size > Long.BYTES || atomic.detail(Detail.Memory.class).alignment() < size) {
            throw Refusals.at(atomic, "cannot compile an atomic operation that is misaligned or wider than 64 bits");
        }
        new Atomics(atomic).expand();
    }

    private void expand() {
        Block before = atomic.block();
        Block after = Edges.splitBefore(atomic);
        Builder retry = newBlock(after);
        Builder commit = newBlock(after);
        Builder.atEndOf(before, atomic).jump(retry.block());
        boolean isPair = word.equals(Type.I64);
        Value whole = retry.call(isPair ? HexagonOp.L4_loadd_locked : HexagonOp.L2_loadw_locked, word, address);
        Value old = MisalignedScalars.fromBits(retry.lshr(whole, shift), type, retry);
        Value proceeds =
                atomic.is(Opcode.CMPXCHG) ? retry.compare(Comparison.EQ, old, atomic.operand(1)) : Constant.TRUE;
        retry.branch(proceeds, commit.block(), after);

        Value updated = atomic.is(Opcode.CMPXCHG) ? atomic.operand(2) : update(old, atomic.operand(1), commit);
        Value stored = commit.call(
                isPair ? HexagonOp.S4_stored_locked : HexagonOp.S2_storew_locked,
                Type.I32,
                address,
                merge(whole, updated, commit));
        commit.branch(commit.compare(Comparison.EQ, stored, Constant.i32(0)), retry.block(), after);
        atomic.replaceUsesWith(
                atomic.is(Opcode.CMPXCHG)
                        ? insert(insert(new Constant.Poison(atomic.type()), old, 0), proceeds, 1)
                        : old);
        atomic.erase();
    }

    private Value merge(Value whole, Value part, Builder ir) {
        Value bits = MisalignedScalars.toBits(part, word, ir);
        if (Layout.bits(type) == word.bits()) {
            return bits;
        }
        Value mask = ir.shl(Constant.i32((1L << Layout.bits(type)) - 1), shift);
        Value kept = ir.and(whole, ir.not(mask));
        return ir.or(kept, ir.shl(bits, shift));
    }

    private Value update(Value old, Value given, Builder ir) {
        Detail.Update operation = atomic.detail(Detail.Memory.class).update();
        return switch (operation) {
            case XCHG -> given;

            case NAND -> ir.not(ir.and(old, given));
            case UINC_WRAP -> ir.select(ir.compare(Comparison.UGE, old, given), number(0), ir.add(old, number(1)));
            case UDEC_WRAP -> {
                Value less = ir.sub(old, number(1));
                yield ir.select(ir.compare(Comparison.UGE, less, given), given, less);
            }
            case USUB_COND, USUB_SAT ->
                ir.select(
                        ir.compare(Comparison.UGE, old, given),
                        ir.sub(old, given),
                        operation == Detail.Update.USUB_SAT ? number(0) : old);
            default -> {
                Operator operator = operation.operator().orElseThrow();
                yield operator instanceof Opcode opcode
                        ? ir.binary(opcode, old, given)
                        : ir.call((Intrinsic) operator, type, old, given);
            }
        };
    }

    private Constant number(int value) {
        return new Constant.Int((Type.Int) type, value);
    }

    private Value insert(Value pair, Value part, int index) {
        return Builder.before(atomic)
                .emit(Opcode.INSERTVALUE, pair.type(), new Detail.Indices(IntLists.immutable.of(index)), pair, part);
    }

    private Builder newBlock(Block before) {
        Block block = new Block(before.function(), "");
        before.function().insertBefore(before, block);
        return Builder.atEndOf(block, atomic);
    }
}
