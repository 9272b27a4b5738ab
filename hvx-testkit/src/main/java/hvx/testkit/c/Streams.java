package hvx.testkit.c;

import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.Place.Use;
import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;

/** Writes loops along rows, most of which clang vectorizes. Rows may overlap, at any distance. */
record Streams(Dice dice, Values values) {
    /** The elements that each row has at least. */
    static final int REACH = 320;

    /** Of an array, which leaves a pointer into it some room. */
    static final int ROW_LENGTH = REACH + 32;

    private static final int FARTHEST_START = 8;

    String any() {
        int stride = dice.pick(1, 1, 1, 1, 1, 2, 3, 4);
        int most = (REACH - FARTHEST_START) / stride;
        String trips = dice.oneIn(2)
                ? "%d - (%s & %d)".formatted(most, values.any(Scalar.I32, 0), dice.pick(7, 63))
                : Integer.toString(most - dice.below(most));
        Place written = element(row(), stride);
        List<Place> operands = new ArrayList<>(dice.list("row", 1 + dice.below(3), () -> operand(written, stride)));
        if (dice.oneIn(4)) {
            operands.add(new Place("k", Scalar.I32, Use.READ, false));
        }
        if (dice.oneIn(3)) {
            operands.add(scalarVariable());
        }
        Values inner = new Values(dice, operands);
        String loop = dice.oneIn(6) ? "for (i32 k = %s - 1; k >= 0; k--)" : "for (i32 k = 0, n = %s; k < n; k++)";
        List<String> body = dice.list("step", dice.pick(1, 1, 1, 2), () -> step(inner, written));
        return loop.formatted(trips) + " { " + String.join(" ", body) + " }";
    }

    /** A pointer that goes on while the elements pass a test, and what the loop leaves behind. */
    String scan() {
        Place row = row();
        Scalar type = (Scalar) row.element();
        Place left = scalarVariable();
        Values inner = new Values(dice, List.of(left, scalarVariable(), new Place("q[-1]", type, Use.READ, false)));
        String test = "*q++ %s %s".formatted(ScalarOperations.comparison(dice), values.any(type, 0));
        String step = "%s = %s;"
                .formatted(left.pattern(), dice.oneIn(2) ? inner.constant(left.type()) : inner.any(left.type(), 1));
        return "{ %s *q = &%s[%s], *end = q + %d; while (%s && %s) %s SEE(end - q); }"
                .formatted(type, row.pattern(), values.index(REACH / 2), 1 + dice.below(40), "q != end", test, step);
    }

    private String step(Values inner, Place written) {
        String guard = dice.oneIn(6) ? "if (" + inner.any(Scalar.U1, 1) + ") " : "";
        Place target = dice.oneIn(4) ? scalarVariable() : written;
        Scalar type = (Scalar) target.type();
        String value = inner.any(type, 1 + dice.below(2));
        if (target.pattern().endsWith("]") || !type.isInteger()) {
            return "%s%s = %s;".formatted(guard, target.pattern(), value);
        }
        String total = dice.pick("(%2$s)%1$s + %4$s", "%1$s ^ %4$s", "MAX(%3$s, %1$s, %4$s)", "MIN(%3$s, %1$s, %4$s)");
        return guard + target.pattern() + " = " + total.formatted(target.pattern(), type.wrapping(), type, value) + ";";
    }

    /** A loop names one element of the row that it writes: clang 22 vectorizes some loops wrongly that name more. */
    private Place operand(Place written, int stride) {
        Place row = row();
        return written.pattern().startsWith(row.pattern() + "[") ? written : element(row, stride);
    }

    private Place element(Place row, int stride) {
        String index = (stride == 1 || dice.oneIn(2) ? "k" : stride + " * k") + " + " + dice.below(FARTHEST_START);
        return new Place(row.pattern() + "[" + index + "]", row.element(), Use.POINT, false);
    }

    private Place row() {
        return values.find(Place::isRow).orElseThrow();
    }

    /** Each function has one. */
    private Place scalarVariable() {
        return dice.pick(values.variables().stream()
                .filter(each -> each.type() instanceof Scalar && each.allows(Use.WRITE) && !each.isGlobal())
                .toList());
    }
}
