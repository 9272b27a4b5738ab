package hvx.codegen.regalloc;

import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.Operand;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** A virtual register that wants a physical one: which it can take, which it would like, and what a spill costs. */
final class AllocationCandidate {
    static final int NONE = -1;

    private static final int EVEN_NUMBERS = 0x55555555;
    static final int CALLEE_SAVED = 0x0fff0000;
    /** Keeps very short ranges from outweighing everything. */
    private static final int BASE_LENGTH = 50;

    /** A spill would damage a qfloat that has hidden bits, so it comes last. */
    private static final double HIDDEN_BITS_WEIGHT = 1e9;

    /** A copy between a part of this register and another. */
    record Hint(int part, Reg other, double frequency) {}

    final Reg reg;
    final MutableList<Hint> hints = Lists.mutable.empty();
    /** A bit for each number in its class. */
    int allowed;

    boolean isRestricted;
    boolean hasHiddenBits;
    int number = NONE;

    private final LiveRanges ranges;
    private final int length;
    private double references;
    private boolean mustStay;

    AllocationCandidate(Reg reg, LiveRanges ranges) {
        this.reg = reg;
        this.ranges = ranges;
        this.allowed = switch (reg.type()) {
            case PAIR, VECTOR_PAIR -> EVEN_NUMBERS;
            case PREDICATE, VECTOR_PREDICATE -> 0b1111;
            case MODIFIER -> 0b11;
            default -> -1;
        };
        int positions = 0;
        for (int part = 0; part < reg.units(); part++) {
            for (LiveSegment segment : range(part)) {
                positions += segment.end() - segment.start();
                if (ranges.crossesCall(segment)) {
                    allowed &= reg.type().single() == RegClass.SCALAR ? CALLEE_SAVED : 0;
                }
            }
        }
        this.length = positions;
    }

    List<LiveSegment> range(int part) {
        return ranges.of(reg.unit() + part);
    }

    double references() {
        return references;
    }

    void noteReference(double frequency) {
        references += frequency;
    }

    /** Keeps to the registers that a narrow field can name. */
    void restrict(Operand operand, int part) {
        if (reg.type().single() == RegClass.SCALAR && operand.field().width() < 5) {
            isRestricted = true;
            for (int candidate = 0; candidate < Integer.SIZE; candidate++) {
                allowed &= operand.accepts(candidate + part) ? -1 : ~(1 << candidate);
            }
        }
    }

    /** For a range that spilling cannot shorten. */
    void mustStay() {
        mustStay = true;
    }

    boolean canSpill() {
        return !mustStay;
    }

    /** Only a heavier candidate can take this one's register. */
    double weight() {
        double scarcity = (isRestricted || reg.units() == 2 ? 2 : 1) * (hasHiddenBits ? HIDDEN_BITS_WEIGHT : 1);
        return scarcity * (mustStay ? Float.MAX_VALUE : references / (length + BASE_LENGTH));
    }

    /** Those with fewer choices go first, and the ones within a block last. */
    int rank() {
        if (hints.anySatisfy(hint -> !hint.other().isVirtual())) {
            return 0;
        }
        return (isRestricted || reg.units() == 2 ? 1 : 3) + (isLocal() ? 1 : 0);
    }

    /** Long ranges first; but within a block from the top down, which wastes no register. */
    int orderInRank() {
        return isLocal() ? someRange().get(0).start() : -length;
    }

    private boolean isLocal() {
        List<LiveSegment> range = someRange();
        return ranges.blockOf(range.get(0).start() / 2)
                .equals(ranges.blockOf((range.get(range.size() - 1).end() - 1) / 2));
    }

    private List<LiveSegment> someRange() {
        return range(range(0).isEmpty() ? 1 : 0);
    }
}
