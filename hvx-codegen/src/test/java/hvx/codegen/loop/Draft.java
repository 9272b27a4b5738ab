package hvx.codegen.loop;

import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;

/** The text of a random function while it is written, with its dice and its target. */
final class Draft {
    record Vector(int lanes, int laneBytes) {
        int bytes() {
            return lanes * laneBytes;
        }

        String element() {
            return "i" + Byte.SIZE * laneBytes;
        }

        String mask() {
            return "<" + lanes + " x i1>";
        }

        @Override
        public String toString() {
            return "<" + lanes + " x " + element() + ">";
        }
    }

    final Random random;
    final Target target;
    private final StringBuilder body = new StringBuilder();
    private final Set<String> declarations = new TreeSet<>();
    private int names;

    Draft(long seed) {
        // Neighbouring seeds would start alike.
        random = new Random(new Random(seed).nextLong());
        target = new Target(oneOf(Cpu.V60, Cpu.V66, Cpu.V73), oneOf(64, 128));
    }

    @SafeVarargs
    final <T> T oneOf(T... choices) {
        return choices[random.nextInt(choices.length)];
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    boolean oneIn(int count) {
        return random.nextInt(count) == 0;
    }

    /** Adds a line of these words. */
    void line(Object... words) {
        for (Object word : words) {
            body.append(body.isEmpty() || body.charAt(body.length() - 1) == '\n' ? "  " : " ")
                    .append(word);
        }
        body.append('\n');
    }

    /** Adds an instruction, and returns the name of its result. */
    String value(Object... words) {
        String name = "%v" + names++;
        body.append("  ").append(name).append(" =");
        line(words);
        return name;
    }

    void label(String name) {
        body.append(name).append(":\n");
    }

    String offset(String pointer, Object bytes) {
        return value("getelementptr i8, ptr", pointer, ", i32", bytes);
    }

    String load(Vector type, String pointer) {
        return value("load", type, ", ptr", pointer, ", align 1");
    }

    void store(Vector type, String data, String pointer) {
        line("store", type, data, ", ptr", pointer, ", align 1");
    }

    String maskedLoad(Vector type, String pointer, String mask, String otherwise) {
        String name = "@llvm.masked.load.v" + type.lanes() + type.element() + ".p0(";
        declarations.add("declare " + type + name + "ptr, " + type.mask() + ", " + type + ")");
        return value("call", type, name, "ptr align 1", pointer, ",", type.mask(), mask, ",", type, otherwise, ")");
    }

    void maskedStore(Vector type, String data, String pointer, String mask) {
        String name = "@llvm.masked.store.v" + type.lanes() + type.element() + ".p0(";
        declarations.add("declare void " + name + type + ", ptr, " + type.mask() + ")");
        line("call void", name, type, data, ", ptr align 1", pointer, ",", type.mask(), mask, ")");
    }

    /** Calls an HVX intrinsic from two registers to one. */
    String intrinsic(String name, String left, String right) {
        return intrinsic(register(), name, register() + " " + left, register() + " " + right);
    }

    /** Each argument comes with its type. */
    String intrinsic(Vector result, String name, String... arguments) {
        String callee = "@llvm.hexagon.V6." + name + (target.vectorBytes() == 128 ? ".128B(" : "(");
        return value("call", result, callee, String.join(", ", arguments), ")");
    }

    Vector register() {
        return new Vector(target.vectorBytes() / Integer.BYTES, Integer.BYTES);
    }

    /** A pointer parameter, with promises or without. */
    String pointer(String name) {
        return "ptr " + (oneIn(2) ? "noalias " : "") + (oneIn(4) ? oneOf("align 16 ", "align 128 ") : "") + name;
    }

    Source finish(String parameters) {
        return new Source(
                "random.ll",
                "define i32 @f(" + parameters + ") {\nentry:\n" + body + "}\n" + String.join("\n", declarations));
    }
}
