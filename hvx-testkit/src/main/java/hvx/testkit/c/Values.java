package hvx.testkit.c;

import hvx.testkit.c.CType.Array;
import hvx.testkit.c.CType.Pointer;
import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.CType.Struct;
import hvx.testkit.c.CType.Vector;
import hvx.testkit.c.Place.Use;
import hvx.testkit.random.Dice;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Writes expressions of any type over some variables. None has an effect, so the order of evaluation never matters, and
 * each is in parentheses unless it needs none.
 */
record Values(Dice dice, List<Place> variables) {
    private static final Pattern INDEX = Pattern.compile("#(\\d+)");

    String any(CType type, int depth) {
        return dice.part("expression", () -> {
            if (type instanceof Pointer pointer) {
                return address(pointer, place -> true);
            } else if (depth <= 0 || dice.below(12) == 0) {
                return leaf(type);
            } else if (type instanceof Scalar scalar) {
                return new ScalarOperations(dice, this, depth - 1).any(scalar);
            } else if (type instanceof Vector vector) {
                return new VectorOperations(dice, this, depth - 1).any(vector);
            }
            return dice.oneIn(2)
                    ? choice(type, 0)
                    : "((%s)%s)".formatted(type, initializer(type, each -> any(each, 0)));
        });
    }

    String choice(CType type, int depth) {
        return "(%s ? %s : %s)".formatted(any(Scalar.U1, depth + 1), any(type, depth), any(type, depth));
    }

    /** Any scalar as any other. A float that the integer cannot hold gives 0. */
    static String converted(Scalar from, String value, Scalar to) {
        if (from == to) {
            return value;
        } else if (from.isFloat() && to.isInteger()) {
            return "(%s)TO_%s(%s)".formatted(to, to.bits >= Integer.SIZE ? to.name() : "I32", value);
        }
        return "(" + to + ")" + value;
    }

    private String leaf(CType type) {
        Optional<Place> same = dice.below(10) == 0
                ? Optional.empty()
                : find(place -> place.type().equals(type));
        if (type instanceof Scalar scalar && dice.oneIn(same.isPresent() ? 3 : 1)) {
            return find(place -> place.type() instanceof Scalar)
                    .map(place -> converted((Scalar) place.type(), read(place), scalar))
                    .orElseGet(() -> constant(type));
        } else if (type instanceof Vector vector && same.isEmpty() && dice.oneIn(2)) {
            return "((%s){0} + %s)".formatted(vector, "(" + vector.lane() + ")" + any(vector.lane(), 0));
        }
        return same.map(this::read).orElseGet(() -> constant(type));
    }

    /** The cast keeps a bit-field from being promoted to a signed type. */
    private String read(Place place) {
        return (place.type() instanceof Scalar && place.use() == Use.WRITE ? "(" + place.type() + ")" : "")
                + text(place);
    }

    /** Each variable that has such a place is as likely as any other. */
    Optional<Place> find(Predicate<Place> wanted) {
        List<Place> owners = variables.stream()
                .filter(variable -> variable.withParts().anyMatch(wanted))
                .toList();
        return dice.part(
                "place",
                () -> owners.isEmpty()
                        ? Optional.empty()
                        : Optional.of(dice.pick(
                                dice.pick(owners).withParts().filter(wanted).toList())));
    }

    /** The place, with its indexes chosen. */
    String text(Place place) {
        return INDEX.matcher(place.pattern()).replaceAll(bound -> index(Integer.parseInt(bound.group(1))));
    }

    String index(int bound) {
        return dice.part(
                "index",
                () -> bound > 1 && dice.oneIn(3)
                        ? "(u32)%s %% %d".formatted(any(Scalar.U32, 0), bound)
                        : Integer.toString(dice.below(bound)));
    }

    /** A pointer's type is always made from a global that it can point to, so there is one. */
    String address(Pointer type, Predicate<Place> livesLongEnough) {
        if (type.reach() == 1) {
            Predicate<Place> fits =
                    place -> place.allows(Use.POINT) && place.type().equals(type.target());
            return "&" + text(find(fits.and(livesLongEnough)).orElseThrow());
        }
        Place row = find(livesLongEnough.and(
                        place -> place.isRow() && place.element().equals(type.target())))
                .orElseThrow();
        return row.type() instanceof Array array
                ? "&%s[%s]".formatted(row.pattern(), index(array.length() - type.reach()))
                : row.pattern();
    }

    /** For a global's initializer, where no variable is a pointer. */
    String constantAddress(Pointer type) {
        Place place = find(each -> each.allows(Use.POINT)
                        && (type.reach() == 1
                                ? each.type().equals(type.target())
                                : each.isRow() && each.element().equals(type.target())))
                .orElseThrow();
        return type.reach() == 1
                ? "&" + INDEX.matcher(place.pattern()).replaceAll("0")
                : place.pattern() + " + " + dice.below(8);
    }

    String constant(CType type) {
        if (!(type instanceof Scalar scalar)) {
            return "((%s)%s)".formatted(type, initializer(type, this::constant));
        }
        long number = dice.number();
        if (scalar.isFloat()) {
            String scale = dice.pick("", "", "e-1", "e-3", "e-44", "e18", "e19");
            return "(%s)%d.0%s".formatted(scalar, number, scale);
        }
        long wrapped = scalar.isSigned() ? number << -scalar.bits >> -scalar.bits : number & -1L >>> -scalar.bits;
        if (wrapped >= 0 && scalar.bits < Long.SIZE) {
            return wrapped + (scalar == Scalar.U32 ? "u" : "");
        }
        return "(%s)%s".formatted(scalar, wrapped == Long.MIN_VALUE ? "0x8000000000000000" : Long.toString(wrapped));
    }

    /** What may follow the {@code =} of a declaration. A long vector or array gets constants after its first elements. */
    String initializer(CType type, Function<Scalar, String> element) {
        if (type instanceof Scalar scalar) {
            return element.apply(scalar);
        } else if (type instanceof Struct struct) {
            return struct.members().stream()
                    .limit(struct.isUnion() ? 1 : Long.MAX_VALUE)
                    .map(member -> initializer(member.type(), element))
                    .collect(Collectors.joining(", ", "{", "}"));
        }
        CType each = type instanceof Vector vector ? vector.lane() : ((Array) type).element();
        int length = type instanceof Vector vector ? vector.lanes() : ((Array) type).length();
        int step = dice.below(2) == 0 || !(each instanceof Scalar) ? 0 : 1 + dice.below(1000);
        return IntStream.range(0, step == 0 ? Math.min(length, 1 + dice.below(3)) : length)
                .mapToObj(index ->
                        index < 3 ? initializer(each, element) : Integer.toString(index * index * step % 255 - 99))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
