package hvx.sim.api;

import hvx.core.ir.Type;
import hvx.sim.interpreter.value.LaneFormat;

/**
 * As an argument, a vector of C with any number of lanes. It is passed where clang passes that type, which for most is
 * not a vector register. One of a single lane also serves for a scalar, such as a {@code _Float16}.
 */
public final class TypedVector {
    private final Lanes lanes;
    private final byte[] bytes;

    /** Takes the lanes' little-endian bytes. */
    public TypedVector(Lanes lanes, byte[] bytes) {
        if (bytes.length == 0 || bytes.length % lanes.bytes() != 0) {
            throw new IllegalArgumentException(bytes.length + " bytes are no whole number of lanes of " + lanes);
        }
        this.lanes = lanes;
        this.bytes = bytes.clone();
    }

    byte[] bytes() {
        return bytes.clone();
    }

    Type type() {
        Type lane = lanes.isFloat() ? LaneFormat.valueOf(lanes.name()).type() : new Type.Int(Byte.SIZE * lanes.bytes());
        return new Type.Vector(bytes.length / lanes.bytes(), lane);
    }
}
