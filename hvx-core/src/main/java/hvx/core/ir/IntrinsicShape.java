package hvx.core.ir;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;

/**
 * The signature of a generic intrinsic, in terms of one type T: that of the first {@link Role#T} among its result and
 * parameters.
 */
public record IntrinsicShape(Domain domain, List<Role> resultAndParameters) {

    public enum Domain {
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

    public enum Role {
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
            Type mask = Shapes.withElement(t, Type.I1);
            return switch (this) {
                case T -> type.equals(t);
                case ELEMENT -> type.equals(Type.scalarOf(t));
                case MASK -> type.equals(mask);
                case ANY_MASK -> type instanceof Type.Vector && element.equals(Type.I1);
                case LANE_INTEGERS -> element instanceof Type.Int && type.equals(Shapes.withElement(t, element));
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

    static IntrinsicShape of(List<String> roles, String domain) {
        List<Role> read = new ArrayList<>();
        for (String role : roles) {
            read.add(Role.valueOf(role));
        }
        return new IntrinsicShape(Domain.valueOf(domain), List.copyOf(read));
    }

    public boolean admits(Instruction call) {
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
}
