package hvx.codegen.arithmetic;

import hvx.core.analysis.Effect;
import hvx.core.analysis.LowBits;
import hvx.core.graph.ControlFlow;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.pass.PassContext;
import org.eclipse.collections.api.list.ListIterable;

/**
 * Turns the load of a short vector into one load of a scalar or a whole register, where the address is known to be
 * aligned for that. The bytes that are added then lie in a block that the input touches.
 */
public final class LoadWidening {
    private LoadWidening() {}

    public static void run(ListIterable<Instruction> instructions, PassContext context) {
        int vectorBytes = context.target().vectorBytes();
        ListIterable<Instruction> loads = instructions.select(each -> isShort(each, vectorBytes));
        if (loads.isEmpty()) {
            return;
        }
        Function function = loads.getFirst().block().function();
        ControlFlow<Block> flow = function.controlFlow();
        LowBits lowBits = new LowBits(function, flow);
        for (Instruction load : loads) {
            int alignment = Math.max(
                    load.detail(Detail.Memory.class).alignment(),
                    lowBits.of(load.operand(0), load).alignment());
            int bytes = widenedBytes(load, vectorBytes);
            if (alignment >= bytes) {
                context.remark(load, "load of " + load.type() + ": widened to " + bytes + " aligned bytes");
                widen(load, bytes);
            }
        }
    }

    private static boolean isShort(Instruction load, int vectorBytes) {
        return load.is(Opcode.LOAD)
                && Effect.of(load) == Effect.READ
                && load.type() instanceof Type.Vector
                && Shapes.bits(load) == Shapes.laneFor(Shapes.bits(load))
                && Layout.storeSize(load.type()) < widenedBytes(load, vectorBytes);
    }

    private static int widenedBytes(Instruction load, int vectorBytes) {
        return Shapes.isLongVector(load) ? vectorBytes : Shapes.laneFor((int) Layout.bits(load.type())) / Byte.SIZE;
    }

    private static void widen(Instruction load, int bytes) {
        Builder ir = Builder.before(load);
        Type type = new Type.Vector(bytes * Byte.SIZE / Shapes.bits(load), Type.scalarOf(load.type()));
        load.replaceUsesWith(ir.shuffle(ir.load(type, load.operand(0), bytes), Shapes.lanes(load), lane -> lane));
    }
}
