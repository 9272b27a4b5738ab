package hvx.core.loop;

import hvx.core.analysis.Effect;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MapIterable;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Moves a loop's test from its top to its end, where a hardware loop can replace it. clang leaves it at the top if the
 * loop has many phis, or when it optimizes for size. Only loops of a test and one block are taken.
 *
 * <pre>
 * while (test) body     becomes     if (test) do body while (test)
 * </pre>
 */
public final class LoopRotation {
    private static final int LONGEST_TEST = 4;

    private final LoopShape shape;
    private final Block header;
    private final Instruction branch;
    private final MutableList<Instruction> test;

    private LoopRotation(LoopShape shape) {
        this.shape = shape;
        this.header = shape.loop().header();
        this.branch = header.terminator();
        this.test = test(header);
    }

    /** For loops that have a {@link LoopShape}. Returns whether it changed any, which then need that shape again. */
    public static boolean run(Function function, Predicate<Block> isChosenHeader) {
        ControlFlow<Block> flow = function.controlFlow();
        Loops<Block> loops = flow.loops();
        MutableList<LoopRotation> rotations = loops.all()
                .select(loop -> suits(loop) && isChosenHeader.test(loop.header()))
                .flatCollect((Loop<Block> loop) ->
                        LoopShape.of(loop, flow, loops).stream().toList())
                .collect(LoopRotation::new)
                .toList();
        rotations.each(LoopRotation::apply);
        return rotations.notEmpty();
    }

    public static boolean suits(Loop<Block> loop) {
        Instruction branch = loop.header().terminator();
        Instruction jump = loop.latches().getFirst().terminator();
        return loop.blocks().size() == 2
                && loop.latches().size() == 1
                && branch.is(Opcode.BR)
                && branch.blocks().distinct().size() == 2
                && jump.is(Opcode.BR)
                && jump.blocks().size() == 1
                && test(loop.header()).size() <= LONGEST_TEST
                && test(loop.header()).allSatisfy(Effect::isSpeculatable);
    }

    private static MutableList<Instruction> test(Block header) {
        return header.instructions().reject(each -> each.is(Opcode.PHI) || each.equals(header.terminator()));
    }

    private void apply() {
        Block exit = branch.blocks().detect(next -> !next.equals(shape.latch()));
        Block done = new Block(header.function(), "");
        header.function().insertBefore(exit, done);
        exit.phis().each(phi -> phi.replaceBlock(header, done));
        MutableList<Instruction> liveOut =
                header.phis().withAll(test).select(value -> value.users().anySatisfy(this::isOutside));
        MapIterable<Value, Value> first = testAtEndOf(shape.preheader(), done);
        MapIterable<Value, Value> next = testAtEndOf(shape.latch(), done);
        Builder ir = Builder.atEndOf(done, branch);
        for (Instruction value : liveOut) {
            Instruction merged = ir.phi(value.type());
            for (Instruction user : value.users()
                    .select(each -> isOutside(each) && !each.block().equals(done))) {
                user.setOperand(user.operands().indexOf(value), merged);
            }
            merged.addIncoming(first.getOrDefault(value, value), shape.preheader());
            merged.addIncoming(next.getOrDefault(value, value), shape.latch());
        }
        ir.jump(exit);
        Builder.before(branch).jump(shape.latch());
        branch.erase();
    }

    /** Replaces a jump to the header by a copy of the test, and returns what the header's values are there. */
    private MapIterable<Value, Value> testAtEndOf(Block block, Block done) {
        Instruction jump = block.terminator();
        Builder ir = Builder.before(jump);
        MutableMap<Value, Value> values = Maps.mutable.empty();
        header.phis().each(phi -> values.put(phi, phi.incoming(block)));
        for (Instruction step : test) {
            values.put(step, ir.copy(step, step.operands().collect(each -> values.getOrDefault(each, each))));
        }
        boolean staysIfTrue = branch.blocks().getFirst().equals(shape.latch());
        Value condition = values.getOrDefault(branch.operand(0), branch.operand(0));
        ir.branch(condition, staysIfTrue ? header : done, staysIfTrue ? done : header)
                .setAttachments(branch.attachments());
        jump.erase();
        return values;
    }

    private boolean isOutside(Instruction user) {
        return !user.block().equals(header) && !user.block().equals(shape.latch());
    }
}
