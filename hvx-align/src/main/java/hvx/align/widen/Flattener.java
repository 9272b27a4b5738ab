package hvx.align.widen;

import static java.util.Objects.requireNonNull;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.core.analysis.Effect;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.partition.list.PartitionList;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Lays the blocks of one step end to end. A block on which the lanes disagree runs under a mask. One on which they agree is
 * branched around, if it touches memory or divides, and inner loops stay loops.
 */
final class Flattener {
    private final LaneWork work;
    private final Nest nest;
    private final Entry entry;
    private final Widener values;
    private final Map<Instruction, Value> made;
    private final SetIterable<Instruction> wanted;
    /** Whether each block runs, within the loop around it, and whether each inner loop does. */
    private final Map<Object, Value> predicates = new HashMap<>();

    private Builder ir;

    Flattener(LaneWork work, Entry entry, Builder ir, Widener values, Map<Instruction, Value> made) {
        this.work = work;
        this.nest = work.nest();
        this.entry = entry;
        this.ir = ir;
        this.values = values;
        this.made = made;
        this.wanted = work.work().toSet();
    }

    Builder ir() {
        return ir;
    }

    void emit(Loop<Block> level) {
        for (Block block : nest.blocks()) {
            Loop<Block> own = nest.level(block);
            if (own.equals(level)) {
                emit(block);
            } else if (level.equals(own.parent()) && own.header().equals(block)) {
                Value entered = taken(nest.sources(block).getOnly(), block);
                predicates.put(own, entered);
                NarrowRows rows = work.narrowRows().get(own);
                guard(
                        entered,
                        own.blocks().flatCollect(Block::instructions),
                        rows == null ? () -> repeat(own) : () -> values.spread(rows));
            }
        }
    }

    /** The lanes that run a block. */
    Value mask(Block block) {
        return asMask(predicate(block));
    }

    /** Chooses among the values of a phi where paths join. */
    Value merge(Instruction phi) {
        ListIterable<Block> sources = nest.sources(phi.block());
        Value merged = values.like(phi, phi.incoming(sources.getFirst()));
        for (Block from : sources.drop(1)) {
            merged = ir.select(taken(from, phi.block()), values.like(phi, phi.incoming(from)), merged);
        }
        return merged;
    }

    private void emit(Block block) {
        PartitionList<Instruction> parts =
                block.instructions().select(wanted::contains).partition(each -> each.is(Opcode.PHI));
        parts.getSelected().reject(nest::isHeaderPhi).each(values::run);
        Value runs = predicate(block);
        boolean isHarmless =
                work.strides().isDivergent(block) || parts.getRejected().allSatisfy(Effect::isSpeculatable);
        guard(isHarmless ? Constant.TRUE : runs, parts.getRejected(), () -> parts.getRejected()
                .each(values::run));
    }

    /** What the body makes of instructions outside its region would be missing on the other path. */
    private void guard(Value condition, ListIterable<Instruction> region, Runnable body) {
        if (condition.equals(Constant.TRUE)) {
            body.run();
            return;
        }
        SetIterable<Instruction> own = region.toSet();
        region.select(wanted::contains)
                .flatCollect(Instruction::operands)
                .select(each -> wanted.contains(each) && !own.contains(each))
                .each(values::value);
        Builder before = ir;
        int known = made.size();
        ir = entry.newBlock("then");
        Block then = ir.block();
        body.run();
        Builder join = entry.newBlock("join");
        before.branch(condition, then, join.block());
        ir.jump(join.block());
        Lists.mutable.withAll(made.keySet()).drop(known).reject(own::contains).each(made::remove);
        for (Map.Entry<Instruction, Value> inside :
                Lists.mutable.withAll(made.entrySet()).drop(known)) {
            Instruction phi = join.phi(inside.getValue().type());
            phi.addIncoming(inside.getValue(), ir.block());
            phi.addIncoming(new Constant.Poison(phi.type()), before.block());
            inside.setValue(phi);
        }
        ir = join;
    }

    private void repeat(Loop<Block> level) {
        Builder header = entry.newBlock("inner");
        MutableList<Instruction> phis = level.header().phis();
        ListIterable<Value> starts = phis.collect(phi ->
                values.like(phi, phi.incoming(nest.sources(level.header()).getOnly())));
        ListIterable<Instruction> copies = starts.collect(start -> header.phi(start.type()));
        copies.forEachInBoth(starts, (copy, start) -> copy.addIncoming(start, ir.block()));
        phis.forEachInBoth(copies, made::put);
        ir.jump(header.block());
        ir = header;
        emit(level);
        phis.forEachInBoth(copies, (phi, copy) -> copy.addIncoming(values.like(phi, nest.next(phi)), ir.block()));
        Instruction branch = Nest.latch(level).terminator();
        Builder after = entry.newBlock("after");
        ListIterable<Block> targets =
                branch.blocks().collect(target -> target.equals(level.header()) ? header.block() : after.block());
        ir.branch(values.value(branch.operand(0)), targets.getFirst(), targets.getLast());
        ir = after;
    }

    private Value predicate(Block block) {
        Value known = nest.alwaysRuns(block) ? Constant.TRUE : predicates.get(block);
        if (known == null) {
            known = nest.sources(block)
                    .collect(from -> taken(from, block))
                    .reduce((one, other) -> choose(one, Constant.TRUE, other))
                    .orElseThrow();
            predicates.put(block, known);
        }
        return known;
    }

    private Value taken(Block from, Block to) {
        if (!nest.level(from).contains(nest.level(to))) {
            return requireNonNull(predicates.get(nest.level(from)));
        }
        Instruction branch = from.terminator();
        if (branch.blocks().allSatisfy(to::equals)) {
            return predicate(from);
        }
        Value tested = work.strides().isUniform(branch.operand(0))
                ? values.value(branch.operand(0))
                : values.vector(branch.operand(0));
        boolean isFirst = branch.blocks().getFirst().equals(to);
        Value holds = branch.is(Opcode.BR) ? (isFirst ? tested : ir.not(tested)) : caseOf(branch, tested, to);
        return choose(predicate(from), holds, Constant.FALSE);
    }

    /** The default is taken unless a case leads elsewhere. */
    private Value caseOf(Instruction choice, Value tested, Block to) {
        boolean isDefault = choice.blocks().getFirst().equals(to);
        Value any = Numbers.of(Shapes.withBits(tested.type(), 1), 0);
        for (int index = 1; index < choice.operandCount(); index++) {
            if (choice.blocks().get(index).equals(to) != isDefault) {
                any = ir.or(
                        any,
                        ir.compare(
                                Comparison.EQ,
                                tested,
                                Numbers.of(tested.type(), Numbers.lane(choice.operand(index), 0))));
            }
        }
        return isDefault ? ir.not(any) : any;
    }

    /** Unlike {@code and} and {@code or}, a select ignores the poison of a condition that was never reached. */
    private Value choose(Value condition, Value ifTrue, Value ifFalse) {
        boolean isMask = Stream.of(condition, ifTrue, ifFalse).anyMatch(Shapes::isVector);
        return isMask
                ? ir.select(asMask(condition), asMask(ifTrue), asMask(ifFalse))
                : ir.select(condition, ifTrue, ifFalse);
    }

    private Value asMask(Value predicate) {
        return Shapes.isVector(predicate) ? predicate : ir.splat(predicate, values.lanes());
    }
}
