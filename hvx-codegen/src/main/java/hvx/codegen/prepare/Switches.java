package hvx.codegen.prepare;

import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * Turns a switch into a binary search over ranges of cases. A dense run of cases stays a switch, of the only kind that
 * selection takes: its cases count from zero, and its default is never taken.
 */
final class Switches {
    private static final int LEAST_TABLE_RANGES = 5;
    private static final int MOST_ENTRIES_PER_RANGE = 6;
    private static final int MOST_LINEAR_TESTS = 3;

    private record Range(long low, long high, Block target) {}

    private final Instruction original;
    private final Value tested;
    private final Block otherwise;
    private final MutableList<Block> blocks = Lists.mutable.empty();

    private Switches(Instruction original) {
        this.original = original;
        this.tested = original.operand(0);
        this.otherwise = original.blocks().getFirst();
    }

    static void fromIndirectBranch(Instruction branch) {
        Builder ir = Builder.before(branch);
        if (branch.blocks().isEmpty()) {
            ir.emit(Opcode.UNREACHABLE, Type.Special.VOID, Detail.NONE);
        } else {
            ListIterable<Block> targets = branch.blocks().distinct();
            MutableList<Value> operands = Lists.mutable.of(ir.address(branch.operand(0)));
            targets.drop(1).each(target -> operands.add(SpecialAddresses.number(target)));
            ir.emit(Opcode.SWITCH, Type.Special.VOID, Detail.NONE, operands.toArray(new Value[0]))
                    .setBlocks(targets);
        }
        replace(branch, Lists.fixedSize.of(branch.block()));
    }

    static void expand(Instruction original) {
        Switches switches = new Switches(original);
        switches.blocks.add(original.block());
        switches.search(switches.ranges(), Builder.before(original));
        replace(original, switches.blocks);
    }

    /** Erases a terminator, whose edges now leave from these blocks. */
    private static void replace(Instruction old, ListIterable<Block> sources) {
        Block block = old.block();
        ListIterable<Block> targets = old.blocks().distinct();
        old.erase();
        MutableListMultimap<Block, Block> edges = Multimaps.mutable.list.empty();
        sources.each(source -> source.successors().each(target -> edges.put(target, source)));
        for (Instruction phi : targets.flatCollect(Block::phis)) {
            Value value = phi.incoming(block);
            phi.removeIncoming(block);
            edges.get(phi.block()).each(source -> phi.addIncoming(value, source));
        }
    }

    private MutableList<Range> ranges() {
        MutableList<Range> cases = Lists.mutable.empty();
        for (int index = 1; index < original.operandCount(); index++) {
            long value = ((Constant.Int) original.operand(index)).value();
            cases.add(new Range(value, value, original.blocks().get(index)));
        }
        MutableList<Range> ranges = Lists.mutable.empty();
        for (Range next : cases.reject(each -> each.target().equals(otherwise)).sortThisByLong(Range::low)) {
            if (ranges.notEmpty()
                    && ranges.getLast().high() + 1 == next.low()
                    && ranges.getLast().target().equals(next.target())) {
                ranges.add(new Range(ranges.remove(ranges.size() - 1).low(), next.high(), next.target()));
            } else {
                ranges.add(next);
            }
        }
        return ranges;
    }

    private void search(ListIterable<Range> ranges, Builder ir) {
        if (ranges.isEmpty()) {
            ir.jump(otherwise);
            return;
        }
        Range first = ranges.getFirst();
        long span = ranges.getLast().high() - first.low();
        boolean mayUseTable = !otherwise
                .function()
                .attributes()
                .value("no-jump-tables")
                .orElse("")
                .equals("true");
        if (mayUseTable
                && ranges.size() >= LEAST_TABLE_RANGES
                && span > 0
                && span < (long) MOST_ENTRIES_PER_RANGE * ranges.size()) {
            Builder table = newBlock();
            ir.branch(isWithin(first.low(), ranges.getLast().high(), ir), table.block(), otherwise);
            table(ranges, table);
        } else if (ranges.size() <= MOST_LINEAR_TESTS) {
            Builder rest = newBlock();
            ir.branch(isWithin(first.low(), first.high(), ir), first.target(), rest.block());
            search(ranges.drop(1), rest);
        } else {
            int middle = ranges.size() / 2;
            Builder below = newBlock();
            Builder above = newBlock();
            ir.branch(
                    ir.compare(
                            Comparison.SLT, tested, constant(ranges.get(middle).low())),
                    below.block(),
                    above.block());
            search(ranges.take(middle), below);
            search(ranges.drop(middle), above);
        }
    }

    private void table(ListIterable<Range> ranges, Builder ir) {
        long low = ranges.getFirst().low();
        MutableList<Block> targets = Lists.mutable.of(ranges.getFirst().target());
        MutableList<Value> operands = Lists.mutable.of(ir.cast(Opcode.TRUNC, ir.sub(tested, constant(low)), Type.I32));
        for (Range range : ranges) {
            for (long index = operands.size() - 1L; index <= range.high() - low; index++) {
                operands.add(Constant.i32(index));
                targets.add(index < range.low() - low ? otherwise : range.target());
            }
        }
        ir.emit(Opcode.SWITCH, Type.Special.VOID, Detail.NONE, operands.toArray(new Value[0]))
                .setBlocks(targets);
    }

    private Value isWithin(long low, long high, Builder ir) {
        return low == high
                ? ir.compare(Comparison.EQ, tested, constant(low))
                : ir.compare(Comparison.ULE, ir.sub(tested, constant(low)), constant(high - low));
    }

    private Constant constant(long value) {
        return new Constant.Int((Type.Int) tested.type(), value);
    }

    private Builder newBlock() {
        Block block = new Block(otherwise.function(), "");
        otherwise.function().insertBefore(otherwise, block);
        blocks.add(block);
        return Builder.atEndOf(block, original);
    }
}
