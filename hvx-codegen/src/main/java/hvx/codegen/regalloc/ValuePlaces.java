package hvx.codegen.regalloc;

import hvx.codegen.mir.Reg;
import hvx.codegen.regalloc.OpMoves.Move;
import hvx.codegen.regalloc.OpMoves.Place;
import java.util.List;
import java.util.Map;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.multimap.Multimap;
import org.eclipse.collections.api.set.ImmutableSet;
import org.jspecify.annotations.Nullable;

/** What the {@link ValueChecker} knows at a point: which places of the new code hold each register of the old code. */
final class ValuePlaces {
    /** What a place held at the start of the block, or with a serial number, what has been put there since. */
    private record Symbol(Place place, int serial) {}

    /** For each old register, the symbols that equal it. One without an entry is undefined, so any place will do. */
    private final MutableMap<Place, ImmutableSet<Symbol>> symbolsOf = Maps.mutable.empty();

    /** The places of the new code that have been written in this block. */
    private final MutableMap<Place, Symbol> written = Maps.mutable.empty();

    private int serials;

    static ValuePlaces atEntry() {
        ValuePlaces held = new ValuePlaces();
        for (int unit = 0; unit < Reg.FIRST_VIRTUAL_UNIT; unit++) {
            Place place = new Place.Unit(unit);
            held.symbolsOf.put(place, Sets.immutable.of(atStart(place)));
        }
        return held;
    }

    /** For the start of a block. */
    ValuePlaces copy() {
        ValuePlaces copy = new ValuePlaces();
        copy.symbolsOf.putAll(symbolsOf);
        return copy;
    }

    boolean holds(Reg reg, Reg old) {
        ImmutableSet<Symbol> wanted = symbolsOf.get(Place.of(old));
        return wanted == null || wanted.contains(content(Place.of(reg)));
    }

    boolean agree(Place one, Place other) {
        return content(one).equals(content(other));
    }

    void define(Reg reg, Reg old) {
        define(Place.of(reg), Place.of(old));
    }

    void clobberCallerSaved() {
        for (int unit = 0; unit < Reg.FIRST_VIRTUAL_UNIT; unit++) {
            if (!Reg.isCalleeSaved(unit)) {
                define(new Place.Unit(unit), new Place.Unit(unit));
            }
        }
    }

    private void define(Place place, Place old) {
        Symbol fresh = new Symbol(place, ++serials);
        written.put(place, fresh);
        symbolsOf.put(old, Sets.immutable.of(fresh));
    }

    void moveOld(List<Move> moves) {
        Map<Place, @Nullable ImmutableSet<Symbol>> moved = Maps.mutable.empty();
        moves.forEach(move -> moved.put(move.to(), equalTo(move.from())));
        moved.forEach((to, symbols) -> symbolsOf.compute(to, (same, earlier) -> symbols));
    }

    void moveNew(List<Move> moves) {
        Map<Place, Symbol> moved = Maps.mutable.empty();
        moves.forEach(move -> moved.put(move.to(), content(move.from())));
        written.putAll(moved);
    }

    /** What a successor learns of its live registers and its phis, in terms of what the places hold now. */
    ValuePlaces onEdge(IntList live, List<Move> phis) {
        Multimap<Symbol, Place> holders = written.flip();
        ValuePlaces next = new ValuePlaces();
        List<Move> kept = live.collect(unit -> new Move(new Place.Unit(unit), new Place.Unit(unit)))
                .toList();
        for (List<Move> moves : List.of(kept, phis)) {
            for (Move move : moves) {
                ImmutableSet<Symbol> symbols = equalTo(move.from());
                if (symbols != null) {
                    next.symbolsOf.put(
                            move.to(),
                            symbols.select(symbol -> symbol.serial() == 0 && !written.containsKey(symbol.place()))
                                    .newWithAll(
                                            symbols.flatCollect(holders::get).collect(ValuePlaces::atStart)));
                }
            }
        }
        return next;
    }

    /** Keeps what holds on another way into the block too, and returns whether that is less. */
    boolean meet(ValuePlaces other) {
        boolean shrank = false;
        for (Map.Entry<Place, ImmutableSet<Symbol>> theirs : other.symbolsOf.entrySet()) {
            ImmutableSet<Symbol> known = symbolsOf.get(theirs.getKey());
            if (known == null || !theirs.getValue().containsAllIterable(known)) {
                symbolsOf.put(theirs.getKey(), known == null ? theirs.getValue() : known.intersect(theirs.getValue()));
                shrank = true;
            }
        }
        return shrank;
    }

    private @Nullable ImmutableSet<Symbol> equalTo(Place old) {
        return old instanceof Place.Constant ? Sets.immutable.of(atStart(old)) : symbolsOf.get(old);
    }

    private Symbol content(Place place) {
        return written.getIfAbsent(place, () -> atStart(place));
    }

    private static Symbol atStart(Place place) {
        return new Symbol(place, 0);
    }
}
