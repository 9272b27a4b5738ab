package hvx.core.analysis;

import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;

/** Spells intrinsics for code that still tests their names. */
public final class GenericIntrinsics {
    private GenericIntrinsics() {}

    public static String family(Instruction call) {
        return call.intrinsic().toString();
    }

    public static boolean isLaneWise(Instruction call) {
        return call.has(IntrinsicTrait.PURE) && call.has(IntrinsicTrait.LANE_WISE);
    }
}
