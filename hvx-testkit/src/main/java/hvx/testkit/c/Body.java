package hvx.testkit.c;

import hvx.testkit.c.CType.Array;
import hvx.testkit.c.CType.Pointer;
import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.Place.Use;
import hvx.testkit.random.Definitions;
import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Writes the body of a function. All its variables are set at its top, so a jump may go anywhere, and it ends: each loop
 * counts towards a small limit, each jump burns fuel, and it calls only the functions before it.
 */
final class Body {
    /** @param cost about how many statements a call of it runs, at most */
    record Callee(Signature signature, int cost) {}

    private static final int DEEPEST_NEST = 3;
    private static final int MOST_TRIPS = 8;
    private static final int FUEL = 3;
    private static final int BUDGET = 6000;

    private final Dice dice;
    private final Signature signature;
    private final List<Callee> callees;
    private final List<Place> variables;
    private final Values values;
    private final Effects effects;
    private final Definitions lines = new Definitions();
    private final List<Scalar> counters = new ArrayList<>();
    private final int labels;
    private int depth;
    private int loops;
    private int repeats;
    private int cost;

    Body(Dice dice, Signature signature, List<Place> globals, List<Callee> callees) {
        this.dice = dice;
        this.signature = signature;
        this.callees = callees;
        variables = new ArrayList<>(globals);
        values = new Values(dice, variables);
        effects = new Effects(dice, values);
        labels = dice.pick(0, 0, 1, 3);
        repeats = labels == 0 ? 1 : 1 + FUEL;
    }

    int cost() {
        return cost;
    }

    String write(Types types) {
        int globals = variables.size();
        declareParameters();
        declareLocals(types);
        statements(2 + dice.below(4));
        for (int label = 0; label < labels; label++) {
            placeLabel(label);
        }
        for (Place variable : variables.subList(globals, variables.size())) {
            if (dice.isKept() && variable.allows(Use.WRITE) && !(variable.type() instanceof Pointer)) {
                line(Effects.observation(variable.pattern(), variable.type()));
            }
        }
        line("return " + values.any(signature.result(), 1) + ";");
        return lines.text();
    }

    private void declareParameters() {
        List<CType> named = signature.named();
        for (int index = 0; index < named.size(); index++) {
            variables.add(new Place(Signature.parameter(index), named.get(index), Use.POINT, false));
        }
        if (!signature.unnamed().isEmpty()) {
            line("__builtin_va_list list;");
            line("__builtin_va_start(list, %s);".formatted(Signature.parameter(named.size() - 1)));
            for (CType type : signature.unnamed()) {
                String name = "x" + variables.size();
                line("%s = __builtin_va_arg(list, %s);".formatted(type.declare(name), type));
                variables.add(new Place(name, type, Use.POINT, false));
            }
            line("__builtin_va_end(list);");
        }
    }

    private void declareLocals(Types types) {
        lines.define("fuel", "  i32 fuel = " + FUEL + ";");
        dice.part("local", () -> declare(dice.pick(Scalar.INTEGERS)));
        for (int count = dice.oneIn(16) ? 24 : 1 + dice.below(4); count > 0; count--) {
            dice.part("local", () -> declare(localType(types)));
        }
        for (int loop = 0; loop < DEEPEST_NEST; loop++) {
            Scalar type = dice.pick(List.of(Scalar.I32, Scalar.I32, Scalar.U32, Scalar.U8, Scalar.I16, Scalar.I64));
            counters.add(type);
            lines.define("i" + loop, "  %s i%d = 0;".formatted(type, loop));
            lines.define("n" + loop, "  %s n%d = 0;".formatted(type, loop));
        }
        variables.add(new Place("i0", counters.get(0), Use.READ, false));
        variables.add(new Place("i1", counters.get(1), Use.READ, false));
    }

    private CType localType(Types types) {
        return switch (dice.below(18)) {
            case 14, 15, 16 -> pointer(values);
            case 17 -> new Array(dice.pick(Scalar.LANES), Streams.ROW_LENGTH);
            default -> types.object();
        };
    }

    /** The type of a pointer to some global, or along a row. */
    static Pointer pointer(Values values) {
        if (values.dice().oneIn(2)) {
            return new Pointer(values.find(Place::isRow).orElseThrow().element(), Streams.REACH);
        }
        Place target = values.find(place -> place.isGlobal()
                        && place.allows(Use.POINT)
                        && !(place.type() instanceof Array || place.type() instanceof Pointer))
                .orElseThrow();
        return new Pointer(target.type(), 1);
    }

    private String declare(CType type) {
        String name = "x" + variables.size();
        String value = type instanceof Array
                ? values.initializer(type, each -> values.any(each, 0))
                : values.any(type, dice.below(2));
        lines.define(name, "  " + type.declare(name) + " = " + value + ";");
        variables.add(new Place(name, type, Use.POINT, false));
        return name;
    }

    private void statements(int count) {
        dice.repeat("statement", count, () -> {
            cost += repeats;
            if (labels > 0 && dice.oneIn(4)) {
                placeLabel(dice.below(labels));
            }
            switch (dice.below(depth < DEEPEST_NEST ? 24 - 2 * depth : 17)) {
                case 4, 5 -> line(effects.update());
                case 6, 7 -> line(effects.constantOrSwap());
                case 8, 9 -> call();
                case 10, 11, 12 -> jump();
                case 13, 14, 15 -> stream();
                case 16 -> line(rareEffect());
                case 17, 21 -> branch();
                case 18, 20, 22 -> loop();
                case 19 -> choose();
                case 23 -> line(effects.bulkAccess());
                default -> line(effects.assignment());
            }
        });
    }

    private String rareEffect() {
        return switch (dice.below(4)) {
            case 0 -> effects.bulkAccess();
            case 1 -> effects.variableLengthArray();
            default -> effects.volatileOrAtomic();
        };
    }

    private void stream() {
        Streams streams = new Streams(dice, values);
        line(!dice.oneIn(4) && affords(Streams.REACH) ? streams.any() : streams.scan());
    }

    private void call() {
        if (callees.isEmpty()) {
            line(effects.assignment());
            return;
        }
        Callee callee = dice.pick(callees);
        if (affords(callee.cost())) {
            CType result = callee.signature().result();
            String call = callee.signature().call(dice, values);
            line(
                    result.equals(signature.result()) && dice.oneIn(3)
                            ? "if (%s) return %s;".formatted(condition(), call)
                            : effects.keeping(result, call));
        }
    }

    private boolean affords(int statements) {
        boolean fits = cost + repeats * statements <= BUDGET;
        cost += fits ? repeats * statements : 0;
        return fits;
    }

    private void jump() {
        if (labels > 0 && dice.oneIn(2)) {
            String target = dice.oneIn(5) ? "*(%s ? &&%s : &&%s)".formatted(condition(), label(), label()) : label();
            line("if (%s && fuel > 0) { fuel--; goto %s; }".formatted(condition(), target));
        } else if (loops > 0 && !dice.oneIn(5)) {
            line("if (%s) %s;".formatted(condition(), dice.pick("break", "continue")));
        } else if (depth > 0 && dice.oneIn(2)) {
            line("if (%s) return %s;".formatted(condition(), values.any(signature.result(), 1)));
        } else {
            line(effects.assignment());
        }
    }

    private String label() {
        return "L" + dice.below(labels);
    }

    private void placeLabel(int label) {
        if (!lines.defines("L" + label)) {
            lines.define("L" + label, "L" + label + ":;");
        }
    }

    private void branch() {
        block("if (" + condition() + ") {", 1 + dice.below(2));
        if (dice.oneIn(2)) {
            block("} else {", 1 + dice.below(2));
        }
        line("}");
    }

    private void choose() {
        int cases = 2 + dice.below(6);
        long first = dice.pick(0, -2, 100, Integer.MAX_VALUE - 1000);
        long spacing = dice.pick(1, 1, 2, 100);
        Scalar type = dice.pick(List.of(Scalar.I32, Scalar.I64));
        line("switch ((%s)(%s %% %d) * %d + %d) {"
                .formatted(type, values.any(Scalar.U32, 1), cases + 1, spacing, first));
        Stream.iterate(first, value -> value + spacing).limit(cases).forEach(value -> {
            if (dice.isKept()) {
                line(value == first && dice.oneIn(2) ? "default:" : "case " + value + ":");
                line("  " + (dice.oneIn(3) ? effects.assignment() : effects.constantOrSwap()));
                block("", dice.oneIn(6) ? 1 : 0);
                line(dice.oneIn(4) ? "" : "  break;");
            }
        });
        line("}");
    }

    /** An unsigned counter only goes up, since a jump into its loop could otherwise make it wrap. */
    private void loop() {
        String limit = dice.oneIn(2)
                ? "%s %% %d".formatted(values.any(Scalar.U32, 0), MOST_TRIPS)
                : Integer.toString(1 + dice.below(MOST_TRIPS));
        String also = dice.oneIn(4) ? " && " + condition() : "";
        List<String> shape =
                switch (dice.below(counters.get(loops).isSigned() ? 4 : 2)) {
                    case 0 -> List.of("for (I = 0; I < N" + also + "; I += " + dice.pick(1, 1, 2) + ") {", "}");
                    case 1 -> List.of("I = 0; do {", "} while (++I < N" + also + ");");
                    case 2 -> List.of("for (I = N; I > 0" + also + "; I--) {", "}");
                    default -> List.of("I = N; while (I-- > 0" + also + ") {", "}");
                };
        List<String> ends = shape.stream()
                .map(text -> text.replaceAll("\\bI\\b", "i" + loops).replaceAll("\\bN\\b", "n" + loops))
                .toList();
        line("n%d = %s;".formatted(loops, limit));
        loops++;
        repeats *= MOST_TRIPS;
        block(ends.get(0), 1 + dice.below(3));
        repeats /= MOST_TRIPS;
        loops--;
        line(ends.get(1));
    }

    private void block(String head, int count) {
        line(head);
        depth++;
        statements(count);
        depth--;
    }

    private String condition() {
        return values.any(Scalar.U1, 1 + dice.below(2));
    }

    private void line(String text) {
        if (!text.isEmpty()) {
            lines.add("  ".repeat(1 + depth) + text);
        }
    }
}
