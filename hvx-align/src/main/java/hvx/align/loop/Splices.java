package hvx.align.loop;

import hvx.align.address.AddressInfo;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Linear;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import hvx.core.transform.DeadCode;
import java.util.Optional;
import org.eclipse.collections.api.list.ListIterable;

/**
 * clang makes {@code a[i - 1]} by a shuffle of this vector with the one before. Loading it again leaves the loop
 * lane-wise, so that it may run in the phase of its store.
 */
public final class Splices {
    private Splices() {}

    public static void reload(Function function, PassContext context) {
        if (function.instructions().noneSatisfy(Splices::takesOneLaneMore)) {
            return;
        }
        AddressInfo info = new AddressInfo(function, context.target(), true);
        CountedLoop.planAll(info, loop -> Optional.of(loop.instructions().select(each -> isSplice(each, loop, info))))
                .each(shuffles -> shuffles.each(Splices::reload));
        DeadCode.eraseFrom(function);
    }

    private static void reload(Instruction shuffle) {
        Instruction load = (Instruction) shuffle.operand(1);
        Builder ir = Builder.before(shuffle).onBehalfOf(load);
        Instruction earlier = ir.load(load.type(), ir.offset(load.operand(0), -laneBytes(load)), 1);
        earlier.setAttachments(load.attachments().select(each -> each.kind().matches("dbg|tbaa")));
        shuffle.replaceUsesWith(earlier);
        shuffle.erase();
    }

    private static boolean takesOneLaneMore(Instruction shuffle) {
        return shuffle.is(Opcode.SHUFFLEVECTOR) && LaneWiseCheck.lanesFrom(shuffle) == Shapes.lanes(shuffle) - 1;
    }

    private static boolean isSplice(Instruction shuffle, CountedLoop loop, AddressInfo info) {
        if (!takesOneLaneMore(shuffle)
                || !LaneWiseCheck.holdsBytes(shuffle.type())
                || !(shuffle.operand(1) instanceof Instruction load)
                || !isSteadyLoad(load, loop, info)
                || !load.type().equals(shuffle.type())) {
            return false;
        }
        Linear before = address(load, info).plus((int) -AccessOrder.size(load));
        if (shuffle.operand(0) instanceof Instruction phi && phi.is(Opcode.PHI) && loop.defines(phi)) {
            return loop.next(phi) instanceof Instruction last
                    && isSteadyLoad(last, loop, info)
                    && loop.step(load.operand(0)).isPresent()
                    && address(last, info)
                            .equals(before.plus(loop.step(load.operand(0)).getAsInt()))
                    && phi.blocks()
                            .reject(loop.body()::equals)
                            .allSatisfy(entry -> endsWithElementBefore(phi.incoming(entry), load, entry, loop, info));
        }
        return shuffle.operand(0) instanceof Instruction previous
                && isSteadyLoad(previous, loop, info)
                && address(previous, info).equals(before);
    }

    /** Whether it is a load of the loop, from memory that the loop does not write. */
    private static boolean isSteadyLoad(Instruction load, CountedLoop loop, AddressInfo info) {
        return load.is(Opcode.LOAD)
                && AccessOrder.isPlain(load)
                && loop.defines(load)
                && loop.instructions()
                        .select(each -> Effect.of(each).mayWrite())
                        .allSatisfy(write -> info.analyses().aliasing().areApartThroughout(loop.loop(), load, write));
    }

    private static boolean endsWithElementBefore(
            Value start, Instruction load, Block entry, CountedLoop loop, AddressInfo info) {
        return start instanceof Instruction insert
                && insert.is(Opcode.INSERTELEMENT)
                && insert.operand(2) instanceof Constant.Int lane
                && lane.value() == Shapes.lanes(load) - 1
                && insert.operand(1) instanceof Instruction element
                && element.is(Opcode.LOAD)
                && AccessOrder.isPlain(element)
                && address(element, info)
                        .equals(address(load, info).plus(-laneBytes(load)).atStartOf(loop.loop()))
                && isCurrentAfter(element, entry, info);
    }

    /** Whether one path leads from the load to the end of the block, with no write on it. */
    private static boolean isCurrentAfter(Instruction load, Block block, AddressInfo info) {
        ListIterable<Instruction> since = block.instructions().toReversed().takeWhile(each -> !each.equals(load));
        ListIterable<Block> sources = info.analyses().flow().predecessors(block);
        return since.noneSatisfy(each -> Effect.of(each).mayWrite())
                && (load.block().equals(block)
                        || (sources.size() == 1 && isCurrentAfter(load, sources.getOnly(), info)));
    }

    private static Linear address(Instruction load, AddressInfo info) {
        return info.analyses().evolution().of(load.operand(0));
    }

    private static int laneBytes(Instruction load) {
        return Shapes.bits(load) / Byte.SIZE;
    }
}
