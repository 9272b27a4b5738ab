package hvx.codegen.vector;

import static hvx.core.ir.Shapes.listOf;

import hvx.codegen.legal.Legalization;
import hvx.codegen.legal.MaskedAccess;
import hvx.codegen.legal.PartialAccess;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.emit.AnyEnabled;
import hvx.core.emit.Decoy;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Plans loads and stores. Whole registers stay plain accesses at constant offsets. What is left of a vector, and any
 * masked access, touches only aligned blocks that hold one of its bytes, and writes no other byte.
 */
final class MemoryPlans {
    /** How many instructions back a masked access looks. */
    private static final int REACH = 64;

    private final Legalization job;
    private final int size;
    private final Decoy decoy;

    MemoryPlans(Legalization job) {
        this.job = job;
        this.size = job.vectorBytes();
        this.decoy = new Decoy();
    }

    VectorPlan plain(Instruction access) {
        return access.is(Opcode.LOAD)
                ? VectorPlan.inSequence(access, Lists.fixedSize.empty(), emitter -> load(access, emitter))
                : VectorPlan.inSequence(
                        access, Lists.fixedSize.of(access.operand(0)), emitter -> store(access, emitter));
    }

    private ListIterable<Value> load(Instruction load, PlanEmitter emitter) {
        PartialAccess piece = PartialAccess.of(load, job);
        HvxOps hvx = emitter.hvx();
        int bytes = (int) Layout.storeSize(load.type());
        return emitter.each(index -> {
            int offset = index * size;
            int left = bytes - offset;
            if (left >= size || piece.alignment() >= size) {
                return piece.load(hvx.registerType(), offset);
            } else if (offset > 0) {
                Value last = piece.load(hvx.registerType(), bytes - size);
                return hvx.valign(last, last, Constant.i32(size - left));
            }
            Value first = block(piece.pointer(), load, hvx);
            Value second =
                    piece.alignment() >= bytes ? first : block(hvx.ir().offset(piece.pointer(), bytes - 1), load, hvx);
            return hvx.valign(second, first, hvx.ir().address(piece.pointer()));
        });
    }

    private static Value block(Value pointer, Instruction original, HvxOps hvx) {
        Instruction load = hvx.ir().load(hvx.registerType(), hvx.blockOf(pointer), hvx.vectorBytes());
        load.setFlags(original.flags());
        return load;
    }

    private ListIterable<Value> store(Instruction store, PlanEmitter emitter) {
        PartialAccess piece = PartialAccess.of(store, job);
        HvxOps hvx = emitter.hvx();
        RegisterGroup group = emitter.read(store.operand(0));
        int bytes = (int) Layout.storeSize(store.operand(0).type());
        int whole = bytes / size;
        int left = bytes % size;
        for (int index = 0; index < whole; index++) {
            piece.store(group.get(index), index * size);
        }
        if (left > 0 && piece.alignment() >= size) {
            hvx.storeWhere(
                    hvx.firstBytes(Constant.i32(left)),
                    group.get(whole),
                    hvx.ir().offset(piece.pointer(), whole * size));
        } else if (left > 0 && whole > 0) {
            // The last register's worth of bytes, some of them for the second time.
            piece.store(hvx.valign(group.get(whole), group.get(whole - 1), Constant.i32(left)), bytes - size);
        } else if (left > 0) {
            storeShort(group.get(0), bytes, piece, emitter);
        }
        return Lists.fixedSize.empty();
    }

    /** The second store goes to the block of the last byte, which is the first block again if none is straddled. */
    private void storeShort(Value register, int bytes, PartialAccess piece, PlanEmitter emitter) {
        HvxOps hvx = emitter.hvx();
        Value address = hvx.ir().address(piece.pointer());
        Value rotated = hvx.vlalign(register, register, address);
        Value start = hvx.splat(Byte.SIZE, emitter.ir().and(address, size - 1));
        Value count = hvx.splat(Byte.SIZE, bytes);
        for (int block = 0; block < (piece.alignment() >= bytes ? 1 : 2); block++) {
            int first = block * size;
            Value fromStart =
                    hvx.op(HexagonOp.V6_vsubb, hvx.constant(Byte.SIZE, position -> (long) first + position), start);
            hvx.storeWhere(
                    hvx.op(HexagonOp.V6_vgtub, count, fromStart),
                    rotated,
                    hvx.ir().offset(piece.pointer(), block * (bytes - 1)));
        }
    }

    VectorPlan masked(Instruction call) {
        MaskedAccess planned = MaskedAccess.of(call, job);
        boolean isVouchedFor = isVouchedFor(planned);
        return VectorPlan.inSequence(
                call,
                Lists.fixedSize.of(planned.mask(), planned.data()),
                emitter -> masked(MaskedAccess.of(call, job), isVouchedFor, emitter));
    }

    /** Whether a plain access has just touched all its bytes, as when a value is tested and then replaced. */
    private static boolean isVouchedFor(MaskedAccess access) {
        return Stream.iterate(
                        access.call().previous(),
                        each -> each != null && Effect.of(each) != Effect.BARRIER,
                        Instruction::previous)
                .limit(REACH)
                .anyMatch(each -> AccessOrder.isPlain(each)
                        && Effect.pointers(each).contains(access.pointer())
                        && AccessOrder.size(each)
                                >= Layout.storeSize(access.data().type()));
    }

    /** A block in which no byte is enabled may not exist, so its access goes to the stack instead. */
    private ListIterable<Value> masked(MaskedAccess access, boolean isVouchedFor, PlanEmitter emitter) {
        if (!isVouchedFor) {
            job.remark(
                    access.call(),
                    IntrinsicTable.label(access.call().intrinsic()) + " tests each block's mask at run time");
        }
        HvxOps hvx = emitter.hvx();
        RegisterGroup data = emitter.read(access.data());
        RegisterGroup mask = emitter.read(access.mask(), data.order().width());
        ListIterable<Value> enabled = enabledBytes(mask, emitter);
        boolean isAligned = access.alignment() >= size;
        // Under an empty mask the input may pass a poison address.
        Value pointer = hvx.ir().freeze(access.pointer());
        Value shift = isAligned ? Constant.i32(0) : hvx.ir().address(pointer);
        IntFunction<Value> enabledIn = index -> index >= 0 && index < enabled.size()
                ? enabled.get(index)
                : emitter.hvx().zero();
        ListIterable<Value> blockMasks = listOf(
                enabled.size() + (isAligned ? 0 : 1),
                index -> hvx.vlalign(enabledIn.apply(index), enabledIn.apply(index - 1), shift));
        int last = (int) Layout.storeSize(access.data().type()) - 1;
        ListIterable<Value> addresses = isVouchedFor
                ? listOf(blockMasks.size(), index -> hvx.ir().offset(pointer, Math.min(index * size, last)))
                : AnyEnabled.test(hvx, blockMasks)
                        .collectWithIndex(
                                (any, index) -> decoy.unless(any, hvx.ir().offset(pointer, index * size), hvx));
        if (access.isStore()) {
            addresses.forEachWithIndex((address, index) -> hvx.storeWhere(
                    hvx.toPredicate(blockMasks.get(index)),
                    hvx.vlalign(data.get(index), data.get(Math.max(0, index - 1)), shift),
                    address));
            return Lists.fixedSize.empty();
        }
        RegisterGroup blocks =
                new RegisterGroup(data.order(), addresses.collect(address -> hvx.load(hvx.blockOf(address))));
        return emitter.each(index -> hvx.mux(
                hvx.toPredicate(enabled.get(index)),
                hvx.valign(blocks.get(index + 1), blocks.get(index), shift),
                data.get(index)));
    }

    private ListIterable<Value> enabledBytes(RegisterGroup mask, PlanEmitter emitter) {
        HvxOps hvx = emitter.hvx();
        int bytes = mask.order().lanes() * mask.order().width();
        return mask.registers().collectWithIndex((predicate, index) -> {
            Value spread = emitter.reorderer().spread(predicate);
            int left = bytes - index * size;
            return left >= size
                    ? spread
                    : hvx.op(HexagonOp.V6_vmux, hvx.firstBytes(Constant.i32(left)), spread, hvx.zero());
        });
    }
}
