package hvx.testkit.c;

import hvx.testkit.c.CType.Array;
import hvx.testkit.c.CType.Member;
import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.CType.Struct;
import hvx.testkit.c.CType.Vector;
import hvx.testkit.random.Dice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The types of one program. It has few structures and vectors, so that their values meet. */
final class Types {
    private final Dice dice;
    private final List<Struct> structs = new ArrayList<>();
    private final List<Vector> vectors = new ArrayList<>();

    Types(Dice dice, String suffix) {
        this.dice = dice;
        for (int count = dice.pick(0, 0, 1, 1, 2); count > 0; count--) {
            vectors.add(dice.part("vector", this::vector));
        }
        for (int count = dice.below(4); count > 0; count--) {
            String name = "S" + structs.size() + suffix;
            structs.add(dice.part("struct", () -> dice.oneIn(5) ? union(name) : struct(name)));
        }
    }

    List<Struct> structs() {
        return structs;
    }

    /** One that can be passed and returned. */
    CType value() {
        return switch (dice.below(7)) {
            case 4 -> structs.isEmpty() ? scalar() : dice.pick(structs);
            case 5, 6 -> vectors.isEmpty() ? scalar() : dice.pick(vectors);
            default -> scalar();
        };
    }

    CType object() {
        CType element = value();
        return dice.oneIn(5) ? new Array(element, 1 + dice.below(element instanceof Scalar ? 9 : 2)) : element;
    }

    /** One that the default promotions leave as it is. */
    CType unnamedArgument() {
        // For Linux, clang passes some small structures in memory, and then reads them from registers.
        List<Struct> large =
                structs.stream().filter(struct -> leastBits(struct) > Long.SIZE).toList();
        return dice.oneIn(3) && !large.isEmpty()
                ? dice.pick(large)
                : dice.pick(List.of(Scalar.I32, Scalar.U32, Scalar.I64, Scalar.F64));
    }

    private static int leastBits(CType type) {
        if (type instanceof Struct struct && !struct.isUnion()) {
            return struct.members().stream()
                    .mapToInt(member -> member.width() > 0 ? member.width() : leastBits(member.type()))
                    .sum();
        } else if (type instanceof Array array) {
            return array.length() * leastBits(array.element());
        }
        return type instanceof Scalar scalar ? scalar.bits : 0;
    }

    private Scalar scalar() {
        return dice.pick(Scalar.ANY);
    }

    private Vector vector() {
        Scalar lane = dice.pick(Scalar.LANES);
        // Hexagon's registers do not hold vectors of 64-bit lanes, so a long one is much code and tests little.
        int bytes = lane.bits == Long.SIZE ? dice.pick(16, 32) : dice.pick(8, 4, 16, 32, 64, 64, 128, 128, 128, 256);
        return new Vector(lane, Math.max(2, Math.min(lane.isFloat() ? 64 : 256, bytes) * Byte.SIZE / lane.bits));
    }

    private Struct struct(String name) {
        List<Member> members = IntStream.range(0, 1 + dice.below(5))
                .mapToObj(index -> dice.part("member", () -> member("m" + index)))
                .toList();
        return new Struct(name, members, false, dice.oneIn(5));
    }

    private Member member(String name) {
        Scalar integer = dice.pick(Scalar.INTEGERS);
        return switch (dice.below(8)) {
            case 3, 4, 5 -> new Member(name, integer, 1 + dice.below(integer.bits));
            case 6 -> new Member(name, new Array(integer, dice.pick(2, 3, 5, 7, 33)), 0);
            case 7 -> new Member(name, dice.oneIn(3) || structs.isEmpty() ? value() : dice.pick(structs), 0);
            default -> new Member(name, scalar(), 0);
        };
    }

    private Struct union(String name) {
        Scalar whole = dice.pick(List.of(Scalar.U32, Scalar.U64));
        List<Member> members = new ArrayList<>(List.of(new Member("m0", whole, 0)));
        for (Scalar part : List.of(Scalar.U8, Scalar.I16, Scalar.I32, Scalar.F32, Scalar.F64)) {
            if (part.bits <= whole.bits && dice.oneIn(2)) {
                CType type = part.bits == whole.bits ? part : new Array(part, whole.bits / part.bits);
                members.add(new Member("m" + members.size(), type, 0));
            }
        }
        return new Struct(name, members, true, false);
    }
}
