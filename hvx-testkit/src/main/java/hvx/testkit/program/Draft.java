package hvx.testkit.program;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/** The lines of a function being written, and the dice. */
final class Draft {
    final int vectorBytes;

    private final SplittableRandom random;
    private final List<String> lines = new ArrayList<>();
    private String block = "";
    private int names;

    Draft(long seed, int vectorBytes) {
        this.random = new SplittableRandom(seed);
        this.vectorBytes = vectorBytes;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int cases) {
        return below(cases) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return choices[below(choices.length)];
    }

    int pick(int... choices) {
        return choices[below(choices.length)];
    }

    /** Favours the numbers at which instructions and rules change. */
    long number() {
        long power = 1L << (oneIn(4) ? below(Long.SIZE) : below(Integer.SIZE));
        return switch (below(6)) {
            case 0 -> random.nextLong();
            case 1 -> power;
            case 2 -> power - 1;
            case 3 -> -power - below(2);
            default -> below(70) - 20L;
        };
    }

    Kind scalarKind() {
        return new Kind(0, pick(32, 32, 32, 32, 32, 64, 64, 8, 16, 1, 7, 24, 33, 48));
    }

    Kind registerKind() {
        int bits = pick(8, 16, 32);
        return new Kind(Byte.SIZE * vectorBytes / bits, bits);
    }

    Kind vectorKind() {
        Kind register = registerKind();
        return switch (below(6)) {
            case 0 -> new Kind(2 * register.lanes(), register.bits());
            case 1 -> new Kind(pick(2, 3, 4, 5, 8), pick(8, 16, 32, 64, 12));
            case 2 -> new Kind(register.lanes() / 2 + below(register.lanes()), register.bits());
            default -> register;
        };
    }

    String label() {
        return "b" + names++;
    }

    String name() {
        return "%v" + names++;
    }

    void start(String label) {
        block = label;
        lines.add(label + ":");
    }

    String block() {
        return block;
    }

    /** Returns the number of the line. */
    int line(String instruction) {
        lines.add("  " + instruction);
        return lines.size() - 1;
    }

    void rewrite(int line, String instruction) {
        lines.set(line, "  " + instruction);
    }

    String value(String operation) {
        String name = name();
        line(name + " = " + operation);
        return name;
    }

    String offset(String pointer, String bytes) {
        return value("getelementptr i8, ptr " + pointer + ", i32 " + bytes);
    }

    String text() {
        return String.join("\n", lines) + "\n";
    }
}
