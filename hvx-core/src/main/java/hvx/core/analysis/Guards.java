package hvx.core.analysis;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Dominators;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** What the branches on the way to a block have settled about integers and pointers. */
public final class Guards {
    private static final int MOST_BRANCHES = 24;
    private static final int DEEPEST_CONDITION = 3;
    private static final int MOST_BITS_TRIED = 12;

    private record Fact(Comparison comparison, Value left, Value right) {}

    /** The values from {@code first} upward, {@code count} in all, wrapping at 32 bits. */
    private record Range(int first, long count) {
        private static final long ALL = 1L << Integer.SIZE;

        static Range of(Comparison comparison, int bound) {
            int least = comparison.isSigned() ? Integer.MIN_VALUE : 0;
            long below = Integer.toUnsignedLong(bound - least);
            return switch (comparison) {
                case EQ -> new Range(bound, 1);
                case NE -> new Range(bound + 1, ALL - 1);
                case SLT, ULT -> new Range(least, below);
                case SLE, ULE -> new Range(least, below + 1);
                case SGT, UGT -> new Range(bound + 1, ALL - below - 1);
                default -> new Range(bound, ALL - below);
            };
        }

        boolean holds(int value) {
            return Integer.toUnsignedLong(value - first) < count;
        }

        boolean holds(Range inner) {
            return count == ALL || Integer.toUnsignedLong(inner.first - first) + inner.count <= count;
        }

        /** A range that holds every value which is in both. */
        Range meet(Range other) {
            long ahead = Integer.toUnsignedLong(other.first - first);
            long behind = Integer.toUnsignedLong(first - other.first);
            if (ahead < count && behind < other.count) {
                return count <= other.count ? this : other;
            }
            return ahead < count
                    ? new Range(other.first, Math.min(other.count, count - ahead))
                    : new Range(first, Math.max(0, Math.min(count, other.count - behind)));
        }
    }

    private final ControlFlow<Block> flow;
    private final Dominators<Block> dominators;

    public Guards(ControlFlow<Block> flow) {
        this.flow = flow;
        this.dominators = flow.dominators();
    }

    /** Whether the comparison is sure to hold whenever the block runs. */
    public boolean imply(Comparison comparison, Value left, Value right, Block block) {
        if (left instanceof Constant.Int && !(right instanceof Constant.Int)) {
            return imply(comparison.swapped(), right, left, block);
        }
        MutableList<Fact> facts = factsAt(block);
        if (right instanceof Constant.Int bound && bound.type().equals(Type.I32)) {
            Range wanted = Range.of(comparison, (int) bound.value());
            return wanted.holds(range(left, facts, DEEPEST_CONDITION))
                    || facts.anySatisfy(fact -> confines(fact, left, wanted));
        }
        return facts.anySatisfy(fact ->
                (fact.left().equals(left) && fact.right().equals(right) && implies(fact.comparison(), comparison))
                        || (fact.left().equals(right)
                                && fact.right().equals(left)
                                && implies(fact.comparison().swapped(), comparison)));
    }

    /** The unsigned bounds of an integer whenever the block runs. Only words are narrowed. */
    public Interval unsignedBounds(Value value, Block block) {
        Range range = value.type().equals(Type.I32) ? range(value, factsAt(block), DEEPEST_CONDITION) : new Range(0, 0);
        long first = Integer.toUnsignedLong(range.first());
        return range.count() == 0 || first + range.count() > Range.ALL
                ? Interval.unsigned(Long.SIZE)
                : Interval.of(first, first + range.count() - 1);
    }

    /** Tries every case, if the fact and the value both follow from a few low bits of one word. */
    private static boolean confines(Fact fact, Value value, Range wanted) {
        BitField known = BitField.of(fact.left());
        BitField asked = BitField.of(value);
        int bits = Math.max(known.bits(), asked.bits());
        if (bits > MOST_BITS_TRIED
                || !known.source().equals(asked.source())
                || !(fact.right() instanceof Constant.Int bound)) {
            return false;
        }
        Range given = Range.of(fact.comparison(), (int) bound.value());
        return IntStream.range(0, 1 << bits)
                .filter(source -> given.holds(known.function().applyAsInt(source)))
                .allMatch(source -> wanted.holds(asked.function().applyAsInt(source)));
    }

    private static Range range(Value value, ListIterable<Fact> facts, int depth) {
        Range range = byDefinition(value, facts, depth);
        for (Fact fact : facts) {
            if (fact.left().equals(value) && fact.right() instanceof Constant.Int bound) {
                range = range.meet(Range.of(fact.comparison(), (int) bound.value()));
            }
        }
        return range;
    }

    private static Range byDefinition(Value value, ListIterable<Fact> facts, int depth) {
        if (value instanceof Constant.Int number) {
            return new Range((int) number.value(), 1);
        } else if (depth > 0
                && value instanceof Instruction binary
                && binary.opcode().kind() == Opcode.Kind.BINARY
                && binary.operand(1) instanceof Constant.Int constant) {
            Range input = range(binary.operand(0), facts, depth - 1);
            long least = Integer.toUnsignedLong(input.first());
            boolean wraps = least + input.count() > Range.ALL;
            long low = wraps ? 0 : least;
            long high = (wraps ? Range.ALL : least + input.count()) - 1;
            long operand = constant.unsigned();
            if (binary.is(Opcode.ADD)) {
                return new Range(input.first() + (int) operand, input.count());
            } else if (binary.is(Opcode.LSHR) && operand < Integer.SIZE) {
                return new Range((int) (low >> operand), (high >> operand) - (low >> operand) + 1);
            } else if (binary.is(Opcode.AND)) {
                long unit = Long.lowestOneBit(operand);
                boolean onlyRoundsDown = unit > 0 && Long.bitCount(operand + unit) == 1 && high < operand + unit;
                long first = onlyRoundsDown ? low & operand : 0;
                return new Range((int) first, Math.min(high, operand) - first + 1);
            }
        }
        return new Range(0, Range.ALL);
    }

    private static boolean implies(Comparison known, Comparison wanted) {
        return known == wanted
                || switch (wanted) {
                    case NE ->
                        known == Comparison.SLT
                                || known == Comparison.SGT
                                || known == Comparison.ULT
                                || known == Comparison.UGT;
                    case SLE, SGE, ULE, UGE ->
                        known == Comparison.EQ || known == wanted.negated().swapped();
                    default -> false;
                };
    }

    private MutableList<Fact> factsAt(Block block) {
        MutableList<Fact> facts = Lists.mutable.empty();
        Block below = block;
        for (int steps = 0; steps < MOST_BRANCHES && dominators.immediate(below).isPresent(); steps++) {
            Block above = dominators.immediate(below).orElseThrow();
            Instruction branch = above.terminator();
            if (flow.predecessors(below).size() == 1
                    && branch.is(Opcode.BR)
                    && branch.blocks().distinct().size() == 2) {
                learn(branch.operand(0), branch.blocks().getFirst().equals(below), facts, DEEPEST_CONDITION);
            }
            below = above;
        }
        return facts.reverseThis();
    }

    private static void learn(Value condition, boolean holds, MutableList<Fact> facts, int depth) {
        if (!(condition instanceof Instruction test)) {
            return;
        } else if (test.is(Opcode.ICMP)) {
            Comparison stated = test.detail(Comparison.class);
            facts.add(new Fact(holds ? stated : stated.negated(), test.operand(0), test.operand(1)));
        } else if (depth > 0 && test.is(holds ? Opcode.AND : Opcode.OR)) {
            test.operands().each(part -> learn(part, holds, facts, depth - 1));
        }
    }
}
