package hvx.codegen.shuffle;

import hvx.codegen.shuffle.route.Circuit;
import hvx.codegen.shuffle.route.RegisterBytes;
import hvx.core.ir.Constant;
import hvx.core.ir.Layout;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Gives each byte of a value that is not looked into its origin in a circuit, as {@link RegisterBytes} encodes it. */
record Origins(Circuit circuit) {
    /** A vector this short lives in a scalar register or a pair of them. */
    static final int SCALAR_BYTES = 8;

    /** Longer vectors are left to type legalization, which bounds the time that a plan takes. */
    private static final int MOST_BYTES = 1 << 16;

    /** Whether the type is a vector of integers or floats of one, two, four or eight bytes. */
    static boolean isRoutable(Type type) {
        if (!(type instanceof Type.Vector vector) || vector.element() instanceof Type.Pointer) {
            return false;
        }
        long bits = Layout.bits(vector.element());
        return bits >= Byte.SIZE
                && bits <= Long.SIZE
                && Long.bitCount(bits) == 1
                && Layout.storeSize(type) <= MOST_BYTES;
    }

    static int bytes(Type type) {
        return (int) Layout.storeSize(type);
    }

    /** Whether {@link #of} takes this scalar. */
    static boolean isNumber(Value scalar) {
        return scalar instanceof Constant.Int
                || scalar instanceof Constant.Floating
                || scalar instanceof Constant.Poison;
    }

    /** Takes a vector or a number. */
    int[] of(Value value) {
        int size = bytes(value.type());
        int width = bytes(Type.scalarOf(value.type()));
        int[] origins = new int[size];
        Optional<Value> splatted = Shapes.splatted(value);
        if (!(value.type() instanceof Type.Vector)) {
            Arrays.setAll(origins, at -> ofScalar(value, at));
        } else if (splatted.isPresent()) {
            Arrays.setAll(origins, at -> ofScalar(splatted.get(), at % width));
        } else if (Pick.elementOf(value, 0).isPresent()) {
            Arrays.setAll(
                    origins, at -> ofScalar(Pick.elementOf(value, at / width).orElseThrow(), at % width));
        } else {
            int first = circuit.originOf(value);
            Arrays.setAll(origins, at -> first + at);
        }
        return origins;
    }

    int[] of(Pick pick) {
        int width = bytes(Type.scalarOf(pick.value().type()));
        Optional<Value> scalar = pick.isConstant() ? Optional.of(pick.value()) : Shapes.splatted(pick.value());
        return IntStream.range(0, width)
                .map(at -> scalar.isPresent()
                        ? ofScalar(scalar.get(), at)
                        : circuit.originOf(pick.value()) + pick.lane() * width + at)
                .toArray();
    }

    /** Cuts a vector's origins into registers. */
    MutableList<RegisterBytes> registers(int[] origins) {
        int size = circuit.vectorBytes();
        MutableList<RegisterBytes> registers = Lists.mutable.empty();
        for (int next = 0; next < origins.length; next += size) {
            int start = next;
            registers.add(RegisterBytes.of(
                    size, at -> start + at < origins.length ? origins[start + at] : RegisterBytes.ANY));
        }
        return registers;
    }

    private int ofScalar(Value scalar, int at) {
        if (scalar instanceof Constant.Int number) {
            return RegisterBytes.constant((int) (number.value() >> (Byte.SIZE * at)));
        } else if (scalar instanceof Constant.Floating number) {
            return RegisterBytes.constant((int) (number.bits() >> (Byte.SIZE * at)));
        } else if (scalar instanceof Constant.Undef) {
            return RegisterBytes.constant(0);
        }
        return scalar instanceof Constant.Poison ? RegisterBytes.ANY : circuit.originOfSplat(scalar) + at;
    }
}
