package hvx.sim.verify.planted;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Bugs that show at only one value of the data, one size, or one alignment of a pointer or of two to each other. */
final class Needles {
    private static final int LARGEST_SIZE = 1800;

    private final Sample sample;
    private final List<Call> usual;
    private final Random random;

    Needles(Sample sample, List<Call> usual, Random random) {
        this.sample = sample;
        this.usual = usual;
        this.random = random;
    }

    /** Without end; a kernel that has no size or no element to read gets other kinds. */
    Stream<Bug> stream() {
        return Stream.generate(() -> switch (random.nextInt(7)) {
                    case 0, 1, 2 -> value();
                    case 3, 4 -> size();
                    default -> sample.mayOverlap() && random.nextBoolean() ? distance() : alignment();
                })
                .flatMap(Optional::stream);
    }

    private Optional<Bug> value() {
        int pointer = 1 + random.nextInt(2);
        Sample.Parameter parameter = sample.pointer(pointer);
        Pattern read = Pattern.compile("(?<![\\w&])" + parameter.name() + "\\[[^\\[\\]]*]");
        int reads = (int) read.matcher(sample.code()).results().count();
        if (reads == 0) {
            return Optional.empty();
        }
        int bits = Byte.SIZE * parameter.bytes();
        long number = random.nextLong() >> (Long.SIZE - (parameter.isFloat() ? 12 : bits - random.nextInt(bits / 4)));
        long value = parameter.isUnsigned() ? number & ((1L << bits) - 1) : number;
        long stored = parameter.isFloat() ? Float.floatToIntBits(value / 256f) : value;
        long wanted = stored & ((1L << bits) - 1);
        String test = parameter.isFloat()
                ? pick("x_ == %d / 256.f", "x_ * 256 - 5000 == %d - 5000").formatted(value)
                : equality("x_", value);
        String wrong = parameter.isFloat() ? test + " ? -x_ : x_" : "x_ ^ ((" + test + ") & 1) * 85";
        String code = Mutations.replace(
                sample.code(), read, random.nextInt(reads), "({ __auto_type x_ = $0; " + wrong + "; })");
        IntFunction<Stream<Call>> sprinkled = step -> longest()
                .map(call -> call.withData(
                        pointer, old -> random.nextInt(4) == 0 ? wanted + step : old == wanted ? old ^ 2 : old));
        Stream<Call> without = usual.stream()
                .map(call -> call.withOverlap(false).withData(pointer, old -> old == wanted ? old ^ 2 : old));
        return bug(Bug.Kind.ONE_VALUE, code, sprinkled, 1, without);
    }

    private Optional<Bug> size() {
        if (sample.parameters().size() <= Call.POINTERS || !sample.list("n").isEmpty()) {
            return Optional.empty();
        }
        int size = random.nextInt(2, random.nextBoolean() ? LARGEST_SIZE : 400);
        return when(
                Bug.Kind.ONE_SIZE,
                random.nextInt(3) == 0 ? "(u32)n * n == " + size * size : equality("n", size),
                step -> longest().map(call -> call.withSize(size + step)),
                1,
                call -> call.n() == size);
    }

    private Optional<Bug> alignment() {
        int pointer = random.nextInt(2);
        int granule = sample.alignment(pointer);
        int offset = random.nextInt(Call.BLOCK) & -granule;
        return granule == Call.BLOCK
                ? Optional.empty()
                : when(
                        Bug.Kind.ONE_ALIGNMENT,
                        "(u32)%s %% 128 == %d".formatted(name(pointer), offset),
                        step -> longest().map(call -> call.withOffset(pointer, offset + step)),
                        granule,
                        call -> call.offsets().get(pointer) == offset);
    }

    private Optional<Bug> distance() {
        int distance = random.nextInt(-300, 300);
        return when(
                Bug.Kind.ONE_ALIGNMENT,
                "(u32)%s - (u32)%s == %d".formatted(name(0), name(1), distance),
                step -> longest().map(call -> call.withOverlap(true)
                        .withOffset(0, call.offsets().get(1) + distance + step)),
                1,
                call -> call.offsets().get(0) - call.offsets().get(1) == distance);
    }

    /** Under a condition, the last element is dropped, the input is read one further on, or a constant is one more. */
    private Optional<Bug> when(
            Bug.Kind kind, String condition, IntFunction<Stream<Call>> near, int step, Predicate<Call> meets) {
        Pattern number = Pattern.compile(Mutations.NUMBER + "(?![\\s\\S]*void kernel)");
        int numbers = (int) number.matcher(sample.code()).results().count();
        String effect = pick("n -= needle;", name(1) + " += needle;", "");
        String code = effect.isEmpty() && numbers > 0
                ? Mutations.replace(sample.code(), number, random.nextInt(numbers), "($1 + needle)")
                : sample.code();
        return bug(
                kind,
                Sample.startingWith("int needle = " + condition + "; " + effect, code),
                near,
                step,
                usual.stream().filter(meets.negate()));
    }

    private Optional<Bug> bug(Bug.Kind kind, String code, IntFunction<Stream<Call>> near, int step, Stream<Call> far) {
        List<Call> hiding = Stream.concat(
                        IntStream.of(-step, step).mapToObj(near).flatMap(calls -> calls), far)
                .toList();
        return Optional.of(new Bug(
                kind,
                Mutations.changedLine(sample.code(), code),
                code,
                near.apply(0).toList(),
                hiding));
    }

    /** The second form leaves the number itself nowhere in the code. */
    private String equality(String variable, long value) {
        return random.nextBoolean()
                ? "%s == %d".formatted(variable, value)
                : "(%s / 7 == %d) & (%s %% 7 == %d)".formatted(variable, value / 7, variable, value % 7);
    }

    /** One of each kind of data, with the buffers apart. */
    private Stream<Call> longest() {
        return usual.stream().limit(3).map(call -> call.withOverlap(false));
    }

    private String name(int pointer) {
        return sample.pointer(pointer).name();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
