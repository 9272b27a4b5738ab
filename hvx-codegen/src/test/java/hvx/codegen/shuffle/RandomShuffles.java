package hvx.codegen.shuffle;

import hvx.codegen.shuffle.Program.Vector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws a function of shuffles, with some casts, lane moves, lane-wise work and stores between them. */
final class RandomShuffles {
    private static final List<String> ELEMENTS =
            List.of("i8", "i8", "i16", "i16", "i32", "i32", "i64", "half", "float");
    private static final int MOST_BYTES = 1024;

    private final Random random;
    private final int vectorBytes;
    private final Program program = new Program();

    private RandomShuffles(long seed, int vectorBytes) {
        this.random = new Random(seed * 0x9e3779b97f4a7c15L);
        this.vectorBytes = vectorBytes;
    }

    static String text(long seed, int vectorBytes) {
        return new RandomShuffles(seed, vectorBytes).draw();
    }

    private String draw() {
        String element = any(ELEMENTS);
        int lanes = lanes(element);
        for (int round = random.nextInt(3); round >= 0; round--) {
            Vector value = program.load(lanes, element);
            for (int step = random.nextInt(4); step >= 0; step--) {
                value = step(value);
                if (random.nextInt(6) == 0) {
                    program.store(value);
                }
            }
            program.store(value);
        }
        // Whatever else is poison, this is not.
        program.store(program.load(4, "i8"));
        return program.text(random.nextBoolean());
    }

    private Vector step(Vector value) {
        return switch (random.nextInt(10)) {
            case 0 -> recast(value);
            case 1 -> moveLane(value);
            case 2 -> workOnFields(value);
            case 3 -> workBetweenShuffles(value);
            case 4 -> select(value);
            default -> shuffle(value);
        };
    }

    private Vector shuffle(Vector value) {
        Vector other = partner(value);
        int lanes = random.nextBoolean()
                ? lanes(value.element())
                : value.lanes() * (value.bytes() < MOST_BYTES / 2 ? 1 + random.nextInt(2) : 1);
        int range = value.lanes() * (1 + random.nextInt(2));
        IntUnaryOperator pattern = pattern(lanes, range);
        int open = random.nextInt(4) == 0 ? random.nextInt(90) : 0;
        return program.shuffle(
                value,
                other,
                lanes,
                lane -> random.nextInt(100) < open ? -1 : Math.floorMod(pattern.applyAsInt(lane), range));
    }

    private IntUnaryOperator pattern(int lanes, int range) {
        int start = random.nextBoolean() ? 0 : random.nextInt(range);
        int factor = 2 + random.nextInt(7);
        int bit = 1 << random.nextInt(5);
        List<Integer> permutation =
                new ArrayList<>(IntStream.range(0, range).boxed().toList());
        Collections.shuffle(permutation, random);
        return any(List.<IntUnaryOperator>of(
                lane -> start + lane,
                lane -> start,
                lane -> start - 1 - lane,
                lane -> start % factor + factor * lane,
                lane -> lane % factor * (range / factor) + lane / factor,
                lane -> lane / factor,
                lane -> start + lane / factor * factor + factor - 1 - lane % factor,
                lane -> lane % factor + start,
                lane -> lane ^ start,
                lane -> (lane & ~bit) + ((lane & bit) == 0 ? 0 : range / 2),
                lane -> lane + (random.nextBoolean() ? range / 2 : 0),
                lane -> lane >= start && lane < start + lanes / factor ? range / 2 + lane - start : lane,
                lane -> permutation.get(lane % range),
                lane -> random.nextInt(range)));
    }

    private Vector partner(Vector like) {
        boolean isInteger = like.element().startsWith("i");
        return switch (random.nextInt(isInteger ? 8 : 5)) {
            case 0 -> like;
            case 1 -> new Vector("zeroinitializer", like.lanes(), like.element());
            case 5 ->
                new Vector(
                        "splat (" + like.element() + " " + random.nextInt(-128, 128) + ")",
                        like.lanes(),
                        like.element());
            case 6 ->
                new Vector(
                        listed(like.lanes(), lane -> like.element() + " " + random.nextInt(-128, 128)),
                        like.lanes(),
                        like.element());
            case 7 -> splatOfArgument(like);
            default -> program.load(like.lanes(), like.element());
        };
    }

    private Vector splatOfArgument(Vector like) {
        String scalar = like.element().equals("i32")
                ? "%x"
                : program.define((like.element().equals("i64") ? "sext" : "trunc") + " i32 %x to " + like.element());
        Vector first = program.define(
                like.lanes(),
                like.element(),
                "insertelement " + like.type() + " poison, " + like.element() + " " + scalar + ", i32 0");
        return program.shuffle(first, like.lanes(), lane -> 0);
    }

    private Vector recast(Vector value) {
        String element = any(ELEMENTS.stream()
                .filter(each -> value.bytes() % Program.width(each) == 0)
                .toList());
        return program.cast("bitcast", value, value.bytes() / Program.width(element), element);
    }

    private Vector moveLane(Vector value) {
        Vector other = program.load(lanes(value.element()), value.element());
        String lane = program.define("extractelement " + other + ", i32 " + random.nextInt(other.lanes()));
        int index = random.nextBoolean() ? 0 : random.nextInt(value.lanes());
        return program.define(
                value.lanes(),
                value.element(),
                "insertelement " + value + ", " + value.element() + " " + lane + ", i32 " + index);
    }

    private Vector select(Vector value) {
        String mask = listed(value.lanes(), lane -> "i1 " + random.nextBoolean());
        return program.define(
                value.lanes(),
                value.element(),
                "select <" + value.lanes() + " x i1> " + mask + ", " + value + ", " + partner(value));
    }

    /** Parts the even lanes from the odd, works on each, and zips them. */
    private Vector workOnFields(Vector value) {
        int half = (value.lanes() + 1) / 2;
        long work = random.nextLong();
        Vector even = work(program.shuffle(value, value, half, lane -> 2 * lane), work);
        Vector odd = work(
                program.shuffle(value, value, half, lane -> 2 * lane + 1), random.nextInt(4) == 0 ? work + 1 : work);
        return program.shuffle(even, odd, 2 * half, lane -> lane % 2 * half + lane / 2);
    }

    private Vector workBetweenShuffles(Vector value) {
        int lanes = value.lanes();
        int shift = random.nextInt(lanes);
        IntUnaryOperator mask = random.nextBoolean() ? lane -> lanes - 1 - lane : lane -> (lane + shift) % lanes;
        Vector left = program.shuffle(value, lanes, mask);
        Vector right = program.shuffle(program.load(lanes, value.element()), lanes, mask);
        return value.element().startsWith("i")
                ? work(program.binary("sub", left, right), random.nextLong())
                : work(left, 0);
    }

    private Vector work(Vector value, long kind) {
        int lanes = value.lanes();
        if (!value.element().startsWith("i")) {
            return program.define(lanes, value.element(), "fneg " + value);
        }
        Vector other = partner(value);
        return switch (Math.floorMod(kind, 5)) {
            case 0 -> program.binary(random.nextBoolean() ? "add nuw" : "add", value, other);
            case 1 ->
                program.binary("udiv", value, new Vector("splat (" + value.element() + " 3)", lanes, value.element()));
            case 2 ->
                program.define(
                        lanes,
                        value.element(),
                        "call " + value.type() + " @llvm.smax.v" + lanes + value.element() + "(" + value + ", " + other
                                + ")");
            case 3 ->
                program.define(
                        lanes,
                        value.element(),
                        "select "
                                + program.binary("icmp ult", value, other)
                                        .toString()
                                        .replace(value.element(), "i1") + ", " + value + ", " + other);
            default ->
                Program.width(value.element()) > 2
                        ? program.binary("xor", value, other)
                        : program.cast(
                                "trunc",
                                program.binary(
                                        "mul",
                                        program.cast("sext", value, lanes, "i32"),
                                        program.cast("zext", other, lanes, "i32")),
                                lanes,
                                value.element());
        };
    }

    private int lanes(String element) {
        int perRegister = vectorBytes / Program.width(element);
        return switch (random.nextInt(4)) {
            case 0 -> 1 + random.nextInt(3 * perRegister);
            case 1 -> perRegister >> (1 + random.nextInt(3));
            default -> perRegister * (1 + random.nextInt(4));
        };
    }

    private static String listed(int lanes, IntFunction<String> element) {
        return IntStream.range(0, lanes).mapToObj(element).collect(Collectors.joining(", ", "<", ">"));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
