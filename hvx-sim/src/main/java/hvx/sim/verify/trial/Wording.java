package hvx.sim.verify.trial;

import hvx.core.ir.Type;
import hvx.sim.interpreter.value.FloatBits;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.HexFormat;
import org.eclipse.collections.api.list.ListIterable;

/** How reports spell values and lists. */
public final class Wording {
    private Wording() {}

    /** The first few items, with dots for any others. */
    public static String firstOf(ListIterable<?> items, int shown) {
        return items.take(shown).makeString(", ") + (items.size() > shown ? ", ..." : "");
    }

    public static String value(Type type, MarkedBytes value) {
        if (type instanceof Type.Pointer) {
            return "0x%08x".formatted(value.number(0, value.size()));
        } else if (type instanceof Type.Int integer && integer.bits() <= Long.SIZE) {
            long number = value.number(0, value.size()) << -integer.bits();
            return Long.toString(integer.bits() == 1 ? number >>> 63 : number >> -integer.bits());
        } else if (type instanceof Type.Floating floating && floating.bits() <= Long.SIZE) {
            double real = FloatBits.decode(floating, value.number(0, value.size()));
            return floating == Type.Floating.DOUBLE ? Double.toString(real) : Float.toString((float) real);
        }
        int shown = Math.min(value.size(), 16);
        return "bytes " + HexFormat.of().formatHex(value.bytes(), 0, shown) + (shown < value.size() ? "..." : "");
    }
}
