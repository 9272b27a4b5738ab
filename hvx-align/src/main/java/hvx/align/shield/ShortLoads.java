package hvx.align.shield;

import static java.util.Objects.requireNonNull;

import hvx.core.api.Target;
import hvx.core.emit.Fences;
import hvx.core.emit.Hvx;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.primitive.ObjectLongMaps;
import org.eclipse.collections.api.map.primitive.MutableObjectLongMap;

/**
 * Hides the size of a block that is loaded for a short or masked vector. Its object may be smaller than a block, and LLVM
 * holds that no load reads an object smaller than itself, whatever its pointer.
 */
final class ShortLoads {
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
            } else if (instruction.calleeName().contains(".load")) {
                bytesRead.put(Place.of(instruction), 0);
            }
        }
    }

    boolean mayExceedItsObject(Instruction access, Target target) {
        return access.is(Opcode.LOAD) && bytesRead.getIfAbsent(Place.of(access), Long.MAX_VALUE) < target.vectorBytes();
    }

    /** Returns whether an intrinsic has replaced the load. Where none can, fences keep the load in its place. */
    static boolean hideSize(Instruction load, Target target) {
        Builder ir = Builder.before(load);
        Hvx hvx = new Hvx(ir, target);
        if (!hvx.canPredicateLoads()
                || load.has(Flag.VOLATILE)
                || Layout.storeSize(load.type()) != target.vectorBytes()) {
            Fences.fence(ir);
            Fences.fence(Builder.before(requireNonNull(load.next())));
            return false;
        }
        load.replaceUsesWith(ir.cast(Opcode.BITCAST, hvx.loadIf(Constant.TRUE, load.operand(0)), load.type()));
        load.erase();
        return true;
    }

    static void revealSizes(Function function, Target target) {
        for (Instruction call : function.instructions()) {
            if (call.hvxName().equals("vL32b.pred.ai")
                    && call.operand(0).equals(Constant.TRUE)
                    && call.operand(2).equals(Constant.i32(0))
                    && Layout.storeSize(call.type()) == target.vectorBytes()) {
                Hvx hvx = new Hvx(Builder.before(call), target);
                Value pointer = call.operand(1);
                boolean isBlock = pointer instanceof Instruction mask
                        && mask.calleeName().startsWith("llvm.ptrmask.")
                        && mask.operand(1).equals(Constant.i32(-target.vectorBytes()));
                call.replaceUsesWith(hvx.load(isBlock ? pointer : hvx.blockOf(pointer)));
                call.erase();
            }
        }
    }
}
