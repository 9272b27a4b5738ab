package hvx.sim.verify.candidate;

import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Property;
import hvx.sim.verify.contract.CodeLocation;
import java.util.List;
import org.eclipse.collections.api.bag.Bag;
import org.eclipse.collections.api.factory.Lists;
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
                        new CodeLocation.InIr(loop.getFirst()).where(),
                        loop.select(IrLoops::isVectorAccess).collect(CodeLocation.InIr::new),
                        !originals.contains(fingerprint(loop))));
    }

    private static boolean isVectorAccess(Instruction instruction) {
        boolean reachesMemory = instruction.is(Opcode.LOAD)
                || instruction.is(Opcode.STORE)
                || instruction.has(IntrinsicTrait.MASKED)
                || instruction.has(Property.ACCESS);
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

    /** The instructions of each natural loop that holds no other, from those of its header on. */
    private static MutableList<MutableList<Instruction>> innermost(Function function) {
        return function.controlFlow()
                .loops()
                .all()
                .select(Loop::isInnermost, Lists.mutable.empty())
                .collect(loop -> loop.blocks().flatCollect(Block::instructions))
                .sortThisByInt(body -> body.getFirst().line());
    }
}
