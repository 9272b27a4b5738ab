package hvx.sim.verify;

import hvx.core.analysis.ControlFlow;
import hvx.core.analysis.Dominators;
import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

/** Finds the vector loops of IR, and tells those that a transform made from those that it kept. */
final class IrLoops {
    private IrLoops() {}

    static List<VectorLoop> of(Function candidate, Function input) {
        MutableSet<Bag<String>> originals =
                innermost(input).collect(IrLoops::fingerprint).toSet();
        return innermost(candidate)
                .select(loop -> loop.anySatisfy(IrLoops::isVectorAccess))
                .collect(loop -> new VectorLoop(
                        new Place.InIr(loop.getFirst()).where(),
                        loop.select(IrLoops::isVectorAccess).collect(Place.InIr::new),
                        !originals.contains(fingerprint(loop))));
    }

    private static boolean isVectorAccess(Instruction instruction) {
        boolean reachesMemory = instruction.is(Opcode.LOAD)
                || instruction.is(Opcode.STORE)
                || instruction.calleeName().matches("llvm\\.(masked|hexagon\\.V6\\.(v[LS]32|vmaskedstore)).*");
        return reachesMemory && hasVector(instruction);
    }

    private static boolean hasVector(Instruction instruction) {
        return instruction.type() instanceof Type.Vector
                || instruction.operands().anySatisfy(operand -> operand.type() instanceof Type.Vector);
    }

    /** What a loop does to vectors, whatever its names and its order. */
    private static Bag<String> fingerprint(MutableList<Instruction> loop) {
        return loop.select(IrLoops::hasVector)
                .collect(each -> each.opcode() + " " + each.type() + " "
                        + each.operands().collect(Value::type) + " "
                        + (each.detail() instanceof Detail.Call ? each.calleeName() : each.detail()))
                .toBag();
    }

    /** The instructions of each natural loop that holds no other. */
    private static MutableList<MutableList<Instruction>> innermost(Function function) {
        ControlFlow flow = ControlFlow.of(function);
        Dominators dominators = Dominators.of(flow);
        MutableSet<Block> headers = function.blocks()
                .select(block -> flow.predecessors(block).anySatisfy(from -> dominators.dominates(block, from)))
                .toSet();
        MutableList<MutableList<Instruction>> loops = Lists.mutable.empty();
        for (Block header : function.blocks().select(headers::contains)) {
            body(header, flow, dominators, headers).ifPresent(body -> loops.add(body.flatCollect(Block::instructions)));
        }
        return loops;
    }

    /** The header, then the other blocks; nothing if one of them heads a loop. */
    private static Optional<MutableList<Block>> body(
            Block header, ControlFlow flow, Dominators dominators, MutableSet<Block> headers) {
        MutableList<Block> body = Lists.mutable.of(header);
        MutableSet<Block> seen = Sets.mutable.of(header);
        Deque<Block> waiting = new ArrayDeque<>(body);
        while (!waiting.isEmpty()) {
            for (Block from : flow.predecessors(waiting.pop())) {
                if (dominators.dominates(header, from) && seen.add(from)) {
                    if (headers.contains(from)) {
                        return Optional.empty();
                    }
                    body.add(from);
                    waiting.add(from);
                }
            }
        }
        return Optional.of(body);
    }
}
