package hvx.align.shield;

import static java.util.Objects.requireNonNull;

import hvx.core.analysis.Aliasing;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.api.Target;
import hvx.core.emit.Fences;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Property;
import org.eclipse.collections.api.factory.primitive.ObjectLongMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.primitive.MutableObjectLongMap;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Hides the size of a block that is loaded for a short or masked vector. Its object may be smaller than a block, and LLVM
 * holds that no load reads an object smaller than itself, whatever its pointer.
 */
final class ShortLoads {
    /** A function with more writes than this is not looked into. */
    private static final int MOST_WRITES = 256;

    /** What a pass emits for an instruction takes its place in the text. */
    private record Place(int line, int column) {
        static Place of(Instruction instruction) {
            return new Place(instruction.line(), instruction.column());
        }
    }

    private final MutableObjectLongMap<Place> bytesRead = ObjectLongMaps.mutable.empty();

    /** Takes the function before any pass has run. */
    ShortLoads(Function function) {
        for (Instruction instruction : function.instructions()) {
            if (instruction.is(Opcode.LOAD)) {
                bytesRead.put(Place.of(instruction), Layout.storeSize(instruction.type()));
            } else if (instruction.calls(Intrinsic.MASKED_LOAD)
                    || instruction.calls(Intrinsic.MATRIX_COLUMN_MAJOR_LOAD)
                    || (instruction.has(Property.READS) && instruction.has(Property.ORDERED))) {
                bytesRead.put(Place.of(instruction), 0);
            }
        }
    }

    /** The loads that may exceed an object which is written before or after them, here or in a caller that inlines this. */
    SetIterable<Instruction> atRisk(Function function, Target target) {
        ListIterable<Instruction> all = function.instructions();
        ListIterable<Instruction> loads = all.select(each ->
                each.is(Opcode.LOAD) && bytesRead.getIfAbsent(Place.of(each), Long.MAX_VALUE) < target.vectorBytes());
        ListIterable<Instruction> blocks = loads.select(load -> Layout.storeSize(load.type()) >= target.vectorBytes());
        if (blocks.isEmpty() || !function.attributes().has("noinline")) {
            return blocks.toSet();
        }
        ListIterable<Instruction> writes = all.select(each -> Effect.of(each).compareTo(Effect.WRITE) >= 0
                && !Fences.isFence(each)
                && !each.is(Opcode.RET)
                && !each.is(Opcode.ALLOCA));
        Aliasing aliasing = Analyses.of(function).aliasing();
        return blocks.reject(load -> writes.size() <= MOST_WRITES
                        && writes.allSatisfy(write -> aliasing.areAlwaysApart(load, write)))
                .toSet();
    }

    /** Returns whether an intrinsic has replaced the load. Where none can, fences keep the load in its place. */
    static boolean hideSize(Instruction load, Target target) {
        Builder ir = Builder.before(load);
        HvxOps hvx = new HvxOps(ir, target);
        if (!hvx.canPredicateLoads()
                || load.has(Flag.VOLATILE)
                || Layout.storeSize(load.type()) != target.vectorBytes()) {
            Fences.fence(ir);
            Fences.fence(Builder.before(requireNonNull(load.next())));
            return false;
        }
        load.replaceUsesWith(ir.reinterpret(hvx.loadIf(Constant.TRUE, load.operand(0)), load.type()));
        load.erase();
        return true;
    }

    static void revealSizes(Function function, Target target) {
        for (Instruction call : function.instructions()) {
            if (call.calls(HexagonOp.V6_vL32b_pred_ai)
                    && call.operand(0).equals(Constant.TRUE)
                    && call.operand(2).equals(Constant.i32(0))
                    && Layout.storeSize(call.type()) == target.vectorBytes()) {
                HvxOps hvx = new HvxOps(Builder.before(call), target);
                Value pointer = call.operand(1);
                boolean isBlock = pointer instanceof Instruction mask
                        && mask.calls(Intrinsic.PTRMASK)
                        && mask.operand(1).equals(Constant.i32(-target.vectorBytes()));
                call.replaceUsesWith(hvx.load(isBlock ? pointer : hvx.blockOf(pointer)));
                call.erase();
            }
        }
    }
}
