package hvx.testkit.c;

import hvx.testkit.c.Body.Callee;
import hvx.testkit.c.CType.Array;
import hvx.testkit.c.CType.Pointer;
import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.CType.Vector;
import hvx.testkit.c.Place.Use;
import hvx.testkit.random.Definitions;
import hvx.testkit.random.Dice;
import hvx.testkit.random.Paragraphs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A random C program with no undefined behaviour, which prints a hash of what it computes. It prints the same on any
 * little-endian machine with IEEE floats, if clang builds it with {@code -ffp-contract=off}. It needs no header.
 *
 * <p>A split program has two halves that call each other: {@code -DHALF=1} builds the one with {@code main}, and
 * {@code -DHALF=2} the other. Without the macro it is whole.
 */
public final class RandomC {
    private static final List<String> PRELUDE = Paragraphs.of(RandomC.class, "prelude.txt");

    private final Dice dice;
    private final String suffix;
    private final boolean isSplit;
    private final Types types;
    private final Definitions file = new Definitions();
    private final List<Place> globals = new ArrayList<>();
    private final List<Callee> functions = new ArrayList<>();
    private final Values values;
    private final String text;

    /** @param number sets its names apart from those of the other programs in a file */
    public RandomC(Dice dice, int number, boolean isSplit) {
        this.dice = dice;
        this.suffix = "_" + number;
        this.isSplit = isSplit;
        values = new Values(dice, globals);
        types = dice.part("types", () -> new Types(dice, suffix));
        types.structs().forEach(struct -> file.define(struct.name(), struct.definition()));
        defineGlobals();
        for (int count = 2 + dice.below(2); count > 0; count--) {
            functions.add(dice.part("function", this::defineFunction));
        }
        defineEntry();
        text = file.text();
    }

    /** One file that runs these programs in turn, each of which prints a line. */
    public static String source(List<RandomC> programs) {
        Definitions source = prelude();
        programs.forEach(program -> source.add(program.text));
        String calls = programs.stream()
                .map(program -> "  run" + program.suffix + "();\n  print_hash();\n")
                .collect(Collectors.joining());
        source.add(inHalf(1, "int main(void) {\n" + calls + "}"));
        return source.text();
    }

    /** Its own part of a {@link #source}. */
    @Override
    public String toString() {
        return text;
    }

    /** The first row has integers. Pointers come last, and start at data. */
    private void defineGlobals() {
        List<Scalar> lanes = Stream.of(Scalar.INTEGERS.subList(0, 6), Scalar.LANES, Scalar.LANES)
                .map(dice::pick)
                .toList();
        lanes.forEach(lane -> define(new Array(lane, Streams.ROW_LENGTH), "{0}", Use.POINT));
        for (int count = 3 + dice.below(4); count > 0; count--) {
            dice.part("global", () -> {
                CType type = types.object();
                return define(type, values.initializer(type, values::constant), dice.oneIn(8) ? Use.READ : Use.POINT);
            });
        }
        Values data = new Values(dice, List.copyOf(globals));
        for (int count = dice.below(3); count > 0; count--) {
            dice.part("global", () -> {
                Pointer type = Body.pointer(data);
                return define(type, data.constantAddress(type), Use.POINT);
            });
        }
    }

    private String define(CType type, String initializer, Use use) {
        String name = "g" + globals.size() + suffix;
        String declaration = (use == Use.READ ? "const " : "") + type.declare(name);
        defineInSomeHalf(name, "extern " + declaration, declaration + " = " + initializer + ";");
        globals.add(new Place(name, type, use, true));
        return name;
    }

    private Callee defineFunction() {
        Signature signature = dice.part("signature", this::signature);
        Body body = new Body(dice, signature, globals, List.copyOf(functions));
        String attributes = dice.pick("__attribute__((noinline)) ", "__attribute__((noinline)) ", "");
        String definition = attributes + signature.header() + " {\n" + body.write(types) + "}";
        defineInSomeHalf(signature.name(), signature.header(), definition);
        return new Callee(signature, body.cost());
    }

    private Signature signature() {
        CType result = dice.part("type", types::value);
        int count = dice.below(dice.oneIn(4) ? 12 : 4);
        List<CType> named =
                new ArrayList<>(dice.list("type", count, () -> dice.oneIn(5) ? Body.pointer(values) : types.value()));
        List<CType> unnamed = dice.list("type", dice.oneIn(6) ? 1 + dice.below(6) : 0, types::unnamedArgument);
        if (!unnamed.isEmpty()) {
            named.add(Scalar.I32); // What va_start names must not be promoted.
            // On x86, clang misplaces the unnamed arguments of a function that returns a long vector.
            result = result instanceof Vector ? Scalar.I32 : result;
        }
        return new Signature("f" + functions.size() + suffix, result, named, unnamed);
    }

    private void defineInSomeHalf(String name, String declaration, String definition) {
        if (isSplit) {
            file.define(name, declaration + ";\n" + inHalf(1 + dice.below(2), definition));
        } else {
            file.define(name, (dice.oneIn(4) ? "static " : "") + definition);
        }
    }

    private static String inHalf(int half, String text) {
        return "#if HALF != %d\n%s\n#endif".formatted(3 - half, text);
    }

    /** Fills the rows, calls each function a few times, and looks at the globals. */
    private void defineEntry() {
        List<String> lines = new ArrayList<>();
        for (Place row : globals) {
            if (row.isRow() && row.type() instanceof Array && dice.isKept()) {
                lines.add("fill%s(%s, sizeof %2$s, %d);"
                        .formatted(row.element() == Scalar.F32 ? "_floats" : "", row.pattern(), dice.below(1000)));
            }
        }
        lines.add("AS_WRITTEN for (i32 round = 0; round < %d; round++) {".formatted(1 + dice.below(3)));
        for (Callee callee : functions) {
            lines.addAll(dice.list(
                    "call",
                    1,
                    () -> "  "
                            + new Effects(dice, values)
                                    .keeping(
                                            callee.signature().result(),
                                            callee.signature().call(dice, values))));
        }
        lines.add("}");
        for (Place global : globals) {
            if (dice.isKept() && global.allows(Use.WRITE) && !(global.type() instanceof Pointer)) {
                lines.add(Effects.observation(global.pattern(), global.type()));
            }
        }
        String entry =
                "__attribute__((noinline)) void run%s(void) {\n  %s\n}".formatted(suffix, String.join("\n  ", lines));
        file.add(isSplit ? inHalf(1, entry) : entry);
    }

    /** The types, macros and routines that a program may use. */
    static Definitions prelude() {
        Definitions source = new Definitions();
        PRELUDE.forEach(entry -> source.define(entry.split("\n", 2)[0], entry.split("\n", 2)[1]));
        for (Scalar lane : Scalar.values()) {
            for (int lanes = 2; lanes <= Vector.MOST_LANES; lanes *= 2) {
                Vector type = new Vector(lane, lanes);
                source.define(
                        type.toString(),
                        "typedef %s %s __attribute__((vector_size(%d)));".formatted(lane, type, type.bytes()));
            }
        }
        return source;
    }
}
