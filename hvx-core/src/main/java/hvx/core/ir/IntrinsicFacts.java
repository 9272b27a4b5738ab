package hvx.core.ir;

import java.util.Optional;

/** What the table says of one of LLVM's intrinsics. The constants are generated, so their methods are here. */
public sealed interface IntrinsicFacts extends Operator permits Intrinsic {
    default boolean has(IntrinsicTrait trait) {
        return row().traits().contains(trait);
    }

    default boolean isExtreme() {
        return has(IntrinsicTrait.MINIMUM) || has(IntrinsicTrait.MAXIMUM);
    }

    /** The operation that it repeats over lanes, saturates or checks; itself if there is none. */
    default Operator base() {
        return row().base();
    }

    /** How many vectors it interleaves or parts. */
    default int factor() {
        return row().factor();
    }

    /** Its signature, if the table gives it. */
    default Optional<IntrinsicShape> shape() {
        return row().shape();
    }

    /** Its signed or unsigned twin, if it has one, and otherwise itself. */
    default Intrinsic withSign(boolean isSigned) {
        return has(IntrinsicTrait.SIGNED) == isSigned ? (Intrinsic) this : row().twin();
    }

    private IntrinsicTable.Row row() {
        return IntrinsicTable.row((Intrinsic) this);
    }
}
