package hvx.sim.verify;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.sim.interpreter.Contents;
import hvx.sim.interpreter.FloatBits;
import hvx.sim.interpreter.Marks;
import java.util.HexFormat;
import java.util.Locale;
import org.eclipse.collections.api.list.ListIterable;

/** How reports spell values and lists. */
final class Wording {
    private Wording() {}

    /** The first few items, with dots for any others. */
    static String firstOf(ListIterable<?> items, int shown) {
        return items.take(shown).makeString(", ") + (items.size() > shown ? ", ..." : "");
    }

    static String value(Type type, Contents value) {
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

    /** Both values of the lane that holds a byte, where the lane has this type and starts {@code into} bytes before. */
    static String bothValues(Type lane, Contents expected, Contents actual, Matcher.Mismatch mismatch, int into) {
        if (mismatch.allowed().isEmpty()) {
            return bothValues(lane, expected, actual, mismatch.index(), into);
        }
        return bothValues(lane, expected, actual, mismatch.index(), mismatch.into())
                + String.format(
                        Locale.ROOT,
                        "; rounding allows a difference of %.2g",
                        mismatch.allowed().getAsDouble());
    }

    private static String bothValues(Type lane, Contents expected, Contents actual, int index, int into) {
        int size = (int) Layout.storeSize(lane);
        int start = index - into;
        if (size > Long.BYTES || start < 0 || start + size > expected.size()) {
            return bothValues(Type.I8, expected, actual, index, 0);
        }
        return "the input has " + withBits(lane, expected.slice(start, size)) + ", the candidate "
                + (Marks.isPoison(actual.marks()[index]) ? "poison" : withBits(lane, actual.slice(start, size)));
    }

    private static String withBits(Type lane, Contents value) {
        String bits = ("0x%0" + 2 * value.size() + "x").formatted(value.number(0, value.size()));
        return lane instanceof Type.Floating ? value(lane, value) + " (" + bits + ")" : bits;
    }
}
