package hvx.codegen.emit;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Dominators;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import org.eclipse.collections.api.list.ListIterable;

/** Finds where to prepare an operand once for all that use it: outside every loop in which it does not change. */
public final class HoistPoints {
    private final Dominators<Block> dominators;
    private final Loops<Block> loops;

    public HoistPoints(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        dominators = flow.dominators();
        loops = flow.loops();
    }

    /** Takes users that are reachable, those of one block in their order. */
    public Builder toPrepare(Value operand, ListIterable<Instruction> users) {
        Block block =
                users.collect(Instruction::block).reduce(dominators::common).orElseThrow();
        Block site = outsideLoops(block, operand);
        return Builder.before(users.detectIfNone(user -> user.block().equals(site), site::terminator))
                .onBehalfOf(users.getFirst());
    }

    /** Whether the user stands in a loop that does not change the operand. */
    public boolean isInvariant(Value operand, Instruction user) {
        return !outsideLoops(user.block(), operand).equals(user.block());
    }

    private Block outsideLoops(Block start, Value operand) {
        Block block = start;
        for (Loop<Block> loop = loops.around(block); loop != null; loop = loops.around(block)) {
            Block ahead = dominators.immediate(loop.header()).orElseThrow();
            if (operand instanceof Instruction source
                    && (loops.contains(loop, source.block()) || source.equals(ahead.terminator()))) {
                break;
            }
            block = ahead;
        }
        return block;
    }
}
