package hvx.align.pipeline;

import hvx.align.loop.CountedLoop;
import hvx.align.loop.Phase;
import hvx.align.loop.Stream;
import hvx.align.pipeline.Iteration.Part;
import hvx.core.api.Target;
import hvx.core.emit.Hvx;
import hvx.core.emit.LoopHints;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.Map;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MapIterable;

/**
 * Puts a realigned loop beside the input's, which stays for short trips, overlapping buffers and left-over iterations.
 *
 * <pre>
 * guard --&gt; check --&gt; prologue --&gt; kernel --&gt; epilogue --&gt; done
 *   '---------'---------&gt; the input's loop &lt;-----'   '-------^
 * </pre>
 */
final class LoopVersioner {
    private final CountedLoop loop;
    private final Pipeline pipeline;
    private final Target target;
    private final Block body;
    private final Instruction latch;
    private final Builder guard;
    private final FirstIteration first;

    LoopVersioner(CountedLoop loop, Pipeline pipeline, Target target) {
        this.loop = loop;
        this.pipeline = pipeline;
        this.target = target;
        this.body = loop.body();
        this.latch = body.terminator();
        this.guard = newBlock("guard");
        this.first = new FirstIteration(loop.body(), loop.body()::equals, guard);
    }

    void apply(int leastTrips) {
        enterThroughGuard();
        Builder check = newBlock("check");
        guard.branch(loop.tripCount().atLeast(leastTrips, guard, first::value), check.block(), body);
        first.moveTo(check);
        Value allTrips = loop.tripCount().emit(check, first::value);
        Value trips = pipeline.batch() == 1
                ? allTrips
                : check.binary(Opcode.SUB, allTrips, check.binary(Opcode.UREM, allTrips, pipeline.batch()));
        Builder prologue = branchIfSafe(check, trips);
        first.moveTo(prologue);
        Builder kernel = newBlock("kernel");
        Builder epilogue = newBlock("epilogue");
        Value iterations = prologue.binary(Opcode.MUL, trips, pipeline.copies());
        Map<Part, Hvx> parts = Map.of(
                Part.PROLOGUE, new Hvx(prologue, target),
                Part.KERNEL, new Hvx(kernel, target),
                Part.EPILOGUE, new Hvx(epilogue, target));
        MapIterable<Value, Value> results = new PipelineEmitter(pipeline, parts, first).emit(iterations);
        closeKernel(prologue, kernel, epilogue, iterations);
        new Exit(epilogue, epilogue.add(trips, -1), results).emit();
        prologue.jump(kernel.block());
        String mark = body.function().module().metadata().add(self -> "!{}");
        latch.setAttachments(latch.attachments().newWith(new Instruction.Attachment(LoopHints.FALLBACK, mark)));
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
    private Builder branchIfSafe(Builder check, Value trips) {
        Value isSafe = pipeline.tests()
                .injectInto(
                        keepsLanesWhole(check),
                        (all, test) -> check.binary(Opcode.AND, all, test.emit(check, first, trips)));
        if (isSafe.equals(Constant.TRUE)) {
            return check;
        }
        Builder prologue = newBlock("prologue");
        check.branch(isSafe, prologue.block(), body);
        body.phis().each(phi -> phi.addIncoming(phi.incoming(guard.block()), check.block()));
        return prologue;
    }

    private Value keepsLanesWhole(Builder check) {
        Phase phase = pipeline.schedule().graph().phase();
        Stream anchor = phase.anchor();
        if (anchor == null
                || phase.granule() == 1
                || anchor.lowBits().alignment() >= Math.max(phase.granule(), 2 * Layout.UNTRUSTED_ALIGNMENT)) {
            return Constant.TRUE;
        }
        Value split = check.binary(Opcode.AND, check.address(anchor.emitStart(check, first)), phase.granule() - 1);
        return check.compare(Comparison.EQ, split, Constant.i32(0));
    }

    private void closeKernel(Builder prologue, Builder kernel, Builder epilogue, Value iterations) {
        Instruction left = kernel.phi(Type.I32);
        Value fewer = kernel.add(left, -1);
        Value steps = prologue.add(iterations, -pipeline.before() - pipeline.after());
        left.addIncoming(prologue.binary(Opcode.UDIV, steps, pipeline.unroll()), prologue.block());
        left.addIncoming(fewer, kernel.block());
        Instruction branch =
                kernel.branch(kernel.compare(Comparison.EQ, fewer, Constant.i32(0)), epilogue.block(), kernel.block());
        // The kernel is pipelined already, and llc's pipeliner would only add copies.
        LoopHints.forbidPipelining(Lists.fixedSize.of(branch));
    }

    /** Leaves the realigned loop with the values that the input's would have after the same iterations. */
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
            Block exit = latch.blocks().detect(successor -> !successor.equals(body));
            exit.phis().each(phi -> phi.replaceBlock(body, done.block()));
            latch.replaceBlock(exit, done.block());
            liveOut.each(value -> merge(value, done));
            done.jump(exit);
            if (pipeline.batch() == 1 && loop.tripCount().isExact()) {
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
