package hvx.testkit.c;

import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.Place.Use;
import hvx.testkit.random.Definitions;
import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A random function {@code kernel} of plain C: one loop or nest, as people write them for a vectorizer. Its sizes are
 * arguments, and it is defined for any that are not negative, given buffers that are long enough. They may overlap unless they are
 * {@code restrict}.
 */
public final class RandomNest {
    private static final List<Scalar> ELEMENTS = List.of(
            Scalar.U8,
            Scalar.I16,
            Scalar.I32,
            Scalar.I8,
            Scalar.U16,
            Scalar.U32,
            Scalar.U8,
            Scalar.U8,
            Scalar.I16,
            Scalar.I64,
            Scalar.F32);

    private final Dice dice;
    private final Scalar out;
    private final Scalar a;
    private final Scalar b;
    private final LoopSteps steps;
    private final String text;

    public RandomNest(Dice dice) {
        this.dice = dice;
        out = dice.pick(ELEMENTS);
        a = dice.oneIn(2) ? out : dice.pick(ELEMENTS);
        b = dice.oneIn(2) ? a : dice.pick(ELEMENTS);
        steps = new LoopSteps(dice);
        String promise = dice.oneIn(3) ? "" : "restrict ";
        String body = dice.part("loop", this::nest);
        Definitions file = RandomC.prelude();
        file.add(
                "%svoid kernel(%s *%sout, const %s *%3$sa, const %s *%3$sb, u32 *restrict results, i32 n, i32 rows, i32 pitch, u32 p) {%n%s  %s%n%s}"
                        .formatted(steps.tables(), out, promise, a, b, steps.declarations(), body, steps.results()));
        text = file.text();
    }

    @Override
    public String toString() {
        return text;
    }

    private String nest() {
        return switch (dice.below(22)) {
            case 7, 8 -> image();
            case 9 -> taps();
            case 10 -> narrowRows();
            case 11 -> product();
            case 12 -> transpose();
            case 13 -> unrolled();
            case 14, 15 -> updates();
            case 16, 17, 18 -> borders();
            case 19, 20, 21 -> countedOtherwise();
            default -> flat();
        };
    }

    private String flat() {
        int stride = dice.pick(1, 1, 1, 1, 2, 3, 4);
        List<Place> inputs = dice.list("input", 1 + dice.below(3), () -> input(index("i", stride)));
        List<Place> targets = IntStream.range(0, dice.pick(1, stride, stride))
                .mapToObj(field -> element("out", out, "%d * i + %d".formatted(stride, field)))
                .toList();
        if (stride == 1 && dice.oneIn(6)) {
            targets = List.of(element("out", out, dice.pick("n - 1 - i", "i + 3", "i + 40", "i + 200")));
        }
        return along("i", "n") + block(steps.some(withVariables(inputs, "i"), targets));
    }

    private String borders() {
        List<String> indices = List.of(
                "i",
                "MAX(i32, i - 1, 0)",
                "MIN(i32, i + 2, n - 1)",
                "i ? i - 1 : 1",
                "i == n - 1 ? i - 3 : i + 1",
                "i / 2",
                "i % 3",
                "(i + 1) / 3",
                "i & ~3",
                "i >> 2",
                "i & 1");
        List<Place> inputs = dice.list("input", 1 + dice.below(3), () -> input(dice.pick(indices)));
        String guard =
                dice.pick("", "", "if (i > 1) ", "if (i + 2 < n) ", "if ((u32)(i - 2) < n - 3) ", "if (i != 0) ");
        return along("i", dice.pick("n", "n", "200"))
                + block(List.of(
                        guard + block(steps.some(withVariables(inputs, "i"), List.of(element("out", out, "i"))))));
    }

    /** With counters of other types and steps, and with limits, offsets and sums in memory. */
    private String countedOtherwise() {
        String type = dice.pick("i32", "i64", "i16", "u16", "u64", "u32", "u8", "i8");
        String limit = dice.pick("n", "n", "((const u8 *)b)[0]", "(" + type + ")n", "n - 2");
        String start = dice.pick("0", "0", "rows", "pitch");
        int step = dice.pick(1, 1, 1, 2, 3);
        String test = step == 1 && dice.oneIn(4) ? "!=" : dice.pick("<", "<", "<=");
        String head = dice.oneIn(5)
                ? "for (%s i = %s; i > %s; i -= %d) ".formatted(type, limit, start, step)
                : "for (%s i = %s; i %s %s; i += %d) ".formatted(type, start, test, limit, step);
        List<Place> inputs = dice.list(
                "input", 1 + dice.below(2), () -> input(dice.pick("i", "i", "i + 1", "i + ((const u8 *)b)[1]")));
        String sum = dice.oneIn(3)
                ? "((u8 *)out)[%s] += %s;"
                        .formatted(dice.pick("-1", "pitch"), new Values(dice, inputs).any(Scalar.U8, 1))
                : "";
        return head
                + block(List.of(
                        block(steps.some(withVariables(inputs, "(i32)i"), List.of(element("out", out, "i")))), sum));
    }

    private String updates() {
        int fields = dice.pick(1, 1, 2);
        List<String> statements = IntStream.range(0, fields)
                .mapToObj(field -> element("out", out, "%d * i + %d".formatted(fields, field)))
                .map(target -> {
                    Values values = new Values(
                            dice,
                            List.of(
                                    element("a", a, dice.pick("k", "k + i")),
                                    element("b", b, dice.pick("k * pitch + i", "k * n + i", "i"))));
                    return "%1$s = %2$s;"
                            .formatted(
                                    target.pattern(),
                                    dice.pick(
                                                    out == Scalar.F32 ? "%s + %s" : "(u64)%s + %s",
                                                    "MAX(" + out + ", %s, %s)")
                                            .formatted(target.pattern(), values.any(out, 1)));
                })
                .toList();
        return "AS_ROLLED " + along("k", dice.pick("rows", "5")) + along("i", "n") + block(statements);
    }

    /** As by hand. */
    private String unrolled() {
        int copies = dice.pick(2, 4, 3, 8);
        String step = steps.one(
                List.of(element("a", a, "AT"), element("b", b, "AT + 1"), element("out", out, "AT")),
                element("out", out, "AT"));
        return "for (i32 i = 0; i < n; i += %d)".formatted(copies)
                + block(IntStream.range(0, copies)
                        .mapToObj(copy -> step.replace("AT", "i + " + copy))
                        .toList());
    }

    private String image() {
        String width = dice.pick("n", "n", "20", "150");
        String pitch = dice.pick("pitch", width, width, "300");
        List<Place> inputs = dice.list(
                "input",
                1 + dice.below(5),
                () -> input("(y + %d) * %s + x + %d".formatted(dice.below(3), pitch, dice.below(3))));
        String body = block(steps.some(
                dice.oneIn(4) ? withVariables(inputs, dice.pick("x", "y")) : inputs,
                List.of(element("out", out, "y * %s + x".formatted(pitch)))));
        String rows = along("y", dice.pick("rows", "4", "rows", "6"));
        return dice.oneIn(5) ? along("x", width) + rows + body : rows + along("x", width) + body;
    }

    private String taps() {
        List<Place> inputs = List.of(
                element("a", a, "%d * i + t".formatted(dice.pick(1, 1, 2))),
                element("b", b, dice.pick("t", "t", "t * pitch + i")));
        return along("i", "n") + summing(along("t", dice.pick("rows", "5", "19")), inputs, "i");
    }

    private String narrowRows() {
        int width = dice.pick(16, 8, 4, 32, 12);
        String at = "%d * i + x".formatted(width);
        String row = "AS_ROLLED for (i32 x = 0; x < %d; x++)".formatted(width);
        boolean isBlock = dice.oneIn(2);
        List<Place> inputs = List.of(
                element("a", a, at + (isBlock ? " + y * pitch" : "")),
                element("b", b, dice.pick(at, "x", "i", at + " + 1")));
        return along("i", "n / 8")
                + (isBlock
                        ? summing(along("y", "rows") + row, inputs, "i")
                        : dice.oneIn(2)
                                ? summing(row, inputs, "i")
                                : row + block(steps.some(inputs, List.of(element("out", out, at)))));
    }

    private String product() {
        return dice.oneIn(2)
                ? along("y", "rows")
                        + along("x", "n")
                        + summing(
                                along("k", dice.pick("rows", "3")),
                                List.of(element("a", a, "y * pitch + k"), element("b", b, "k * n + x")),
                                "y * n + x")
                : along("y", dice.pick("rows", "8"))
                        + summing(
                                along("k", "n"), List.of(element("a", a, "y * pitch + k"), element("b", b, "k")), "y");
    }

    private String transpose() {
        int height = dice.pick(4, 8, 3, 16);
        return "AS_ROLLED " + along("y", Integer.toString(height)) + along("x", "n")
                + block(List.of(steps.store(
                        List.of(element("a", a, "y * pitch + x")),
                        element("out", out, "%d * x + y".formatted(height)))));
    }

    private String summing(String loops, List<Place> inputs, String at) {
        Values values = new Values(dice, inputs);
        String term = dice.oneIn(2)
                ? values.any(Scalar.U32, 1)
                : dice.pick("(u32)%s * (u32)%s", "(u32)ABS(i32, (u8)%s - (u8)%s)", "(u8)((u32)%s ^ (u32)%s)")
                        .formatted(inputs.stream()
                                .map(each -> Values.converted((Scalar) each.type(), each.pattern(), Scalar.I32))
                                .toArray());
        return block(List.of(
                "u32 sum = p;",
                loops + " sum += " + term + ";",
                steps.store(List.of(new Place("sum", Scalar.U32, Use.READ, false)), element("out", out, at))));
    }

    private String index(String counter, int stride) {
        return dice.oneIn(8)
                ? "n - " + counter
                : "%d * %s + %d".formatted(dice.oneIn(3) ? 1 : stride, counter, dice.pick(0, 0, 1, 2, 3, 130));
    }

    private Place input(String index) {
        return switch (dice.below(7)) {
            case 3, 4 -> element("b", b, dice.oneIn(8) ? "1" : index);
            case 6 -> element("out", out, index);
            default -> element("a", a, index);
        };
    }

    private List<Place> withVariables(List<Place> inputs, String counter) {
        List<Place> all = new ArrayList<>(inputs);
        if (dice.oneIn(4)) {
            all.add(new Place(counter, Scalar.I32, Use.READ, false));
        }
        if (dice.oneIn(3)) {
            all.add(new Place("p", Scalar.U32, Use.READ, false));
        }
        if (dice.oneIn(8)) {
            all.add(element(
                    "b",
                    b,
                    "(u8)%s & %d"
                            .formatted(
                                    Values.converted(a, "a[" + counter + "]", Scalar.U32), dice.pick(255, 15, 127))));
        }
        return all;
    }

    private String along(String counter, String count) {
        return (dice.oneIn(8) ? "for (i32 %s = %s - 1; %1$s >= 0; %1$s--) " : "for (i32 %s = 0; %1$s < %s; %1$s++) ")
                .formatted(counter, count);
    }

    private static Place element(String array, Scalar type, String index) {
        return new Place(array + "[" + index + "]", type, Use.POINT, false);
    }

    private static String block(List<String> statements) {
        return "{\n    " + String.join("\n    ", statements) + "\n  }";
    }
}
