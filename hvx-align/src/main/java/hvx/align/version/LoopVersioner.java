package hvx.align.version;

import hvx.align.dataflow.DataflowNode;
import hvx.align.dataflow.Iteration.Part;
import hvx.align.dataflow.LoopExpander;
import hvx.align.dataflow.PeeledLoop;
import hvx.align.dataflow.Schedule;
import hvx.align.loop.CountedLoop;
import hvx.core.analysis.Effect;
import hvx.core.analysis.TripCount;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MapIterable;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Puts the fast version of a loop beside the input's, which stays for short trips, overlapping buffers and left-over iterations.
 *
 * <pre>
 * guard --&gt; check --&gt; prologue --&gt; kernel --&gt; epilogue --&gt; done
 *   '---------'---------&gt; the input's loop &lt;-----'   '-------^
 * </pre>
 */
public final class LoopVersioner {
    private final CountedLoop loop;
    private final FastVersion version;

    private final Block body;
    private final Instruction latch;
    private final Builder guard;
    private final FirstIteration first;

    public LoopVersioner(FastVersion version) {
        this.loop = version.loop();
        this.version = version;
        this.body = loop.body();
        this.latch = body.terminator();
        this.guard = newBlock("guard");
        this.first = new FirstIteration(loop.body(), loop.body()::equals, guard);
    }

    /** Takes the fast version from so many trips on, if the buffers pass their tests and the other condition holds. */
    public void apply(int leastTrips, Precondition other, Function<PeeledLoop, LoopExpander> expanders) {
        enterThroughGuard();
        Builder check = newBlock("check");
        TripCount count = loop.tripCount();
        guard.branch(
                leastTrips > 1 ? count.atLeast(leastTrips, guard, first::value) : Constant.TRUE, check.block(), body);
        first.moveTo(check);
        Value repeats = leastTrips > 1
                ? Constant.TRUE
                : check.compare(count.comparison(), first.value(count.counter()), first.value(count.limit()));
        Value allTrips = check.select(repeats, count.emit(check, first::value), Constant.i32(1));
        Value trips = version.batch() == 1
                ? allTrips
                : check.binary(Opcode.SUB, allTrips, check.binary(Opcode.UREM, allTrips, version.batch()));
        Builder prologue = branchIf(
                check.binary(
                        Opcode.AND,
                        other.emit(check, first, trips),
                        version.overlaps().emit(check, first, trips)),
                check);
        first.moveTo(prologue);
        Schedule schedule = version.schedule();
        PeeledLoop code = new PeeledLoop(
                prologue,
                newBlock("kernel"),
                newBlock("epilogue"),
                first,
                prologue.binary(Opcode.MUL, trips, version.copies()),
                schedule.stepsBefore(),
                version.room().unroll(),
                version.after());
        LoopExpander expander = expanders.apply(code);
        for (int step = 0; step < code.unroll(); step++) {
            for (DataflowNode node : schedule.sequence()) {
                expander.emitInKernel(node, step);
            }
        }
        MapIterable<Value, Value> results = expander.finish();
        SetIterable<DataflowNode> cleared = version.overlaps().cleared();
        version.facts(leastTrips)
                .attachTo(expander.instances(cleared, Part.PROLOGUE)
                        .select(access -> Effect.of(access) == Effect.WRITE)
                        .withAll(expander.instances(cleared, Part.KERNEL))
                        .with(code.closeKernel()));
        new Exit(code.epilogue(), code.epilogue().add(trips, -1), results).emit();
        prologue.jump(code.kernel().block());
        LoopHints.markFallback(Lists.fixedSize.of(latch));
    }

    private Builder newBlock(String name) {
        Block block = new Block(body.function(), "hvx." + name);
        body.function().insertBefore(body, block);
        return Builder.atEndOf(block, latch);
    }

    private void enterThroughGuard() {
        ListIterable<Block> entries = body.phis().getFirst().blocks().reject(body::equals);
        for (Instruction phi : body.phis()) {
            Value start = phi.incoming(entries.getFirst());
            if (entries.size() > 1) {
                Instruction merged = guard.phi(phi.type());
                entries.each(from -> merged.addIncoming(phi.incoming(from), from));
                start = merged;
            }
            entries.each(phi::removeIncoming);
            phi.addIncoming(start, guard.block());
        }
        entries.each(entry -> entry.terminator().replaceBlock(body, guard.block()));
    }

    /** Returns the builder of the prologue, which is the check's own if there is nothing to test. */
    private Builder branchIf(Value isSafe, Builder check) {
        if (isSafe.equals(Constant.TRUE)) {
            return check;
        }
        Builder prologue = newBlock("prologue");
        check.branch(isSafe, prologue.block(), body);
        body.phis().each(phi -> phi.addIncoming(phi.incoming(guard.block()), check.block()));
        return prologue;
    }

    /** Leaves the fast version with the values that the input's would have after the same iterations. */
    private final class Exit {
        private final Builder epilogue;
        private final Value steps;
        private final MapIterable<Value, Value> results;

        Exit(Builder epilogue, Value steps, MapIterable<Value, Value> results) {
            this.epilogue = epilogue;
            this.steps = steps;
            this.results = results;
        }

        void emit() {
            MutableList<Instruction> liveOut = loop.liveOut();
            Builder done = newBlock("done");
            Block exit = loop.exit();
            exit.phis().each(phi -> phi.replaceBlock(body, done.block()));
            latch.replaceBlock(exit, done.block());
            liveOut.each(value -> merge(value, done));
            done.jump(exit);
            if (version.batch() == 1 && loop.tripCount().isExact()) {
                epilogue.jump(done.block());
                return;
            }
            body.phis().each(phi -> phi.addIncoming(last(loop.next(phi)), epilogue.block()));
            Instruction test = (Instruction) latch.operand(0);
            Instruction lastTest = epilogue.copy(test, test.operands().collect(this::last));
            lastTest.setFlags(Sets.immutable.empty());
            epilogue.branch(lastTest, latch.blocks().getFirst(), latch.blocks().getLast());
        }

        private void merge(Instruction value, Builder done) {
            MutableList<Instruction> users = value.users().reject(loop::defines);
            Instruction merged = done.phi(value.type());
            users.each(user -> user.operands().forEachWithIndex((operand, index) -> {
                if (operand.equals(value)) {
                    user.setOperand(index, merged);
                }
            }));
            merged.addIncoming(value, body);
            merged.addIncoming(last(value), epilogue.block());
        }

        private Value last(Value value) {
            if (results.containsKey(value)) {
                return results.get(value);
            } else if (loop.isInvariant(value)) {
                return first.value(value);
            }
            Value moved = epilogue.binary(Opcode.MUL, steps, loop.step(value).orElseThrow());
            return value.type() instanceof Type.Pointer
                    ? epilogue.offset(first.value(value), moved)
                    : epilogue.binary(Opcode.ADD, first.value(value), moved);
        }
    }
}
