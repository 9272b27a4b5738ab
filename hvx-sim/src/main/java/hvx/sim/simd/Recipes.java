package hvx.sim.simd;

import static hvx.sim.simd.LaneType.B;
import static hvx.sim.simd.LaneType.H;
import static hvx.sim.simd.LaneType.UB;
import static hvx.sim.simd.LaneType.UH;
import static hvx.sim.simd.LaneType.UW;
import static hvx.sim.simd.LaneType.W;

import hvx.sim.simd.Formula.Distance;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The HVX operations that have formulas. A test holds each to its meaning, which remains the definition. */
public final class Recipes {
    private static final Formula U = new Formula.Operand(0);
    private static final Formula V = new Formula.Operand(1);
    private static final Formula T = new Formula.Scalar();
    private static final Recipes ALL = new Recipes();

    /** Results in terms of two arguments, whose positions are later when there is an accumulator. */
    private interface Body {
        List<Formula> results(Formula u, Formula v);
    }

    private final Map<String, Recipe> recipes = new HashMap<>();

    private Recipes() {
        defineLogic();
        for (LaneType lane : LaneType.values()) {
            defineSums(lane);
        }
        defineExtremes();
        defineShifts();
        defineWidening();
        defineNarrowing();
        defineMultiplies();
        defineDotProducts();
    }

    public static Optional<Recipe> find(String operation) {
        return Optional.ofNullable(ALL.recipes.get(operation));
    }

    static SortedSet<String> names() {
        return Collections.unmodifiableSortedSet(new TreeSet<>(ALL.recipes.keySet()));
    }

    private void defineLogic() {
        for (String operator : List.of("AND", "OR", "XOR")) {
            define("v" + operator.toLowerCase(Locale.ROOT), LaneType.bitwise(operator, U, V));
        }
        define("vnot", B.not(U));
        define("vassign", U);
        define("vcombine", V, U);
    }

    private void defineSums(LaneType lane) {
        if (lane == B || lane == H || lane == W) {
            defineWithPairs("vadd" + lane, lane::add);
            defineWithPairs("vsub" + lane, lane::subtract);
            define("vabs" + lane, lane.max(U, lane.subtract(lane.splat(0), U)));
        }
        defineWithPairs("vadd" + lane + "sat", lane::addSaturating);
        defineWithPairs("vsub" + lane + "sat", lane::subtractSaturating);
        define("vavg" + lane, lane.average(false, U, V));
        define("vavg" + lane + "rnd", lane.average(true, U, V));
    }

    private void defineExtremes() {
        for (LaneType lane : List.of(B, UB, H, UH, W)) {
            define("vmax" + lane, lane.max(U, V));
            define("vmin" + lane, lane.min(U, V));
        }
        for (LaneType lane : List.of(UB, H, UH, W)) {
            define("vabsdiff" + lane, lane.subtract(lane.max(U, V), lane.min(U, V)));
        }
    }

    private void defineShifts() {
        for (LaneType lane : List.of(H, W)) {
            Distance distance = Distance.scalarBelow(lane.bits);
            defineWithSum("vasl" + lane, lane, (u, v) -> List.of(lane.shiftLeft(u, distance)));
            defineWithSum("vasr" + lane, lane, (u, v) -> List.of(lane.shiftRight(u, distance)));
            define("vlsr" + lane, (lane == H ? UH : UW).shiftRight(U, distance));
        }
    }

    private void defineWidening() {
        Map.of("vsb", B, "vzb", UB, "vsh", H, "vzh", UH)
                .forEach((name, lane) -> define(name, lane.widen(0, U), lane.widen(1, U)));
        Map.of("ubh", UB, "hw", H, "uhw", UH).forEach((suffix, lane) -> {
            LaneType wide = lane.wider();
            defineWithSum("vadd" + suffix, wide, (u, v) -> both(i -> wide.add(lane.widen(i, u), lane.widen(i, v))));
            define("vsub" + suffix, both(i -> wide.subtract(lane.widen(i, U), lane.widen(i, V))));
        });
    }

    private void defineNarrowing() {
        for (LaneType lane : List.of(UB, UH)) {
            Formula evens = lane.interleave(V, U);
            Formula odds = lane.interleave(lane.widen(1, V), lane.widen(1, U));
            define(lane == UB ? "vshuffeb" : "vshufeh", evens);
            define(lane == UB ? "vshuffob" : "vshufoh", odds);
            define(lane == UB ? "vshufoeb" : "vshufoeh", evens, odds);
        }
        for (LaneType to : List.of(B, UB, H, UH)) {
            defineNarrowing(to.bits == Byte.SIZE ? H : W, to);
        }
        defineNarrowing(UH, UB);
        defineNarrowing(UW, UH);
        Map.of("vsathub", UB, "vsatwh", H).forEach((name, to) -> define(name, narrow(to == UB ? H : W, to, V, U)));
    }

    private void defineNarrowing(LaneType from, LaneType to) {
        Distance distance = Distance.scalarBelow(to.bits);
        Distance half = Distance.of(to.bits);
        define(
                "vasr" + from + to + "sat",
                narrow(from, to, from.shiftRight(V, distance), from.shiftRight(U, distance)));
        define(
                "vasr" + from + to + "rndsat",
                narrow(from, to, from.shiftRightRounding(V, distance), from.shiftRightRounding(U, distance)));
        define(
                "vround" + from + to,
                narrow(from, to, from.shiftRightRounding(V, half), from.shiftRightRounding(U, half)));
    }

    private void defineMultiplies() {
        defineProducts("vmpybv", B, B, false);
        defineProducts("vmpyubv", UB, UB, false);
        defineProducts("vmpybusv", UB, B, false);
        defineProducts("vmpyhv", H, H, false);
        defineProducts("vmpyuhv", UH, UH, false);
        defineProducts("vmpyhus", H, UH, false);
        defineProducts("vmpyub", UB, UB, true);
        defineProducts("vmpybus", UB, B, true);
        defineProducts("vmpyh", H, H, true);
        defineProducts("vmpyuh", UH, UH, true);
        defineWithSum("vmpyih", H, (u, v) -> List.of(H.multiply(u, v)));
        defineWithSum("vmpyiewuh", W, (u, v) -> List.of(W.multiply(u, UH.widen(0, v))));
        define("vmpyiowh", W.multiply(U, H.widen(1, V)));
        define("vmpyieoh", W.shiftLeft(W.multiply(U, H.widen(1, V)), Distance.of(H.bits)));
    }

    private void defineProducts(String name, LaneType left, LaneType right, boolean byScalar) {
        defineWithSum(name, left.wider(), (u, v) -> both(i -> product(i, left, u, right, byScalar ? T : v)));
    }

    private void defineDotProducts() {
        defineWithSum("vrmpybv", W, (u, v) -> List.of(dotOfFour(B, u, B, v)));
        defineWithSum("vrmpyubv", W, (u, v) -> List.of(dotOfFour(UB, u, UB, v)));
        defineWithSum("vrmpybusv", W, (u, v) -> List.of(dotOfFour(UB, u, B, v)));
        defineWithSum("vrmpyub", W, (u, v) -> List.of(dotOfFour(UB, u, UB, T)));
        defineWithSum("vrmpybus", W, (u, v) -> List.of(dotOfFour(UB, u, B, T)));
        defineWithSum("vdmpybus", H, (u, v) -> List.of(H.add(product(0, UB, u, B, T), product(1, UB, u, B, T))));
    }

    /** A product of two bytes fits a halfword, which is unsigned only if both are. */
    private static Formula dotOfFour(LaneType left, Formula a, LaneType right, Formula b) {
        LaneType half = right.wider();
        List<Formula> sums = both(i -> {
            Formula products = product(i, left, a, right, b);
            return W.add(half.widen(0, products), half.widen(1, products));
        });
        return W.add(sums.get(0), sums.get(1));
    }

    private static Formula product(int parity, LaneType left, Formula a, LaneType right, Formula b) {
        return left.wider().multiply(left.widen(parity, a), right.widen(parity, b));
    }

    private static Formula narrow(LaneType from, LaneType to, Formula even, Formula odd) {
        return to.interleave(from.saturate(to, even), from.saturate(to, odd));
    }

    private static List<Formula> both(IntFunction<Formula> byParity) {
        return List.of(byParity.apply(0), byParity.apply(1));
    }

    private void defineWithPairs(String name, BinaryOperator<Formula> operator) {
        define(name, operator.apply(U, V));
        define(name + "_dv", both(i -> operator.apply(new Formula.Operand(i), new Formula.Operand(2 + i))));
    }

    /** Also defines the form that adds to its result. */
    private void defineWithSum(String name, LaneType lane, Body body) {
        int count = body.results(U, V).size();
        List<Formula> terms = body.results(new Formula.Operand(count), new Formula.Operand(count + 1));
        define(name, body.results(U, V));
        define(
                name + "_acc",
                IntStream.range(0, count)
                        .mapToObj(i -> lane.add(new Formula.Operand(i), terms.get(i)))
                        .toList());
    }

    private void define(String name, Formula... results) {
        define(name, List.of(results));
    }

    private void define(String name, List<Formula> results) {
        recipes.put("V6_" + name, new Recipe(name, results));
    }
}
