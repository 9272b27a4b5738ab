package hvx.align.loop;

import static java.util.Objects.requireNonNull;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Decision;
import hvx.align.cost.Reason;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.TripCount;
import hvx.core.emit.LoopHints;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;

/** A loop of one block, with no barrier in it, whose trip count is known on entry. */
public final class CountedLoop {

    private static final int MOST_INSTRUCTIONS = 1200;
    private static final int MOST_SOURCES = 16;
    private static final int FEW_TRIPS = 8;

    /** Keeps the sums of offsets and steps in tests for overlap far from overflow. */
    private static final int LONGEST_STEP = 1 << 20;

    private final Loop<Block> loop;
    private final Evolution evolution;
    private final MutableList<Instruction> instructions;
    private final MutableSet<Instruction> knownOnEntry = Sets.mutable.empty();
    private final TripCount tripCount;

    private CountedLoop(Loop<Block> loop, Evolution evolution, TripCount tripCount) {
        this.loop = loop;
        this.evolution = evolution;
        this.tripCount = tripCount;
        this.instructions = loop.header().instructions();
        for (Instruction instruction : instructions) {
            if (instruction.is(Opcode.PHI)
                    || (Effect.isSpeculatable(instruction)
                            && instruction.operands().allSatisfy(this::isKnownOnEntry))) {
                knownOnEntry.add(instruction);
            }
        }
    }

    public static Decision<CountedLoop> of(Loop<Block> loop, Analyses analyses) {
        Instruction branch = loop.header().terminator();
        MutableList<Instruction> instructions = loop.header().instructions();
        if (LoopHints.isFallback(loop)) {
            return Decision.refuse(Reason.FALLBACK, branch);
        } else if (loop.blocks().size() > 1) {
            return Decision.refuse(loop.isInnermost() ? Reason.SEVERAL_BLOCKS : Reason.OUTER_LOOP, branch);
        } else if (instructions.size() > MOST_INSTRUCTIONS) {
            return Decision.refuse(Reason.TOO_LARGE, branch);
        }
        Optional<Instruction> barrier = instructions
                .asLazy()
                .concatenate(analyses.flow().predecessors(loop.header()).collect(Block::terminator))
                .detectOptional(each -> Effect.of(each) == Effect.BARRIER);
        if (barrier.isPresent()) {
            return Decision.refuse(Reason.BARRIER, barrier.get());
        }
        return Optional.of(branch)
                .filter(each -> each.is(Opcode.BR) && each.blocks().distinct().size() == 2)
                .flatMap(each -> TripCount.of(each, loop, analyses.evolution()))
                .map(count -> new CountedLoop(loop, analyses.evolution(), count))
                .filter(counted -> counted.isKnownOnEntry(branch.operand(0)))
                .map(Decision::accept)
                .orElseGet(() -> Decision.refuse(Reason.UNCOUNTED, branch));
    }

    /** The plans for those of a function's counted loops that get one. */
    public static <T> ListIterable<T> planAll(AddressInfo info, Function<CountedLoop, Optional<T>> planner) {
        return info.analyses()
                .loops()
                .all()
                .toList()
                .flatCollect(loop -> of(loop, info.analyses()).accepted().flatMap(planner).stream()
                        .toList());
    }

    /** The instruction by which a report places a loop. */
    public static Instruction start(Loop<Block> loop) {
        return requireNonNull(loop.header().first());
    }

    public Loop<Block> loop() {
        return loop;
    }

    public Block body() {
        return loop.header();
    }

    public Block exit() {
        return body().successors().detect(successor -> !successor.equals(body()));
    }

    /** As they stood when the loop was analysed. */
    public ListIterable<Instruction> instructions() {
        return instructions;
    }

    public TripCount tripCount() {
        return tripCount;
    }

    /** Whether this looks like one of the short loops that clang puts beside an unrolled or vectorized one. */
    public boolean isLeftOver() {
        if (tripCount.limit() instanceof Instruction limit
                && limit.is(Opcode.AND)
                && limit.operand(1) instanceof Constant.Int mask
                && mask.unsigned() / Math.abs(tripCount.step()) < FEW_TRIPS) {
            return true;
        }
        return finishesACountdown()
                || body().phis()
                        .flatCollect(Instruction::operands)
                        .selectInstancesOf(Instruction.class)
                        .select(start -> start.is(Opcode.PHI) && !defines(start))
                        .flatCollect(Instruction::operands)
                        .anySatisfy(CountedLoop::endsAVectorizedLoop);
    }

    /** Whether it counts down from what an earlier loop left when that fell below a few of our steps. */
    private boolean finishesACountdown() {
        if (tripCount.step() > 0 || !(tripCount.counter() instanceof Instruction counter)) {
            return false;
        }
        MutableList<Instruction> sources = counter.operands().selectInstancesOf(Instruction.class);
        for (int index = 0; index < Math.min(sources.size(), MOST_SOURCES); index++) {
            if (sources.get(index).is(Opcode.PHI)) {
                sources.addAll(sources.get(index)
                        .operands()
                        .selectInstancesOf(Instruction.class)
                        .reject(sources::contains));
            }
        }
        return sources.reject(this::defines)
                .flatCollect(Instruction::users)
                .anySatisfy(test -> test.is(Opcode.ICMP)
                        && test.block().successors().contains(test.block())
                        && test.operand(1) instanceof Constant.Int rest
                        && rest.value() > -tripCount.step()
                        && rest.value() / -tripCount.step() < FEW_TRIPS);
    }

    private static boolean endsAVectorizedLoop(Value value) {
        return value instanceof Instruction limit
                && limit.is(Opcode.AND)
                && limit.users()
                        .anySatisfy(test -> test.is(Opcode.ICMP)
                                && test.block().successors().contains(test.block()));
    }

    public boolean defines(Value value) {
        return value instanceof Instruction instruction && instruction.block().equals(body());
    }

    public boolean isInvariant(Value value) {
        return evolution.isInvariant(value, loop);
    }

    /** The step of a value whose every instance follows from its first, which {@link FirstIteration} can give. */
    public OptionalInt step(Value value) {
        boolean isOneWord = value.type() instanceof Type.Pointer || value.type().equals(Type.I32);
        return isOneWord && isKnownOnEntry(value) ? evolution.constantStep(value, loop) : OptionalInt.empty();
    }

    /** Whether a test ahead of the loop can tell what the access touches. */
    public boolean canTest(Access access) {
        return step(access.pointer()).stream().anyMatch(step -> Math.abs((long) step) <= LONGEST_STEP);
    }

    /** What a phi receives from the end of the body. */
    public Value next(Instruction phi) {
        return phi.incoming(body());
    }

    /** The values that code after the loop reads. */
    public MutableList<Instruction> liveOut() {
        return instructions.select(each -> !each.users().allSatisfy(this::defines));
    }

    /** The values that the code after an iteration may need, and that no formula gives. */
    public ListIterable<Instruction> results() {
        return body().phis()
                .collect(this::next)
                .selectInstancesOf(Instruction.class)
                .withAll(liveOut())
                .select(value -> !isInvariant(value) && step(value).isEmpty())
                .distinct();
    }

    private boolean isKnownOnEntry(Value value) {
        return !defines(value) || knownOnEntry.contains(value);
    }
}
