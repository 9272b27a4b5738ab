package hvx.testkit.c;

import hvx.testkit.c.CType.Array;
import hvx.testkit.c.CType.Member;
import hvx.testkit.c.CType.Pointer;
import hvx.testkit.c.CType.Scalar;
import hvx.testkit.c.CType.Struct;
import hvx.testkit.c.CType.Vector;
import java.util.stream.Stream;

/**
 * A variable, or something that is reached from one.
 *
 * @param pattern its text, in which {@code [#N]} stands for any index below N
 * @param isGlobal whether it outlives every function
 */
record Place(String pattern, CType type, Use use, boolean isGlobal) {
    /** What may be done with it. Each allows what those before it do. */
    enum Use {
        READ,
        WRITE,
        POINT
    }

    boolean allows(Use wanted) {
        return use.compareTo(wanted) >= 0;
    }

    /** Whether it is an array or a pointer for a loop to walk along. */
    boolean isRow() {
        return (type instanceof Array array && array.length() >= Streams.REACH)
                || (type instanceof Pointer pointer && pointer.reach() >= Streams.REACH);
    }

    /** For an array or a pointer. */
    CType element() {
        return type instanceof Array array ? array.element() : ((Pointer) type).target();
    }

    /** Itself, and its members, elements, lanes and targets at all depths. */
    Stream<Place> withParts() {
        return Stream.concat(Stream.of(this), parts().flatMap(Place::withParts));
    }

    private Stream<Place> parts() {
        if (type instanceof Array array) {
            return Stream.of(part("[#" + array.length() + "]", array.element(), use));
        } else if (type instanceof Pointer pointer) {
            return Stream.of(part("[#" + pointer.reach() + "]", pointer.target(), use));
        } else if (type instanceof Vector vector) {
            return Stream.of(part("[#" + vector.lanes() + "]", vector.lane(), Use.WRITE));
        } else if (type instanceof Struct struct) {
            return struct.members().stream()
                    .map(member -> part("." + member.name(), member.type(), useOf(struct, member)));
        }
        return Stream.empty();
    }

    /** A float in a union is never written, since the bits of a NaN differ between machines. */
    private static Use useOf(Struct struct, Member member) {
        CType element = member.type() instanceof Array array ? array.element() : member.type();
        if (struct.isUnion() && element instanceof Scalar scalar && scalar.isFloat()) {
            return Use.READ;
        }
        return struct.isUnion() || struct.isPacked() || member.width() > 0 ? Use.WRITE : Use.POINT;
    }

    private Place part(String suffix, CType partType, Use most) {
        return new Place(pattern + suffix, partType, allows(most) ? most : use, isGlobal);
    }
}
