package hvx.testkit.c;

import hvx.testkit.c.CType.Array;
import hvx.testkit.c.CType.Pointer;
import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.CType.Struct;
import hvx.testkit.c.CType.Vector;
import hvx.testkit.c.Place.Use;
import hvx.testkit.random.Dice;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes the statements that hold no others. */
record Effects(Dice dice, Values values) {
    String assignment() {
        Place target = target(place -> !(place.type() instanceof Array));
        String value = target.type() instanceof Pointer pointer
                ? values.address(pointer, place -> place.isGlobal() || !target.isGlobal())
                : values.any(target.type(), dice.below(4));
        return values.text(target) + " = " + value + ";";
    }

    /** What makes phis of constants, and of each other. */
    String constantOrSwap() {
        Place first = target(place -> place.type() instanceof Scalar && isLocalVariable(place));
        if (!dice.oneIn(3)) {
            return first.pattern() + " = " + values.constant(first.type()) + ";";
        }
        Place second = target(place -> place.type().equals(first.type()) && isLocalVariable(place));
        return "{ %s t = %s; %2$s = %s; %3$s = t; }".formatted(first.type(), first.pattern(), second.pattern());
    }

    String update() {
        Place target = target(Effects::isInteger);
        Scalar type = (Scalar) target.type();
        String operator = dice.pick("+=", "-=", "*=", "^=", "|=", "&=");
        return "%s %s (%s)%s;"
                .formatted(values.text(target), operator, type.wrapping(), values.any(type, dice.below(3)));
    }

    String volatileOrAtomic() {
        Place target = target(place -> isInteger(place) && place.allows(Use.POINT));
        String operands =
                "%s *to = &%s, t = %s;".formatted(target.type(), values.text(target), values.any(target.type(), 1));
        String access =
                switch (dice.below(5)) {
                    case 0 -> "*(volatile %s *)to = t".formatted(target.type());
                    case 1 -> "t = *(volatile %s *)to".formatted(target.type());
                    case 2 -> "t = __atomic_exchange_n(to, t, __ATOMIC_RELAXED)";
                    case 3 ->
                        "SEE(__atomic_compare_exchange_n(to, &t, %s, 0, __ATOMIC_SEQ_CST, __ATOMIC_RELAXED))"
                                .formatted(values.any(target.type(), 0));
                    default ->
                        "t = __atomic_fetch_%s(to, t, __ATOMIC_SEQ_CST)"
                                .formatted(dice.pick("add", "sub", "xor", "nand", "max", "min"));
                };
        return "{ %s %s; %s }".formatted(operands, access, observation("t", target.type()));
    }

    /** Bytes come only from integers, whose bits are the same on each machine. */
    String bulkAccess() {
        String size = dice.oneIn(4) ? values.index(100) : dice.pick("1", "3", "8", "23", "64", "128", "200");
        return switch (dice.below(3)) {
            case 0 -> "__builtin_memset(%s, %s, %s);".formatted(bytes(), values.any(Scalar.U8, 0), size);
            case 1 -> "__builtin_memmove(%s, %s, %s);".formatted(bytes(), bytes(), size);
            default -> misalignedAccess();
        };
    }

    private String misalignedAccess() {
        Place place = target(each -> isInteger(each)
                || (each.type() instanceof Vector vector && vector.lane().isInteger()));
        return dice.oneIn(2)
                ? "{ %s t = %s; __builtin_memcpy(%s, &t, sizeof t); }"
                        .formatted(place.type(), values.any(place.type(), 1), bytes())
                : "{ %s t; __builtin_memcpy(&t, %s, sizeof t); %s = t; }"
                        .formatted(place.type(), bytes(), values.text(place));
    }

    private String bytes() {
        Place row = values.find(place -> place.isRow() && ((Scalar) place.element()).isInteger())
                .orElseThrow();
        return "(u8 *)%s + %s".formatted(row.pattern(), values.index(Streams.REACH - Vector.MOST_LANES));
    }

    String variableLengthArray() {
        Scalar type = dice.pick(Scalar.INTEGERS);
        return "{ u32 n = 1 + %s; %s t[n]; fill(t, sizeof t, n); t[%s %% n] = %s; see_bytes(t, sizeof t); }"
                .formatted(values.index(20), type, values.any(Scalar.U32, 0), values.any(type, 1));
    }

    /** Keeps the result of a call, which is made before the place is worked out. */
    String keeping(CType type, String call) {
        return "{ %s = %s; %s }"
                .formatted(
                        type.declare("t"),
                        call,
                        values.find(place ->
                                        place.allows(Use.WRITE) && place.type().equals(type))
                                .filter(place -> dice.oneIn(2))
                                .map(place -> values.text(place) + " = t;")
                                .orElseGet(() -> observation("t", type)));
    }

    /** Adds a value to the program's hash, without its padding, its addresses or the bits of its NaNs. */
    static String observation(String value, CType type) {
        if (type instanceof Scalar scalar) {
            return "SEE%s(%s);"
                    .formatted(scalar.isFloat() ? "_" + scalar.name() : scalar.bits == Long.SIZE ? "_U64" : "", value);
        } else if (type instanceof Vector vector) {
            return "{ %s seen = %s; see_%s(&seen, sizeof seen); }"
                    .formatted(vector, value, vector.lane().isFloat() ? "floats" : "bytes");
        } else if (type instanceof Struct struct) {
            return struct.members().stream()
                    .limit(struct.isUnion() ? 1 : Long.MAX_VALUE)
                    .map(member -> observation(value + "." + member.name(), member.type()))
                    .collect(Collectors.joining(" "));
        } else if (!(type instanceof Array array)) {
            return "";
        } else if (array.element() instanceof Scalar scalar && scalar != Scalar.F64) {
            return "see_%s(%s, sizeof %2$s);".formatted(scalar.isFloat() ? "floats" : "bytes", value);
        } else {
            return IntStream.range(0, array.length())
                    .mapToObj(index -> observation(value + "[" + index + "]", array.element()))
                    .collect(Collectors.joining(" "));
        }
    }

    /** Each function has an integer variable. */
    private Place target(Predicate<Place> wanted) {
        return values.find(wanted.and(place -> place.allows(Use.WRITE))).orElseThrow();
    }

    private static boolean isInteger(Place place) {
        return place.type() instanceof Scalar scalar && scalar.isInteger();
    }

    private boolean isLocalVariable(Place place) {
        return !place.isGlobal() && values.variables().contains(place);
    }
}
