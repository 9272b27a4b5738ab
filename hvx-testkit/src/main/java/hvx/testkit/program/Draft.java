package hvx.testkit.program;

import hvx.testkit.random.Definitions;
import hvx.testkit.random.Dice;

/** The lines of a function being written. No value has an effect, so those that nothing uses are left out. */
final class Draft {
    final Dice dice;
    final int vectorBytes;

    private final Definitions lines = new Definitions();
    private String block = "";
    private int names;

    Draft(Dice dice, int vectorBytes) {
        this.dice = dice;
        this.vectorBytes = vectorBytes;
        start(label());
    }

    Kind scalarKind() {
        return new Kind(0, dice.pick(32, 32, 32, 32, 32, 64, 64, 64, 8, 16, 1, 7, 24, 33, 48));
    }

    Kind registerKind() {
        int bits = dice.pick(32, 16, 8);
        return new Kind(Byte.SIZE * vectorBytes / bits, bits);
    }

    Kind vectorKind() {
        Kind register = registerKind();
        return switch (dice.below(8)) {
            case 4, 5 -> new Kind(2 * register.lanes(), register.bits());
            case 6 -> new Kind(dice.pick(2, 3, 4, 5, 8), dice.pick(8, 16, 32, 64, 12));
            case 7 -> new Kind(register.lanes() / 2 + dice.below(register.lanes()), register.bits());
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

    void line(String instruction) {
        lines.add("  " + instruction);
    }

    String value(String operation) {
        String name = name();
        lines.define(name.substring(1), "  " + name + " = " + operation);
        return name;
    }

    void redefine(String name, String operation) {
        lines.redefine(name.substring(1), "  " + name + " = " + operation);
    }

    void branch(String condition, String ifTrue, String ifFalse) {
        line("br i1 %s, label %%%s, label %%%s".formatted(condition, ifTrue, ifFalse));
    }

    void jump(String label) {
        line("br label %" + label);
    }

    String offset(String pointer, String bytes) {
        return value("getelementptr i8, ptr " + pointer + ", i32 " + bytes);
    }

    String text() {
        return lines.text();
    }
}
