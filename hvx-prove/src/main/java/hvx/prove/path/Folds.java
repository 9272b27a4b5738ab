package hvx.prove.path;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.FoldOperator;
import hvx.prove.term.Formulas;
import hvx.prove.term.Substitution;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.bimap.MutableBiMap;
import org.eclipse.collections.api.factory.BiMaps;
import org.jspecify.annotations.Nullable;

/**
 * The unknown functions by which reductions are followed. A <i>fold</i> is what a loop adds up in one lane, or the extreme
 * that it finds. A <i>name</i> hides a value whose form would be lost: a row before its lanes are combined, or a total
 * before it is stored as bytes. Each takes the lane, and a fold also the number of trips.
 */
public final class Folds {
    /**
     * What one stands for.
     *
     * @param operator null for a name
     * @param row in a fold, what it takes in the iteration {@link #turn}
     */
    public record Definition(@Nullable FoldOperator operator, LaneRow row) {}

    private final Formulas all;
    private final MutableBiMap<String, Definition> definitions = BiMaps.mutable.empty();
    private final Substitution spelling = new Substitution(this::spelledOutOnce);
    private final Set<FoldOperator> operators = EnumSet.noneOf(FoldOperator.class);
    private int lastWidth = Byte.SIZE;
    private boolean isAllowed;
    private boolean isWanted;

    Folds(Formulas all) {
        this.all = all;
    }

    /** Without them a loop that reduces has no closed form. */
    public void setAllowed(boolean allowed) {
        isAllowed = allowed;
    }

    public boolean isAllowed() {
        return isAllowed;
    }

    /** Whether such a loop has been met. */
    public boolean isWanted() {
        return isWanted;
    }

    boolean request() {
        isWanted = true;
        return isAllowed;
    }

    public BitVector turn() {
        return all.variable("turn", Integer.SIZE);
    }

    BitVector fold(FoldOperator operator, LaneRow taken, BitVector iteration) {
        operators.add(operator);
        lastWidth = taken.width() == Short.SIZE || taken.width() == Integer.SIZE ? taken.width() : Byte.SIZE;
        return function(
                new Definition(operator, LaneRow.of(taken.lanes(), taken.value().with(iteration, turn()))), iteration);
    }

    /** A row whose lanes are about to be combined. */
    LaneRow namedForMixing(LaneRow row) {
        if (!isAllowed || !row.value().hasData() || isName(row.value())) {
            return row;
        }
        // Poison would spread to the whole of a wider lane.
        boolean mayJoin = row.width() == Byte.SIZE
                && row.bits() % Integer.SIZE == 0
                && row.poison().isZero();
        return named(mayJoin ? row.as(widthOfTotalsIn(row)) : row);
    }

    /** A mask cuts totals into bytes, as does a choice by a comparison. */
    private int widthOfTotalsIn(LaneRow bytes) {
        return IntStream.concat(
                        IntStream.of(Byte.SIZE, Short.SIZE, Integer.SIZE)
                                .filter(width -> combines(bytes.as(width).value())),
                        bytes.value().parts().stream()
                                .filter(part -> of(part).isPresent())
                                .mapToInt(BitVector::width))
                .filter(width -> width >= Byte.SIZE && Integer.SIZE % width == 0)
                .findFirst()
                .orElse(lastWidth);
    }

    private static boolean combines(BitVector value) {
        return Stream.of(FoldOperator.values())
                .anyMatch(operator -> !operator.operandsOf(value).isEmpty());
    }

    LaneRow namedForStoring(LaneRow row) {
        if (!isAllowed || operators.isEmpty() || !row.value().hasData()) {
            return row;
        }
        // A row that has only been moved about since it was named is known by that name.
        Stream<BitVector> sources = row.value().parts().stream()
                .filter(part -> part.hasData() && !part.name().isEmpty());
        return row.lanes() > 1 && sources.allMatch(this::isName) ? row : named(row);
    }

    private LaneRow named(LaneRow row) {
        return row.with(function(new Definition(null, LaneRow.of(row.lanes(), row.value())), all.word(0)));
    }

    private BitVector function(Definition definition, BitVector trips) {
        String name = definitions.inverse().getIfAbsentPut(definition, () -> all.freshName("fold"));
        return all.function(name, definition.row.width(), List.of(LaneRow.index(all, definition.row.lanes()), trips));
    }

    /** Those of the folds so far. */
    public Set<FoldOperator> operators() {
        return operators;
    }

    /** Empty unless it is a fold or a name. */
    public Optional<Definition> of(BitVector formula) {
        return Optional.ofNullable(definitions.get(formula.name()));
    }

    /** Whether a formula has a fold or a name in it. */
    public boolean areIn(BitVector formula) {
        return formula.parts().stream().anyMatch(part -> of(part).isPresent());
    }

    public boolean isName(BitVector formula) {
        return of(formula).filter(found -> found.operator == null).isPresent();
    }

    /** A variable for the lanes of a name. The same stem gives the same one for rows of one length. */
    public BitVector laneOf(BitVector name, String stem) {
        int lanes = of(name).orElseThrow().row.lanes();
        return all.variable(
                stem + " of " + lanes, BigInteger.valueOf(lanes - 1L).bitLength());
    }

    public BitVector inLane(BitVector name, BitVector lane) {
        return name.rebuilt(List.of(lane.resized(Integer.SIZE), name.operand(1)));
    }

    /** What a name stands for, or what a fold takes in one turn. */
    public BitVector content(BitVector function) {
        return of(function).orElseThrow().row.lane(function.operand(0)).value();
    }

    /** Without names. */
    public BitVector spelledOut(BitVector formula) {
        return definitions.isEmpty() ? formula : spelling.apply(formula);
    }

    private BitVector spelledOutOnce(BitVector part) {
        return isName(part) ? spelledOut(content(part)) : part;
    }
}
