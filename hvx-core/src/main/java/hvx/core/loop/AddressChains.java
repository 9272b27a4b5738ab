package hvx.core.loop;

import static java.util.Objects.requireNonNull;

import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import hvx.core.rules.Operation;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.ImmutableMap;
import org.eclipse.collections.api.map.MutableMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a block reads many rows, each access takes its address from the one before, by one addition. The rows then need
 * no register and no multiply each.
 *
 * <pre>
 * load (a + y * w); load (a + (y + 1) * w)     becomes     p = a + y * w; load p; load (p + w)
 * </pre>
 */
final class AddressChains {
    private static final int MOST_STRIDES = 8;
    private static final int MOST_FACTORS = 4;

    /** So many vectors cannot all wait in registers. */
    private static final int MANY_LOADS = 32;

    private static final int MOST_TERMS = 12;
    private static final int DEEPEST = 16;

    /** A sum of products of words, which wraps at 32 bits. The empty product is the constant. */
    private record Polynomial(ImmutableMap<ImmutableList<Local>, Integer> terms) {
        static Polynomial of(int coefficient, Local... factors) {
            return new Polynomial(Maps.immutable.of(Lists.immutable.of(factors), coefficient))
                    .plus(new Polynomial(Maps.immutable.empty()));
        }

        int constant() {
            return terms.getIfAbsentValue(Lists.immutable.empty(), 0);
        }

        Polynomial symbolic() {
            return new Polynomial(terms.newWithoutKey(Lists.immutable.empty()));
        }

        Polynomial plus(Polynomial other) {
            MutableMap<ImmutableList<Local>, Integer> sum = Maps.mutable.withMapIterable(terms);
            other.terms.forEachKeyValue((product, coefficient) -> sum.merge(product, coefficient, Integer::sum));
            return new Polynomial(
                    sum.reject((product, coefficient) -> coefficient == 0).toImmutable());
        }

        Polynomial times(Polynomial other) {
            MutableMap<ImmutableList<Local>, Integer> sum = Maps.mutable.empty();
            terms.forEachKeyValue((left, one) -> other.terms.forEachKeyValue((right, another) -> sum.merge(
                    left.newWithAll(right).toSortedListBy(Local::id).toImmutable(), one * another, Integer::sum)));
            return of(0).plus(new Polynomial(sum.toImmutable()));
        }

        Value emit(Builder ir) {
            return terms.keysView()
                    .toSortedListBy(product -> product.collect(Local::id).makeString())
                    .collect(product -> ir.mul(
                            product.<Value>collect(each -> each).reduce(ir::mul).orElseThrow(),
                            requireNonNull(terms.get(product))))
                    .reduce(ir::add)
                    .orElse(Constant.i32(0));
        }
    }

    /** An access, so many bytes from the pointer that it is based on. */
    private record Link(Instruction access, Value base, Polynomial offset) {}

    private final Map<Value, Polynomial> sums = new HashMap<>();
    private final MutableList<ListIterable<Link>> chains = Lists.mutable.empty();

    /** Plans chains if the block's accesses have more than so many addresses that lie at no constant distances. */
    AddressChains(Block block, int mostRows) {
        loadLate(block);
        ListIterable<Instruction> accesses = block.instructions().select(AccessOrder::isPlain);
        ListIterable<Link> links = accesses.size() > mostRows ? accesses.collect(this::link) : Lists.fixedSize.empty();
        if (links.distinctBy(link -> List.of(link.base(), link.offset().symbolic()))
                        .size()
                > mostRows) {
            Map<Value, MutableList<Link>> byBase = new LinkedHashMap<>();
            links.each(link -> byBase.computeIfAbsent(link.base(), absent -> Lists.mutable.empty())
                    .add(link));
            for (MutableList<Link> chain : byBase.values()) {
                ListIterable<Polynomial> strides =
                        strides(chain).reject(stride -> stride.terms().isEmpty());
                int distinct = strides.distinct().size();
                if (distinct > 0
                        && distinct <= MOST_STRIDES
                        && 2 * distinct
                                <= chain.distinctBy(link -> link.offset().symbolic())
                                        .size()) {
                    chains.add(chain);
                }
            }
        }
    }

    /** A chain fixes the order of its loads, so many of them first take the order in which they are needed. */
    private static void loadLate(Block block) {
        Predicate<Instruction> isLoad =
                each -> each.is(Opcode.LOAD) && AccessOrder.isPlain(each) && Shapes.isLongVector(each);
        MutableList<Instruction> all = block.instructions();
        if (all.count(isLoad::test) > MANY_LOADS) {
            MutableList<Instruction> waiting = Lists.mutable.empty();
            for (Instruction each : all) {
                boolean ends =
                        each.equals(block.terminator()) || Effect.of(each).mayWrite();
                MutableList<Instruction> due =
                        waiting.select(load -> ends || each.operands().contains(load));
                due.each(load -> block.insert(load, each));
                waiting.removeAll(due);
                waiting.addAll(isLoad.test(each) ? List.of(each) : List.of());
            }
        }
    }

    /** The accesses that follow another. */
    ListIterable<Instruction> followers() {
        return chains.flatCollect(chain -> chain.drop(1)).collect(Link::access);
    }

    void apply() {
        Map<Polynomial, Value> made = new HashMap<>();
        for (ListIterable<Link> chain : chains) {
            made.clear();
            Link head = chain.getFirst();
            Value row = Effect.pointers(head.access()).getOnly();
            ListIterable<Polynomial> strides = strides(chain);
            for (int at = 1; at < chain.size(); at++) {
                Instruction access = chain.get(at).access();
                Builder ir = Builder.before(access);
                row = ir.offset(row, made.computeIfAbsent(strides.get(at - 1), stride -> stride.emit(ir)));
                access.setOperand(
                        access.operandCount() - 1,
                        ir.offset(
                                row,
                                chain.get(at).offset().constant()
                                        - head.offset().constant()));
            }
        }
    }

    private static ListIterable<Polynomial> strides(ListIterable<Link> chain) {
        return chain.drop(1).collectWithIndex((link, at) -> link.offset()
                .plus(chain.get(at).offset().times(Polynomial.of(-1)))
                .symbolic());
    }

    private Link link(Instruction access) {
        Value base = Effect.pointers(access).getOnly();
        Polynomial offset = Polynomial.of(0);
        for (int depth = 0;
                depth < DEEPEST
                        && base instanceof Instruction step
                        && Operation.isOffset(step)
                        && isNumber(step.operand(1));
                depth++) {
            offset = offset.plus(sum(step.operand(1), DEEPEST));
            base = step.operand(0);
        }
        return new Link(access, base, offset);
    }

    private static boolean isNumber(Value word) {
        return word instanceof Local || word instanceof Constant.Int;
    }

    private Polynomial sum(Value word, int depth) {
        if (word instanceof Constant.Int number) {
            return Polynomial.of((int) number.value());
        }
        Polynomial sum = sums.get(word);
        if (sum == null) {
            Polynomial opened = depth > 0
                            && word instanceof Instruction step
                            && step.opcode().kind() == Opcode.Kind.BINARY
                            && step.operands().allSatisfy(AddressChains::isNumber)
                    ? open(step, depth - 1)
                    : null;
            sum = opened != null
                            && opened.terms().size() <= MOST_TERMS
                            && opened.terms().keysView().allSatisfy(product -> product.size() <= MOST_FACTORS)
                    ? opened
                    : Polynomial.of(1, (Local) word);
            sums.put(word, sum);
        }
        return sum;
    }

    private @Nullable Polynomial open(Instruction step, int depth) {
        Polynomial left = sum(step.operand(0), depth);
        Polynomial right = sum(step.operand(1), depth);
        return switch (step.opcode()) {
            case ADD -> left.plus(right);
            case OR -> step.has(Flag.DISJOINT) ? left.plus(right) : null;
            case SUB -> left.plus(right.times(Polynomial.of(-1)));
            case MUL -> left.times(right);
            case SHL ->
                step.operand(1) instanceof Constant.Int amount ? left.times(Polynomial.of(1 << amount.value())) : null;
            default -> null;
        };
    }
}
