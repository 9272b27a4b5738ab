package hvx.core.check;

import hvx.core.ir.Detail;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;

/**
 * The types that the text leaves to be worked out from operands. Operands that make no sense give {@code void} or some
 * other type that {@link TypeRules} will refuse.
 */
public final class ResultTypes {
    private ResultTypes() {}

    /** The element, in as many lanes as the model has. */
    public static Type shapedLike(Type model, Type element) {
        return model instanceof Type.Vector vector ? new Type.Vector(vector.lanes(), element) : element;
    }

    /** Of a {@code getelementptr}: the base's pointer, in the lanes of any operand that is a vector. */
    public static Type address(List<? extends Value> operands) {
        Type pointer = operands.isEmpty()
                ? Type.Special.VOID
                : Type.scalarOf(operands.get(0).type());
        for (Value operand : operands) {
            if (operand.type() instanceof Type.Vector) {
                return shapedLike(operand.type(), pointer);
            }
        }
        return pointer;
    }

    public static Type shuffled(Type source, Detail.Indices mask) {
        return new Type.Vector(mask.values().size(), Type.scalarOf(source));
    }

    /** Of a {@code cmpxchg}. */
    public static Type exchanged(Type value) {
        return new Type.Struct(Lists.immutable.of(value, Type.I1), false);
    }

    public static Type member(Type aggregate, Detail.Indices path) {
        Type type = aggregate;
        for (int step = 0; step < path.values().size(); step++) {
            type = member(type, path.values().get(step));
        }
        return type;
    }

    /** Of an array or struct. */
    public static Type member(Type aggregate, long index) {
        Type body = bodyOf(aggregate);
        if (body instanceof Type.Array array && index >= 0 && index < array.length()) {
            return array.element();
        } else if (body instanceof Type.Struct struct
                && index >= 0
                && index < struct.fields().size()) {
            return struct.fields().get((int) index);
        }
        return Type.Special.VOID;
    }

    /** The struct that a name stands for; any other type is its own body. */
    public static Type bodyOf(Type type) {
        Type body = type instanceof Type.Named named ? named.body() : type;
        return body == null ? type : body;
    }
}
