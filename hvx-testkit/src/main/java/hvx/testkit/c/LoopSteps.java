package hvx.testkit.c;

import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.Place.Use;
import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the statements of a {@link RandomNest}'s body, and declares the variables that they carry. */
final class LoopSteps {
    private static final List<Scalar> TOTALS =
            List.of(Scalar.U32, Scalar.I16, Scalar.U8, Scalar.I32, Scalar.U16, Scalar.U64);

    private final Dice dice;
    private final List<Place> carried = new ArrayList<>();
    private final List<String> tables = new ArrayList<>();

    LoopSteps(Dice dice) {
        this.dice = dice;
    }

    String tables() {
        return String.join("", tables);
    }

    String declarations() {
        return carried.stream()
                .map(each -> "  %s = p;%n".formatted(each.type().declare(each.pattern())))
                .collect(Collectors.joining());
    }

    String results() {
        return IntStream.range(0, carried.size())
                .mapToObj(index -> "  results[%d] = %s;%n".formatted(index, folded(carried.get(index))))
                .collect(Collectors.joining());
    }

    /** A store to each target, and perhaps more. A later statement may read what an earlier one carries. */
    List<String> some(List<Place> inputs, List<Place> targets) {
        List<Place> readable = new ArrayList<>(inputs);
        List<String> first = dice.list("carry", dice.pick(0, 0, 1, 1, 2), () -> carry(readable));
        boolean stores = first.isEmpty() || !dice.oneIn(3);
        List<String> all = new ArrayList<>(targets.stream()
                .filter(target -> stores)
                .map(target -> store(readable, target))
                .toList());
        all.addAll(dice.oneIn(2) ? all.size() : 0, first);
        return all;
    }

    String one(List<Place> inputs, Place target) {
        return dice.oneIn(4) ? total(new Values(dice, inputs), variable(dice.pick(TOTALS))) : store(inputs, target);
    }

    String store(List<Place> inputs, Place target) {
        Values values = new Values(dice, inputs);
        Supplier<String> assignment = () -> target.pattern() + " = " + values.any(target.type(), dice.below(3)) + ";";
        return switch (dice.below(14)) {
            case 8, 9 -> "if (%s) %s".formatted(condition(values), assignment.get());
            case 10 ->
                "if (%s) %s else if (%s) %s"
                        .formatted(condition(values), assignment.get(), condition(values), assignment.get());
            case 11 ->
                "switch (%s & 3) { case 0: %s break; case 2: break; default: %s }"
                        .formatted(values.any(Scalar.U32, 0), assignment.get(), assignment.get());
            case 13 ->
                "if (%s) %s else if (%s) %s else %s"
                        .formatted(
                                condition(values),
                                assignment.get(),
                                condition(values),
                                assignment.get(),
                                assignment.get());
            case 12 -> "%s = %s;".formatted(target.pattern(), lookup(values));
            default -> assignment.get();
        };
    }

    private String lookup(Values values) {
        int entries = dice.pick(16, 256, 64, 128);
        int step = 1 + dice.below(1000);
        String name = "table" + tables.size();
        tables.add(IntStream.range(0, entries)
                .mapToObj(entry -> Integer.toString(entry * entry * step % 1021))
                .collect(Collectors.joining(
                        ", ",
                        "%s%s %s[] = {"
                                .formatted(
                                        dice.pick("static const ", "static const ", ""),
                                        dice.pick(TOTALS.subList(0, 3)),
                                        name),
                        "};\n")));
        return "%s[%s & %d]".formatted(name, values.any(Scalar.U32, 1), entries - 1);
    }

    private String carry(List<Place> readable) {
        Values values = new Values(dice, List.copyOf(readable));
        Place variable = variable(dice.pick(TOTALS));
        String name = variable.pattern();
        int kind = dice.below(9);
        if (kind >= 6) {
            readable.add(variable);
        }
        return switch (kind) {
            case 2 -> "if (%s) %s".formatted(condition(values), total(values, variable));
            case 3, 4 -> best(values, variable);
            case 5 ->
                "if (%s) %s = %s;"
                        .formatted(condition(values), name, dice.oneIn(3) ? "5" : values.any(variable.type(), 0));
            case 7 -> "%s = %s;".formatted(name, values.any(variable.type(), 1));
            case 8 -> "%s += %s;".formatted(name, dice.pick("p", "3u"));
            default -> total(values, variable);
        };
    }

    private String total(Values values, Place variable) {
        Scalar type = (Scalar) variable.type();
        String total = dice.pick(
                "(%2$s)%1$s + %4$s",
                "(%2$s)%1$s + %4$s",
                "(%2$s)%1$s - %4$s",
                "(%2$s)%1$s + %4$s - %5$s",
                "%1$s ^ %4$s",
                "%1$s | %4$s",
                "(%2$s)%1$s * %4$s",
                "MAX(%3$s, %1$s, %4$s)",
                "MIN(%3$s, %1$s, %4$s)");
        return variable.pattern() + " = "
                + total.formatted(
                        variable.pattern(), type.wrapping(), type, values.any(type, dice.below(2)), values.any(type, 0))
                + ";";
    }

    private String best(Values values, Place best) {
        return "{ %s = %s; if (c %s %s) %4$s = c, %s = %s; }"
                .formatted(
                        best.type().declare("c"),
                        values.any(best.type(), 0),
                        dice.pick(">", "<", ">=", "<="),
                        best.pattern(),
                        variable(Scalar.U32).pattern(),
                        values.any(Scalar.U32, 0));
    }

    private String condition(Values values) {
        return values.any(Scalar.U1, 1);
    }

    private Place variable(Scalar type) {
        carried.add(new Place("v" + carried.size(), type, Use.READ, false));
        return carried.get(carried.size() - 1);
    }

    private static String folded(Place variable) {
        return variable.type() == Scalar.U64 ? "%s ^ %1$s >> 32".formatted(variable.pattern()) : variable.pattern();
    }
}
