package hvx.core.check;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;

/**
 * The signature of a generic intrinsic, in terms of one type T: that of the first {@link Role#T} among its result and
 * parameters.
 */
record IntrinsicShape(Domain domain, List<Role> resultAndParameters) {
    /** A row gives the result, the parameters, what T may be, and then the intrinsics. */
    private static final Map<String, IntrinsicShape> BY_FAMILY = table("""
            T T | INTEGERS | ctpop bitreverse
            T T | BYTE_PAIRS | bswap
            T T FLAG | INTEGERS | abs ctlz cttz
            T T T | INTEGERS | smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat sshl.sat ushl.sat expect
            T T T T | INTEGERS | fshl fshr
            ORDER T T | INTEGERS | scmp ucmp
            CHECKED T T | INTEGERS | sadd.with.overflow ssub.with.overflow smul.with.overflow
            CHECKED T T | INTEGERS | uadd.with.overflow usub.with.overflow umul.with.overflow
            T T | FLOATS | fabs sqrt floor ceil trunc rint nearbyint round roundeven canonicalize arithmetic.fence
            T T | FLOATS | sin cos tan asin acos atan sinh cosh tanh exp exp2 exp10 log log2 log10
            T T T | FLOATS | copysign minnum maxnum minimum maximum minimumnum maximumnum pow atan2
            T T T T | FLOATS | fma fmuladd
            T T INTEGER | FLOATS | powi
            T T LANE_INTEGERS | FLOATS | ldexp
            LANE_INTEGERS T | FLOATS | fptosi.sat fptoui.sat lrint llrint lround llround
            MASK T NUMBER | FLOATS | is.fpclass
            ELEMENT T | INTEGER_VECTOR | vector.reduce.add vector.reduce.mul vector.reduce.and vector.reduce.or
            ELEMENT T | INTEGER_VECTOR | vector.reduce.xor vector.reduce.smin vector.reduce.smax
            ELEMENT T | INTEGER_VECTOR | vector.reduce.umin vector.reduce.umax
            ELEMENT T | FLOAT_VECTOR | vector.reduce.fmin vector.reduce.fmax vector.reduce.fminimum vector.reduce.fmaximum
            ELEMENT ELEMENT T | FLOAT_VECTOR | vector.reduce.fadd vector.reduce.fmul
            T T MULTIPLE | INTEGER_VECTOR | vector.partial.reduce.add
            T T | VECTOR | vector.reverse
            T | INTEGER_VECTOR | stepvector
            ANY_MASK T T | INTEGER | get.active.lane.mask
            T POINTER MASK T | VECTOR | masked.expandload
            VOID T POINTER MASK | VECTOR | masked.compressstore
            """);

    enum Domain {
        INTEGER("an integer"),
        INTEGERS("an integer or a vector of them"),
        BYTE_PAIRS("an integer of an even number of bytes, or a vector of them"),
        FLOATS("a floating-point type or a vector of one"),
        INTEGER_VECTOR("a vector of integers"),
        FLOAT_VECTOR("a vector of a floating-point type"),
        VECTOR("a vector");

        private final String description;

        Domain(String description) {
            this.description = description;
        }

        boolean holds(Type type) {
            Type element = Type.scalarOf(type);
            return switch (this) {
                case INTEGER -> type instanceof Type.Int;
                case INTEGERS -> element instanceof Type.Int;
                case BYTE_PAIRS -> element instanceof Type.Int integer && integer.bits() % Short.SIZE == 0;
                case FLOATS -> element instanceof Type.Floating;
                case INTEGER_VECTOR -> type instanceof Type.Vector && element instanceof Type.Int;
                case FLOAT_VECTOR -> type instanceof Type.Vector && element instanceof Type.Floating;
                case VECTOR -> type instanceof Type.Vector;
            };
        }
    }

    enum Role {
        T("T"),
        ELEMENT("T's element"),
        MASK("an i1 for each lane"),
        ANY_MASK("a vector of i1"),
        LANE_INTEGERS("an integer for each lane"),
        ORDER("an integer of two bits or more for each lane"),
        CHECKED("T and an i1 for each lane"),
        MULTIPLE("a multiple of T's lanes"),
        INTEGER("an integer"),
        FLAG("a constant i1"),
        NUMBER("a constant i32"),
        POINTER("a pointer"),
        VOID("nothing");

        private final String description;

        Role(String description) {
            this.description = description;
        }

        boolean admits(Type type, Type t) {
            Type element = Type.scalarOf(type);
            Type mask = ResultTypes.shapedLike(t, Type.I1);
            return switch (this) {
                case T -> type.equals(t);
                case ELEMENT -> type.equals(Type.scalarOf(t));
                case MASK -> type.equals(mask);
                case ANY_MASK -> type instanceof Type.Vector && element.equals(Type.I1);
                case LANE_INTEGERS -> element instanceof Type.Int && type.equals(ResultTypes.shapedLike(t, element));
                case ORDER -> LANE_INTEGERS.admits(type, t) && !element.equals(Type.I1);
                case CHECKED -> type.equals(new Type.Struct(Lists.immutable.of(t, mask), false));
                case MULTIPLE ->
                    type instanceof Type.Vector wide
                            && t instanceof Type.Vector narrow
                            && element.equals(narrow.element())
                            && wide.lanes() % narrow.lanes() == 0;
                case INTEGER -> type instanceof Type.Int;
                case FLAG -> type.equals(Type.I1);
                case NUMBER -> type.equals(Type.I32);
                case POINTER -> type instanceof Type.Pointer;
                case VOID -> type == Type.Special.VOID;
            };
        }
    }

    static Optional<IntrinsicShape> of(String family) {
        return Optional.ofNullable(BY_FAMILY.get(family));
    }

    boolean admits(Instruction call) {
        Type.Signature signature = call.detail(Detail.Call.class).signature();
        List<Type> types = Lists.mutable.of(signature.result()).withAll(signature.parameters());
        if (signature.variadic() || types.size() != resultAndParameters.size()) {
            return false;
        }
        Type t = types.get(resultAndParameters.indexOf(Role.T));
        return domain.holds(t)
                && IntStream.range(0, types.size()).allMatch(place -> {
                    Role role = resultAndParameters.get(place);
                    boolean isConstant = role == Role.FLAG || role == Role.NUMBER;
                    return role.admits(types.get(place), t)
                            && (!isConstant || call.operand(place - 1) instanceof Constant.Int);
                });
    }

    /** What follows "takes" in a message. */
    @Override
    public String toString() {
        String parameters = resultAndParameters.stream()
                .skip(1)
                .map(role -> role.description)
                .collect(Collectors.joining(", "));
        return "(" + parameters + ") and gives " + resultAndParameters.get(0).description + ", where T is "
                + domain.description;
    }

    private static Map<String, IntrinsicShape> table(String text) {
        Map<String, IntrinsicShape> shapes = new HashMap<>();
        for (String row : text.split("\n", 0)) {
            String[] cells = row.split("\\|", -1);
            List<Role> roles = Stream.of(words(cells[0])).map(Role::valueOf).toList();
            for (String family : words(cells[2])) {
                shapes.put(family, new IntrinsicShape(Domain.valueOf(cells[1].strip()), roles));
            }
        }
        return Map.copyOf(shapes);
    }

    private static String[] words(String cell) {
        return cell.strip().split(" ", -1);
    }
}
