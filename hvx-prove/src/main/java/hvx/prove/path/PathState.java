package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Substitution;
import hvx.prove.term.Unknown;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** One side's state at some point of one path. */
public final class PathState {
    /** The slot that counts the steps. Bytes that a function does not own may change with it. */
    static final String CLOCK = "clock";

    /** The place after the function has returned. */
    static final String RETURNED = "returned";

    final Side side;

    /** The registers, or the values of the IR. */
    final Map<Object, LaneRow> slots;

    final Map<Space, Contents> memory;

    /** What has happened since the explorer last looked. */
    final MutableList<Happening> news = Lists.mutable.empty();

    Object place;

    /** Whether its formulas have symbols for what a loop changes. Those are replaced later, so no name may hide them. */
    boolean isInAnyIteration;

    PathState(Side side, Object place) {
        this(side, place, Map.of(CLOCK, LaneRow.of(side.call().all.word(1))), Map.of());
    }

    private PathState(Side side, Object place, Map<Object, LaneRow> slots, Map<Space, Contents> memory) {
        this.side = side;
        this.place = place;
        this.slots = new LinkedHashMap<>(slots);
        this.memory = new LinkedHashMap<>(memory);
    }

    /** A copy with no news. */
    PathState movedTo(Object next) {
        PathState moved = new PathState(side, next, slots, memory);
        moved.isInAnyIteration = isInAnyIteration;
        return moved;
    }

    /** This where the condition holds, and else another at the same place with the same memory. */
    PathState orElse(BitVector condition, PathState other) {
        PathState both = movedTo(place);
        both.slots.keySet().retainAll(other.slots.keySet());
        both.slots.replaceAll(
                (slot, value) -> value.equals(other.get(slot)) ? value : value.orElse(condition, other.get(slot)));
        // The later of the two times will do for both.
        both.slots.put(CLOCK, (clock().minus(other.clock()).sign().isZero() ? this : other).get(CLOCK));
        return both;
    }

    /** Takes a change that keeps every value on this path. */
    void rewrite(Substitution change) {
        slots.replaceAll((slot, value) -> value.map(change::apply));
        memory.replaceAll((space, contents) -> contents.map(change::apply));
    }

    LaneRow get(Object slot) {
        return requireNonNull(slots.get(slot), slot::toString);
    }

    /** For the operands of an instruction that moves lanes about. If they are of one row, that gets a name in every slot. */
    List<LaneRow> namedForMixing(List<LaneRow> operands) {
        List<LaneRow> rows = operands.stream()
                .filter(each -> each.lanes() > 1)
                .map(LaneRow::unjoined)
                .distinct()
                .toList();
        if (rows.size() != 1 || isInAnyIteration) {
            return operands;
        }
        LaneRow named = side.call().folds.namedForMixing(rows.get(0));
        UnaryOperator<LaneRow> naming = each -> each.unjoined().equals(rows.get(0)) ? named : each;
        if (!named.equals(rows.get(0))) {
            slots.replaceAll((slot, value) -> naming.apply(value));
        }
        return operands.stream()
                .map(each -> naming.apply(each).as(each.width()))
                .toList();
    }

    LaneRow namedForStoring(LaneRow value) {
        return isInAnyIteration ? value : side.call().folds.namedForStoring(value);
    }

    BitVector clock() {
        return get(CLOCK).value();
    }

    void tick() {
        slots.put(CLOCK, LaneRow.of(clock().plus(1)));
    }

    void require(BitVector truth, String otherwise) {
        if (!truth.isAllOnes()) {
            news.add(new Happening.Condition(truth, true, otherwise));
        }
    }

    public Set<Space> writtenSpaces() {
        return memory.keySet();
    }

    public Contents contents(Space space) {
        return memory.getOrDefault(space, untouched(space));
    }

    private Contents untouched(Space space) {
        Formulas all = side.call().all;
        BitVector first =
                all.byteOf(space.name(), Contents.address(all), space.isPublic() ? Contents.time(all) : all.word(0));
        return Contents.unwritten(new LaneRow(1, first, all.truth(side.isIr() && !space.isPublic())));
    }

    /** Says that it has also written final bytes, wherever that formula of the address holds. */
    void addFinalBytes(Space space, BitVector isWritten) {
        memory.put(space, contents(space).under(side.finalBytes().where(isWritten, space)));
    }

    /** The bytes of an access that is not yet written. */
    LaneRow load(Happening.Access access) {
        Formulas all = side.call().all;
        Contents source = source(access);
        return LaneRow.tabulate(all, access.size().value().intValue(), index -> source.at(
                        access.address().plus(index), timeOf(access.space()))
                .bytes());
    }

    /** Writes the lanes of bytes where the mask, which has as many, is set. */
    void store(Happening.Access access, LaneRow bytes, BitVector mask) {
        store(access, bytes::laneWithin, offset -> LaneRow.of(bytes.lanes(), mask)
                .laneWithin(offset)
                .value());
    }

    void copy(Happening.Access to, Happening.Access from) {
        Contents source = source(from);
        store(
                to,
                offset -> source.at(from.address().plus(offset), timeOf(from.space()))
                        .bytes(),
                offset -> offset.all().truth(true));
    }

    private Contents source(Happening.Access access) {
        note(access);
        Space space = access.space();
        if (space.equals(Space.CONSTANTS)) {
            return side.constants().around(access.address());
        }
        Contents exact = contents(space);
        if (!side.finalBytes().isAllowed(space)
                || exact.isWrittenAt(access.anyByte()).isConstant()) {
            return exact;
        }
        return untouched(space).under(side.finalBytes().where(exact.isWritten(), space));
    }

    private BitVector timeOf(Space space) {
        return side.isSteady(space) ? clock().of(0) : clock();
    }

    private void store(
            Happening.Access access,
            java.util.function.Function<BitVector, LaneRow> bytes,
            UnaryOperator<BitVector> mask) {
        if (access.space().equals(Space.CONSTANTS)) {
            throw Unknown.because(access.where() + " may write a constant");
        }
        BitVector offset = Contents.address(side.call().all).minus(access.address());
        Contents written = new Contents(
                bytes.apply(offset),
                access.happens().and(offset.below(access.size())).and(mask.apply(offset)));
        note(new Happening.Access(
                access.space(),
                access.address(),
                access.size(),
                access.happens(),
                access.isWhole(),
                written,
                null,
                access.where()));
        memory.put(access.space(), contents(access.space()).under(written));
    }

    private void note(Happening.Access access) {
        news.add(access);
        BitVector isInside = side.keepsToItsSpace(access);
        if (!isInside.isAllOnes()) {
            news.add(new Happening.Condition(
                    access.happens().implies(isInside),
                    false,
                    access.where() + " may leave the " + access.space().name()));
        }
    }
}
