package hvx.prove.check;

import hvx.prove.path.Happening;
import hvx.prove.path.Space;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** The bytes that one path of the input is sure to touch, in as few ranges as their formulas allow. */
final class TouchedBytes {
    /**
     * Pieces of one size at one distance from each other.
     *
     * @param count how many, which may be none
     */
    private record Walk(BitVector start, long size, long stride, BitVector count, BitVector happens) {
        BitVector span() {
            return count.plus(-1).times(stride).plus(size);
        }

        BitVector isThere() {
            return happens.and(count.equalTo(0).not());
        }

        BitVector meets(BitVector from, int bytes) {
            BitVector last = from.plus(bytes - 1L).minus(start);
            BitVector meetsHull = isThere().and(last.below(span().plus(bytes - 1L)));
            return stride - size < bytes
                    ? meetsHull
                    : meetsHull.and(last.modulo(last.of(stride)).below(size + bytes - 1));
        }

        /** Whether it has no gaps, and reaches so far past the place where a further piece would start. */
        private boolean isRun(long overhang) {
            return stride == 0 ? size > overhang : size - stride == overhang;
        }

        private BitVector length(long overhang) {
            return count.times(size - overhang);
        }

        /** How many arguments, such as a row's stride, lie between it and an address. */
        int remoteness(BitVector address) {
            return (int) address.minus(start).operands().stream()
                    .filter(term -> term.isArgument() && !count.mentions(term))
                    .count();
        }

        /** Both as one, if the other's pieces touch its own, or come in line after them or before them. */
        Optional<Walk> joined(Walk other) {
            BitVector distance = other.start.minus(start);
            if (!happens.equals(other.happens)) {
                return Optional.empty();
            } else if (distance.isConstant()
                    && distance.value().longValue() <= size
                    && stride == other.stride
                    && count.equals(other.count)) {
                return Optional.of(new Walk(
                        start, Math.max(size, distance.value().longValue() + other.size), stride, count, happens));
            }
            long step = Math.max(stride, other.stride);
            long overhang = stride == step ? size - stride : other.size - other.stride;
            if (step > 0 && overhang >= 0 && isRun(overhang) && other.isRun(overhang)) {
                return Optional.of(new Walk(
                                start, overhang + 1, 1, length(overhang).plus(other.length(overhang)), happens))
                        .filter(both -> distance.equals(length(overhang)));
            }

            boolean areAlike =
                    size == other.size && step > 0 && (stride == other.stride || Math.min(stride, other.stride) == 0);
            return areAlike && distance.equals(count.times(step))
                    ? Optional.of(new Walk(start, size, step, count.plus(other.count), happens))
                    : Optional.empty();
        }
    }

    /** No access comes this near to either end of memory. */
    private static final long MARGIN = 4096;

    private final Formulas all;
    private final Map<Space, MutableList<Walk>> walks = new LinkedHashMap<>();

    TouchedBytes(Formulas all, ListIterable<Happening.Access> accesses) {
        this.all = all;
        for (Happening.Access access :
                accesses.select(each -> each.isWhole() && each.space().isPublic())) {
            walkOf(access).ifPresent(walks.computeIfAbsent(access.space(), absent -> Lists.mutable.empty())::add);
        }
        // Pieces grow first, or those of a loop would take up parts of its last iteration.
        walks.replaceAll((space, list) -> join(join(list.distinct(), true), false));
    }

    private Optional<Walk> walkOf(Happening.Access access) {
        Happening.Repetition times = access.repetition();
        if (times == null) {
            return Optional.of(
                    access.size().isConstant() && !access.size().isZero()
                            ? new Walk(
                                    access.address(),
                                    access.size().value().longValue(),
                                    0,
                                    all.word(1),
                                    access.happens())
                            : new Walk(access.address(), 1, 1, access.size(), access.happens()));
        } else if (access.stride().isEmpty() || access.happens().mentions(times.iteration())) {
            return Optional.empty();
        }
        long stride = access.stride().getAsLong();
        BitVector start = access.first().plus(times.count().plus(-1).times(Math.min(stride, 0)));
        return Optional.of(
                stride == 0
                        ? new Walk(
                                start,
                                access.size().value().longValue(),
                                0,
                                all.word(1),
                                access.happens().and(times.count().equalTo(0).not()))
                        : new Walk(
                                start,
                                access.size().value().longValue(),
                                Math.abs(stride),
                                times.count(),
                                access.happens()));
    }

    private static MutableList<Walk> join(MutableList<Walk> walks, boolean onlyAbreast) {
        for (int one = 0; one < walks.size(); one++) {
            for (int other = 0; other < walks.size(); other++) {
                boolean areAbreast = walks.get(one).count.equals(walks.get(other).count);
                Optional<Walk> both = one == other || (onlyAbreast && !areAbreast)
                        ? Optional.empty()
                        : walks.get(one).joined(walks.get(other));
                if (both.isPresent()) {
                    walks.set(one, both.get());
                    walks.remove(other);
                    one -= other < one ? 1 : 0;
                    other = -1;
                }
            }
        }
        return walks;
    }

    /** Whether it touches one of so many bytes. */
    BitVector meets(Space space, BitVector start, int bytes) {
        return all.anyOf(walks.getOrDefault(space, Lists.mutable.empty()).collect(walk -> walk.meets(start, bytes)));
    }

    /** The same, but only by the ranges that the address most likely belongs to. */
    BitVector meetsNearest(Space space, BitVector start, int bytes) {
        MutableList<Walk> ranges = walks.getOrDefault(space, Lists.mutable.empty());
        int least = ranges.collectInt(walk -> walk.remoteness(start)).minIfEmpty(0);
        return all.anyOf(
                ranges.select(walk -> walk.remoteness(start) == least).collect(walk -> walk.meets(start, bytes)));
    }

    /** That no range wraps round, has 2 GiB, or reaches the first or the last page. */
    BitVector staysInMemory() {
        return all.allOf(
                Lists.mutable.withAll(walks.values()).flatCollect(list -> list).collect(walk -> {
                    BitVector room = all.word(-MARGIN).minus(walk.start);
                    return walk.isThere()
                            .implies(room.below(-2 * MARGIN + 1)
                                    .and(room.below(walk.span()).not())
                                    .and(walk.span().sign().not()));
                }));
    }
}
