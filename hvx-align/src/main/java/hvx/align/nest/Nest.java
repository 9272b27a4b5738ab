package hvx.align.nest;

import static java.util.Objects.requireNonNull;

import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Guards;
import hvx.core.analysis.Linear;
import hvx.core.analysis.LinearTerm;
import hvx.core.analysis.TripCount;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.loop.FirstIteration;
import hvx.core.transform.Edges;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;
import org.eclipse.collections.api.set.MutableSet;

/** A loop with the loops inside it. Each of them ends only at its latch, and none holds a barrier. */
public final class Nest {
    public static final int MOST_INSTRUCTIONS = 2400;

    private final Loop<Block> loop;
    private final Analyses analyses;
    private final MutableList<Block> blocks = Lists.mutable.empty();
    private final MutableList<Instruction> instructions;
    private final MutableObjectIntMap<Instruction> positions = ObjectIntMaps.mutable.empty();
    private final MutableSet<Instruction> knownOnEntry = Sets.mutable.empty();

    /** Throws {@link Obstacle.Found} at a loop of any other shape. */
    public Nest(Loop<Block> loop, Analyses analyses) {
        this.loop = loop;
        this.analyses = analyses;
        Instruction branch = loop.latches().getFirst().terminator();
        Obstacle.TOO_LARGE.unless(
                loop.blocks().sumOfInt(block -> block.instructions().size()) <= MOST_INSTRUCTIONS, branch);
        blocks.addAllIterable(analyses.flow().reversePostOrder().select(this::contains));
        this.instructions = blocks.flatCollect(Block::instructions);
        instructions.forEachWithIndex(positions::put);
        blocks.each(this::checkEdges);
        Obstacle.UNCOUNTED.unless(header().phis().notEmpty(), branch);
        instructions.each(this::read);
    }

    public Loop<Block> loop() {
        return loop;
    }

    public Analyses analyses() {
        return analyses;
    }

    /** Each comes after those that lead to it within an iteration. */
    public ListIterable<Block> blocks() {
        return blocks;
    }

    /** In the order of the blocks. */
    public ListIterable<Instruction> instructions() {
        return instructions;
    }

    public int position(Instruction instruction) {
        return positions.getOrThrow(instruction);
    }

    /** Throws {@link Obstacle.Found} if the outermost loop has none. */
    public TripCount tripCount() {
        return tripCount(loop).orElseThrow(() -> Obstacle.UNCOUNTED.at(latch().terminator()));
    }

    public Block header() {
        return loop.header();
    }

    public Block latch() {
        return latch(loop);
    }

    public static Block latch(Loop<Block> level) {
        return level.latches().getFirst();
    }

    /** The branch that ends each of its loops. */
    public ListIterable<Instruction> latches() {
        return blocks.collect(this::level).distinct().collect(level -> latch(level)
                .terminator());
    }

    public Block exit() {
        return latch().successors().detect(next -> !next.equals(header()));
    }

    /** The innermost loop around one of its blocks. */
    public Loop<Block> level(Block block) {
        return requireNonNull(analyses.loops().around(block));
    }

    public boolean contains(Block block) {
        return analyses.loops().contains(loop, block);
    }

    public boolean defines(Value value) {
        return value instanceof Instruction instruction && positions.containsKey(instruction);
    }

    public boolean isHeaderPhi(Instruction instruction) {
        return instruction.is(Opcode.PHI) && level(instruction.block()).header().equals(instruction.block());
    }

    /** What a phi of a header receives from its latch. */
    public Value next(Instruction phi) {
        return phi.incoming(latch(level(phi.block())));
    }

    /** The blocks from which one is reached within an iteration of its loop. */
    public ListIterable<Block> sources(Block block) {
        Loop<Block> level = level(block);
        return level.header().equals(block)
                ? level.entrances().distinct()
                : analyses.flow().predecessors(block).select(this::contains).distinct();
    }

    /** Whether the block runs in every iteration of the innermost loop around it. */
    public boolean alwaysRuns(Block block) {
        return analyses.dominators().dominates(block, latch(level(block)));
    }

    /** The users of a value within the nest. */
    public MutableList<Instruction> users(Instruction value) {
        return value.users().select(this::defines).distinct();
    }

    public boolean isReadAfterward(Instruction value) {
        return !value.users().allSatisfy(this::defines);
    }

    /** Whether {@link #firstIteration} can compute it. */
    public boolean isKnownOnEntry(Value value) {
        return !defines(value) || knownOnEntry.contains(value);
    }

    /** Gives the values of the first iteration of all the loops, in the only block from which the nest is entered. */
    public FirstIteration firstIteration(Builder ir) {
        return new FirstIteration(header(), this::contains, ir)
                .withInnerEntries(inner -> level(inner).entrances().getFirst());
    }

    /** Whether its alias scopes hold across its iterations, as none is declared within them. */
    public boolean hasLastingScopes() {
        return instructions.noneSatisfy(each -> each.calls(Intrinsic.EXPERIMENTAL_NOALIAS_SCOPE_DECL));
    }

    public static boolean isScope(Instruction.Attachment attachment) {
        return attachment.kind().equals("alias.scope") || attachment.kind().equals("noalias");
    }

    public Linear sum(Value value) {
        return analyses.evolution().of(value);
    }

    /** What each iteration of the outermost loop adds to a word, if that is the same for all. */
    public Optional<Linear> step(Value value) {
        return value.type().equals(Type.I32) || value.type() instanceof Type.Pointer
                ? analyses.evolution().step(sum(value), loop).filter(this::isFixed)
                : Optional.empty();
    }

    /** Whether the sum has one value throughout the nest, which can be had ahead of it. */
    public boolean isFixed(Linear sum) {
        return sum.terms().allSatisfy(this::isFixed);
    }

    private boolean isFixed(LinearTerm term) {
        if (term instanceof LinearTerm.Symbol symbol) {
            return analyses.evolution().isInvariant(symbol.value(), loop) && isKnownOnEntry(symbol.value());
        }
        return term instanceof LinearTerm.Steps steps
                ? !loop.contains(steps.loop())
                : ((LinearTerm.Start) term).phi().block().equals(header()) || !defines(((LinearTerm.Start) term).phi());
    }

    /** The exact count of one of the loops, if it can be had ahead of the nest and is the same each time. */
    public Optional<TripCount> tripCount(Loop<Block> level) {
        Instruction branch = latch(level).terminator();
        return TripCount.of(branch, level, analyses.evolution())
                .filter(count ->
                        count.isExact() && isKnownOnEntry(branch.operand(0)) && endsBeforeWrapping(count, level))
                .filter(count -> level.equals(loop)
                        || isFixed(sum(count.limit()).minus(sum(count.counter()).atStartOf(level))));
    }

    /** No access can go all the way round the address space, so a counter beside one cannot either. */
    private boolean endsBeforeWrapping(TripCount count, Loop<Block> level) {
        return Math.abs(count.step()) > 1
                || (count.counter() instanceof Instruction sum && (sum.has(Flag.NSW) || sum.has(Flag.NUW)))
                || (count.limit() instanceof Constant.Int limit
                        && limit.value() > 0
                        && sum(count.counter()).atStartOf(level).equals(Linear.of(1)))
                || (count.comparison() != Comparison.NE
                        && count.limit() instanceof Constant.Int near
                        && near.value() > 0
                        && near.value() < Short.MAX_VALUE)
                || level.ownBlocks()
                        .select(this::alwaysRuns)
                        .flatCollect(Block::instructions)
                        .anySatisfy(each -> AccessOrder.isPlain(each)
                                && analyses.evolution()
                                                .constantStep(
                                                        Effect.pointers(each).getOnly(), level)
                                                .orElse(0)
                                        != 0);
    }

    /** The count of one of the loops, if it is a constant. */
    public OptionalInt constantTrips(Loop<Block> level) {
        return tripCount(level)
                .map(count -> {
                    OptionalInt distance = sum(count.limit())
                            .minus(sum(count.counter()).atStartOf(level))
                            .asConstant();
                    return distance.isPresent() ? count.trips(distance.getAsInt()) : distance;
                })
                .orElse(OptionalInt.empty());
    }

    /** Emits the count of one of the loops. */
    public Value emitTrips(Loop<Block> level, Builder ir, FirstIteration first, Guards guards) {
        return tripCount(level)
                .flatMap(count -> count.emitExact(ir, first::value, guards, Math.abs(count.step()) == 1))
                .orElseThrow(() -> Obstacle.UNCOUNTED.at(latch().terminator()));
    }

    /** Emits a sum of symbols, such as a step. */
    public static Value emit(Linear sum, Builder ir, FirstIteration first) {
        Value total = Constant.i32(sum.constant());
        for (LinearTerm.Symbol term : sum.terms().selectInstancesOf(LinearTerm.Symbol.class)) {
            total = ir.add(
                    ir.mul(ir.trunc(ir.address(first.value(term.value())), Integer.SIZE), sum.coefficient(term)),
                    total);
        }
        return total;
    }

    /** A word or a pointer, moved on by some amount. */
    public static Value advanced(Value start, Value amount, Builder ir) {
        return start.type() instanceof Type.Pointer ? ir.offset(start, amount) : ir.add(start, amount);
    }

    private void checkEdges(Block block) {
        Instruction branch = block.terminator();
        Loop<Block> level = level(block);
        Obstacle.BARRIER.unless(
                !block.isAddressTaken()
                        && Edges.canRedirect(block)
                        && level.entrances().allSatisfy(Edges::canRedirect),
                branch);
        boolean leaves = block.successors().anySatisfy(next -> !analyses.loops().contains(level, next));
        boolean returns = block.successors()
                .anySatisfy(next -> contains(next) && position(requireNonNull(next.first())) <= position(branch));
        boolean isLatch = level.latches().size() == 1 && block.equals(latch(level));
        Obstacle.EARLY_EXIT.unless(
                leaves == isLatch && returns == isLatch && (!isLatch || branch.is(Opcode.BR)), branch);
        Obstacle.RAGGED_NEST.unless(level.equals(loop) || level.entrances().size() == 1, branch);
    }

    private void read(Instruction instruction) {
        Effect effect = Effect.of(instruction);
        Obstacle.BARRIER.unless(
                effect == Effect.NONE
                        || effect == Effect.ANNOTATION
                        || AccessOrder.isPlain(instruction)
                        || (effect != Effect.BARRIER && instruction.callsHvx()),
                instruction);
        Block block = instruction.block();
        boolean isKnown = isHeaderPhi(instruction)
                ? block.equals(header())
                        || isKnownOnEntry(instruction.incoming(sources(block).getOnly()))
                : Effect.isSpeculatable(instruction) && instruction.operands().allSatisfy(this::isKnownOnEntry);
        if (isKnown) {
            knownOnEntry.add(instruction);
        }
    }
}
