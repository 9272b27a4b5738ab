package hvx.codegen.sums;

import static java.util.Objects.requireNonNull;

import hvx.codegen.sums.SlidingWindow.Tap;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.Linear;
import hvx.core.emit.Vectors;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.collections.api.bag.MutableBag;
import org.eclipse.collections.api.factory.Bags;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** Cuts the sums of a block into <i>rows</i>: the summands that load neighbouring elements. Sums may share a row up to a factor. */
final class StencilRows {
    private static final int WIDEST = 64;

    /** Loads that see the same memory, at constant distances. */
    private record Line(Linear base, int writesBefore, Type type, int phase, boolean areDistances) {}

    /** The summands of a sum that it stands for are {@code scale} times its taps. */
    record Row(ListIterable<Tap> taps, long scale, ListIterable<Summand> summands) {}

    private final Supplier<Evolution> evolution;

    private final MutableObjectIntMap<Instruction> writesBefore = ObjectIntMaps.mutable.empty();
    private final Map<WeightedSum, ListIterable<Row>> rows = new HashMap<>();
    private final MutableBag<ListIterable<Tap>> uses = Bags.mutable.empty();

    StencilRows(Block block, ListIterable<WeightedSum> sums, Supplier<Evolution> evolution) {
        this.evolution = evolution;

        int writes = 0;
        for (Instruction each : block.instructions()) {
            if (each.is(Opcode.LOAD) && AccessOrder.isPlain(each)) {
                writesBefore.put(each, writes);
            } else if (Effect.of(each).mayWrite()) {
                writes++;
            }
        }
        sums.each(sum -> rows.computeIfAbsent(sum, this::rowsOf).each(row -> uses.add(row.taps())));
    }

    ListIterable<Row> of(WeightedSum sum) {
        return requireNonNull(rows.get(sum));
    }

    /** How many sums have it. */
    int uses(Row row) {
        return uses.occurrencesOf(row.taps());
    }

    private ListIterable<Row> rowsOf(WeightedSum sum) {
        ListIterable<Tap> taps = sum.summands()
                .select(each -> each.weight() != 0)
                .flatCollect(each -> tap(each).stream().toList());
        Map<Line, MutableList<Tap>> lines = new LinkedHashMap<>();
        for (Tap tap : taps.size() > 1 ? taps : Lists.fixedSize.<Tap>empty()) {
            Linear address = evolution.get().of(tap.load().operand(0));
            int size = Shapes.bits(tap.load()) / Byte.SIZE;
            Line line = new Line(
                    address.symbolic(),
                    writesBefore.get(tap.load()),
                    tap.load().type(),
                    Math.floorMod(address.constant(), size),
                    tap.target().isPresent());
            lines.computeIfAbsent(line, absent -> Lists.mutable.empty())
                    .add(new Tap(tap.summand(), tap.load(), Math.floorDiv(address.constant(), size), tap.target()));
        }
        MutableList<MutableList<Tap>> found = Lists.mutable.empty();
        for (MutableList<Tap> line : lines.values()) {
            found.add(Lists.mutable.empty());
            for (Tap tap : line.sortThisByInt(Tap::place)) {
                if (found.getLast().notEmpty()
                        && (long) tap.place() - found.getLast().getLast().place() > WIDEST) {
                    found.add(Lists.mutable.empty());
                }
                found.getLast().add(tap);
            }
        }
        return found.select(row -> row.size() > 1).collect(StencilRows::normalized);
    }

    /** With weights that have no common factor, of which the last is positive. */
    private static Row normalized(ListIterable<Tap> taps) {
        long scale = Long.signum(taps.getLast().summand().weight())
                * taps.injectInto(
                                BigInteger.ZERO,
                                (gcd, tap) ->
                                        gcd.gcd(BigInteger.valueOf(tap.summand().weight())))
                        .longValue();
        return new Row(
                taps.collect(tap -> new Tap(
                        tap.summand().withWeight(tap.summand().weight() / scale),
                        tap.load(),
                        tap.place(),
                        tap.target())),
                scale,
                taps.collect(Tap::summand));
    }

    /** Its place is not yet known. */
    private Optional<Tap> tap(Summand each) {
        if (!(each.source().lanes() instanceof Instruction made)
                || (Shapes.bits(made) != Byte.SIZE && Shapes.bits(made) != Short.SIZE)) {
            return Optional.empty();
        } else if (writesBefore.containsKey(made)) {
            return each.other()
                            .map(factor -> Vectors.isAnyWidth(factor.lanes()))
                            .orElse(true)
                    ? Optional.of(new Tap(each, made, 0, Optional.empty()))
                    : Optional.empty();
        } else if (made.is(Opcode.SUB)
                && !each.source().isSigned()
                && made.operand(0) instanceof Instruction greater
                && made.operand(1) instanceof Instruction lesser
                && greater.calls(Intrinsic.UMAX)
                && lesser.calls(Intrinsic.UMIN)
                && greater.arguments().equals(lesser.arguments())) {
            ListIterable<Value> ends = greater.arguments().sortThisByBoolean(Vectors::isAnyWidth);
            Optional<Value> target = Numbers.uniform(ends.getLast())
                    .<Value>map(number -> Numbers.of(Type.I32, number))
                    .or(() -> Shapes.splatted(ends.getLast()));
            return ends.getFirst() instanceof Instruction load && writesBefore.containsKey(load) && target.isPresent()
                    ? Optional.of(new Tap(each, load, 0, target))
                    : Optional.empty();
        }
        return Optional.empty();
    }
}
