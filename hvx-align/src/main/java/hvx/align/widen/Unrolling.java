package hvx.align.widen;

import static java.util.Objects.requireNonNull;

import hvx.align.carry.Carrier;
import hvx.align.carry.Total;
import hvx.align.nest.Nest;
import hvx.align.nest.Reference;
import hvx.align.nest.Strides;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.eclipse.collections.api.RichIterable;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.SetIterable;

/**
 * The copies that a scalar loop's body is made of, as when it was unrolled by clang or by hand. The first copy alone, with a
 * shorter stride, is then the loop to vectorize.
 *
 * @param work the instructions of the first copy
 */
record Unrolling(int copies, SetIterable<Instruction> work, ListIterable<Carrier> carriers) {
    /** The most copies found, which may be one. */
    static Unrolling find(
            Nest nest, Strides strides, ListIterable<Reference> references, ListIterable<Carrier> carriers) {
        boolean isPlain = nest.blocks().size() == 1
                && carriers.allSatisfy(each -> each instanceof Total total
                        && total.web().size() == total.members().size())
                && references.allSatisfy(each -> !strides.varies(each.pointer())
                        && nest.isKnownOnEntry(each.pointer())
                        && strides.of(each.pointer()).orElseThrow() % each.size() == 0);
        int common = isPlain
                ? references
                        .injectInto(
                                BigInteger.ZERO,
                                (gcd, each) -> gcd.gcd(BigInteger.valueOf(
                                        strides.of(each.pointer()).orElseThrow() / each.size())))
                        .intValue()
                : 0;
        for (int copies = Math.min(common, references.size()); copies > 1; copies--) {
            Optional<Unrolling> found = common % copies == 0
                    ? new Matcher(nest, strides, references, copies).match(carriers)
                    : Optional.empty();
            if (found.isPresent()) {
                return found.get();
            }
        }
        return new Unrolling(1, nest.instructions().toSet(), carriers);
    }

    private static final class Matcher {
        /** That a later value is to its copy what the first is to the first copy. */
        private record Claim(Value first, Value later, int copy) {}

        private final Nest nest;
        private final Strides strides;
        private final MutableMap<Value, Reference> references;
        private final int copies;
        private final Map<Claim, Boolean> claims = new LinkedHashMap<>();

        Matcher(Nest nest, Strides strides, ListIterable<Reference> references, int copies) {
            this.nest = nest;
            this.strides = strides;
            this.references = references.toMap(Reference::instruction, each -> each);
            this.copies = copies;
        }

        Optional<Unrolling> match(ListIterable<Carrier> carriers) {
            ListIterable<Total> totals = carriers.selectInstancesOf(Total.class);
            boolean repeats = references
                            .select(Reference::isStore)
                            .groupBy(each -> each.address().symbolic())
                            .multiValuesView()
                            .allSatisfy(this::repeats)
                    && totals.allSatisfy(this::repeats);
            ListIterable<Claim> proven = Lists.mutable.withAll(claims.keySet()).select(claims::get);
            if (!repeats || !keepsOrder(proven.select(claim -> references.containsKey(claim.first())))) {
                return Optional.empty();
            }
            return Optional.of(new Unrolling(
                    copies,
                    proven.collect(Claim::first)
                            .selectInstancesOf(Instruction.class)
                            .toSet(),
                    totals.collect(total -> total.skipping(
                            total.steps().drop(total.steps().size() / copies).toSet()))));
        }

        private boolean repeats(RichIterable<Reference> stores) {
            ListIterable<Instruction> inOrder = stores.toSortedListBy(
                            each -> each.span().start() * stride(each))
                    .collect(Reference::access);
            return inRuns(inOrder, this::matches);
        }

        private boolean repeats(Total total) {
            return inRuns(total.steps(), claim -> {
                Instruction first = (Instruction) claim.first();
                Instruction later = (Instruction) claim.later();
                return isSameOperation(first, later) && allMatch(total.terms(first), total.terms(later), claim.copy());
            });
        }

        /** Whether the list falls into a run for each copy, whose members each match that of the first run. */
        private boolean inRuns(ListIterable<Instruction> all, Predicate<Claim> holds) {
            int run = all.size() / copies;
            return all.size() % copies == 0
                    && IntStream.range(0, all.size())
                            .allMatch(
                                    index -> holds.test(new Claim(all.get(index % run), all.get(index), index / run)));
        }

        private boolean matches(Claim claim) {
            if (!nest.defines(claim.first()) || !nest.defines(claim.later())) {
                return claim.first().equals(claim.later());
            }
            Boolean known = claims.get(claim);
            if (known == null) {
                known = matches((Instruction) claim.first(), (Instruction) claim.later(), claim.copy());
                claims.put(claim, known);
            }
            return known;
        }

        private boolean matches(Instruction first, Instruction later, int copy) {
            Reference one = references.get(first);
            Reference other = references.get(later);
            if (one != null && other != null) {
                return one.type().equals(other.type())
                        && other.address().equals(one.address().plus(copy * stride(one)))
                        && (!one.isStore() || matches(new Claim(first.operand(0), later.operand(0), copy)));
            }
            return !first.is(Opcode.PHI)
                    && isSameOperation(first, later)
                    && first.flags().equals(later.flags())
                    && (allMatch(first.operands(), later.operands(), copy)
                            || (first.opcode().commutes()
                                    && allMatch(
                                            first.operands(), later.operands().reverseThis(), copy)));
        }

        private static boolean isSameOperation(Instruction first, Instruction later) {
            return first.operator() == later.operator()
                    && first.type().equals(later.type())
                    && (first.is(Opcode.CALL) || first.detail().equals(later.detail()))
                    && first.flags()
                            .select(Flag::isFastMath)
                            .equals(later.flags().select(Flag::isFastMath));
        }

        private boolean allMatch(ListIterable<Value> first, ListIterable<Value> later, int copy) {
            return first.corresponds(later, (one, other) -> matches(new Claim(one, other, copy)));
        }

        /** Whether the accesses that may share a byte stand as they would if one copy followed another. */
        private boolean keepsOrder(ListIterable<Claim> accesses) {
            Comparator<Claim> rolled = Comparator.comparingInt(Claim::copy)
                    .thenComparingInt(claim -> nest.position((Instruction) claim.first()));
            Comparator<Claim> written = Comparator.comparingInt(claim -> nest.position((Instruction) claim.later()));
            return accesses.allSatisfy(one ->
                    accesses.allSatisfy(other -> (rolled.compare(one, other) < 0) == (written.compare(one, other) < 0)
                            || !mayShare(
                                    requireNonNull(references.get(one.later())),
                                    requireNonNull(references.get(other.later())))));
        }

        private boolean mayShare(Reference one, Reference other) {
            return !one.isApartFrom(other, nest)
                    && (!one.address().symbolic().equals(other.address().symbolic())
                            || one.span().overlaps(other.span()));
        }

        private int stride(Reference reference) {
            return strides.of(reference.pointer()).orElseThrow() / copies;
        }
    }
}
