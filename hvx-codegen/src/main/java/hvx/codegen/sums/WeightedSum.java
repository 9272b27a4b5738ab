package hvx.codegen.sums;

import hvx.codegen.legal.TypeTable;
import hvx.core.analysis.KnownBits;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.map.mutable.MapAdapter;
import org.eclipse.collections.impl.tuple.Tuples;
import org.jspecify.annotations.Nullable;

/** A tree of additions, subtractions, products and shifts to the left, as a list. It wraps as they do, so any order is right. */
record WeightedSum(ListIterable<Summand> summands, long constant) {
    /** The instructions of one tree. A longer sum is cut up. */
    private static final int MOST_OPENED = 400;

    /** A part that others read too is computed again only if it has no more summands. */
    private static final int MOST_SHARED = 3;

    /** Whether it is a sum of at least a register of bytes, halfwords or words, and no part of a longer one. */
    static boolean isRoot(Instruction sum) {
        return adds(sum)
                && Shapes.lanes(sum) > TypeTable.MOST_SCALAR_LANES
                && (Shapes.bits(sum) == Short.SIZE || Shapes.bits(sum) == Integer.SIZE);
    }

    /** The sums of a block, each once, and each after those that it reads. */
    static ListIterable<Pair<Instruction, WeightedSum>> allOf(ListIterable<Instruction> instructions, KnownBits known) {
        MutableList<Pair<Instruction, WeightedSum>> found = Lists.mutable.empty();
        Set<Instruction> inner = new HashSet<>();
        for (Instruction root : instructions.asReversed()) {
            if (isRoot(root) && !(inner.contains(root) && root.hasOneUse())) {
                Reader reader = new Reader(root, known);
                found.add(Tuples.pair(root, reader.read(root).merged()));
                inner.addAll(reader.opened);
            }
        }
        return found.reverseThis();
    }

    static WeightedSum of(ListIterable<Summand> summands) {
        return new WeightedSum(summands, 0);
    }

    Interval range() {
        return summands.injectInto(Interval.of(constant, constant), (sum, each) -> sum.plus(each.range()));
    }

    boolean fits(int bits) {
        return range().fits(bits, true) || range().fits(bits, false);
    }

    /** Lanes that hold this sum, as a summand of another. */
    Summand heldBy(Value lanes, long weight) {
        return new Summand(new Multiplicand(lanes, range().min().signum() < 0, range()), weight);
    }

    WeightedSum replacing(ListIterable<Summand> parts, ListIterable<Summand> others) {
        return new WeightedSum(others.toList().withAll(summands.reject(parts::contains)), constant);
    }

    Value emit(int bits, Builder ir) {
        return ir.add(
                summands.collect(each -> each.emit(bits, ir)).reduce(ir::add).orElseThrow(), constant);
    }

    private WeightedSum merged() {
        MutableMap<Summand, Long> weights = MapAdapter.adapt(new LinkedHashMap<>());
        summands.each(each -> weights.merge(each.withWeight(1), each.weight(), Long::sum));
        return new WeightedSum(
                weights.keyValuesView()
                        .collect(each -> each.getOne().withWeight(each.getTwo()))
                        .toList(),
                constant);
    }

    private WeightedSum times(long factor) {
        return new WeightedSum(summands.collect(each -> each.withWeight(each.weight() * factor)), constant * factor);
    }

    private static boolean adds(Instruction instruction) {
        return instruction.is(Opcode.ADD)
                || instruction.is(Opcode.SUB)
                || (instruction.is(Opcode.OR) && instruction.has(Flag.DISJOINT));
    }

    private record Reader(Instruction root, KnownBits known, MutableList<Instruction> opened) {
        Reader(Instruction root, KnownBits known) {
            this(root, known, Lists.mutable.empty());
        }

        WeightedSum read(Value value) {
            Optional<Long> number = Numbers.uniformSigned(value);
            if (number.isPresent()) {
                return new WeightedSum(Lists.fixedSize.empty(), number.get());
            }
            int before = opened.size();
            if (value instanceof Instruction made && made.block().equals(root.block()) && before < MOST_OPENED) {
                opened.add(made);
                WeightedSum parts = open(made);
                if (parts != null && (made.equals(root) || made.hasOneUse() || parts.summands.size() <= MOST_SHARED)) {
                    return parts;
                }
                opened.subList(before, opened.size()).replaceAll(each -> root);
            }
            return of(Lists.fixedSize.of(new Summand(Multiplicand.of(value, known), 1)));
        }

        private @Nullable WeightedSum open(Instruction made) {
            if (adds(made)) {
                WeightedSum left = read(made.operand(0));
                WeightedSum right = read(made.operand(1)).times(made.is(Opcode.SUB) ? -1 : 1);
                return new WeightedSum(left.summands.toList().withAll(right.summands), left.constant + right.constant);
            } else if (Shapes.isExtension(made)) {
                int bits = Shapes.bits(made.operand(0));
                WeightedSum narrow = bits == Short.SIZE ? read(made.operand(0)) : null;
                return narrow != null && narrow.range().fits(bits, made.is(Opcode.SEXT)) ? narrow : null;
            }
            return made.is(Opcode.MUL) || made.is(Opcode.SHL) ? product(made) : null;
        }

        private @Nullable WeightedSum product(Instruction made) {
            boolean swaps = made.is(Opcode.MUL) && Vectors.isAnyWidth(made.operand(0));
            Value value = made.operand(swaps ? 1 : 0);
            Value factor = made.operand(swaps ? 0 : 1);
            Optional<Long> number = Numbers.uniformSigned(factor)
                    .map(each -> made.is(Opcode.MUL) ? each : 1L << Math.min(each & Long.MAX_VALUE, Integer.SIZE));
            if (number.isEmpty()) {
                return made.is(Opcode.MUL)
                        ? of(Lists.fixedSize.of(new Summand(
                                Multiplicand.of(value, known), 1, Optional.of(Multiplicand.of(factor, known)))))
                        : null;
            }
            // Weights stay within a word, so that no sum of them overflows.
            WeightedSum parts = read(value);
            return parts.summands
                                    .collectLong(Summand::weight)
                                    .toList()
                                    .with(parts.constant)
                                    .with(number.get())
                                    .allSatisfy(each -> each == (int) each)
                            && parts.times(number.get())
                                    .summands
                                    .allSatisfy(each -> each.weight() == (int) each.weight())
                    ? parts.times(number.get())
                    : null;
        }
    }
}
