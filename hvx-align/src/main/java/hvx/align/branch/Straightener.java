package hvx.align.branch;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.NestCopy;
import hvx.align.nest.Obstacle;
import hvx.align.nest.Remainder;
import hvx.core.analysis.Analyses;
import hvx.core.emit.LoopHints;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.LoopRotation;
import hvx.core.loop.LoopShape;
import hvx.core.transform.Branches;
import hvx.core.transform.DeadCode;
import hvx.core.transform.IfConversion;
import hvx.core.transform.Values;
import java.util.OptionalLong;
import java.util.function.Predicate;
import org.eclipse.collections.api.list.ListIterable;

/** Makes one block of an inner loop on vectors, as streams and pipelines need that. */
public final class Straightener {
    /** Each doubles the loop. */
    private static final int MOST_CONDITIONS = 2;

    private static final int MOST_COPIED = 300;

    private final Function function;
    private final Predicate<Instruction> matters;

    private Straightener(Function function, Predicate<Instruction> matters) {
        this.function = function;
        this.matters = matters;
    }

    /** Takes the loops that hold an instruction that matters. Returns whether it changed any. */
    public static boolean run(Function function, Predicate<Instruction> matters) {
        Straightener straightener = new Straightener(function, matters);
        boolean changed = false;
        while (straightener.dropSingleTrips() || (straightener.loops().notEmpty() && straightener.improve())) {
            Branches.simplify(function);
            Values.simplify(function);
            DeadCode.eraseFrom(function);
            changed = true;
        }
        return changed;
    }

    private boolean dropSingleTrips() {
        ControlFlow<Block> flow = function.controlFlow();
        ListIterable<Loop<Block>> once = flow.loops()
                .all()
                .select(loop -> loop.isInnermost()
                        && matters(loop)
                        && Remainder.mostTrips(loop, flow).equals(OptionalLong.of(1)));
        once.each(loop -> Nest.latch(loop).terminator().setOperand(0, Constant.TRUE));
        return once.notEmpty();
    }

    private boolean matters(Loop<Block> loop) {
        return loop.blocks().anySatisfy(block -> block.instructions().anySatisfy(matters::test));
    }

    private ListIterable<Loop<Block>> loops() {
        return chosen(function.controlFlow().loops());
    }

    private ListIterable<Loop<Block>> chosen(Loops<Block> loops) {
        return loops.all()
                .select(loop ->
                        loop.isInnermost() && loop.blocks().size() > 1 && !LoopHints.isFallback(loop) && matters(loop));
    }

    /** A choice that is made once ahead of the loop beats a select within it. */
    private boolean improve() {
        return rotate()
                || unswitch()
                || IfConversion.run(
                        function, loops().flatCollect(Loop::blocks).toSet()::contains, Straightener::isCheap);
    }

    private static boolean isCheap(Instruction each) {
        return !each.is(Opcode.PHI) || !(Shapes.isVector(each) && Shapes.isBoolean(each));
    }

    private boolean rotate() {
        ListIterable<Block> headers = loops().select(LoopRotation::suits).collect(Loop::header);
        if (headers.isEmpty()) {
            return false;
        }
        Branches.eraseUnreachable(function);
        LoopShape.impose(function);
        return LoopRotation.run(function, headers::contains);
    }

    /** Gives each value of an unchanging condition its own copy of the loop. */
    private boolean unswitch() {
        if (function.attributes().has("optsize") || function.attributes().has("minsize")) {
            return false;
        }
        Analyses analyses = Analyses.of(function);
        ListIterable<Nest> nests = chosen(analyses.loops())
                .flatCollect(loop -> Obstacle.attempt(() -> new Nest(loop, analyses)).stream()
                        .toList())
                .select(Straightener::suitsUnswitching);
        nests.reverseForEach(Straightener::unswitch);
        return nests.notEmpty();
    }

    private static boolean suitsUnswitching(Nest nest) {
        ListIterable<Value> conditions =
                choices(nest).collect(branch -> branch.operand(0)).distinct();
        return conditions.notEmpty()
                && conditions.size() <= MOST_CONDITIONS
                && nest.instructions().size() <= MOST_COPIED
                && conditions.allSatisfy(
                        each -> each.type().equals(Type.I1) && !(each instanceof Constant) && !nest.defines(each));
    }

    private static void unswitch(Nest nest) {
        Value condition = choices(nest).getFirst().operand(0);
        Entry entry = Entry.open(nest);
        // The loop may never have reached a branch on it, so it may be poison.
        NestCopy copy = NestCopy.enteredIf(entry.ir().freeze(condition), entry);
        for (Instruction branch : choices(nest).select(each -> each.operand(0).equals(condition))) {
            copy.of(branch).setOperand(0, Constant.TRUE);
            branch.setOperand(0, Constant.FALSE);
        }
    }

    private static ListIterable<Instruction> choices(Nest nest) {
        return nest.blocks()
                .reject(nest.latch()::equals)
                .collect(Block::terminator)
                .select(branch -> branch.operandCount() > 0);
    }
}
