package hvx.align.group;

import hvx.align.address.Access;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Constant;
import hvx.core.ir.Value;
import java.util.BitSet;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;

/** Lays members on the grid's windows, later ones over earlier ones, and keeps track of the bytes that they enable. */
final class Windows {
    /** Bytes that are surely enabled, and a register that has every bit set in any others that turn out to be. */
    private static final class Window {
        final BitSet fixed = new BitSet();

        @Nullable
        Value chosen;

        @Nullable
        Value data;
    }

    private final Grid grid;
    private final Anchor anchor;
    private final MutableIntObjectMap<Window> windows = IntObjectMaps.mutable.empty();

    Windows(Grid grid, Anchor anchor) {
        this.grid = grid;
        this.anchor = anchor;
    }

    void add(Access member) {
        HvxOps hvx = anchor.hvx();
        int bytes = grid.vectorBytes();
        int within = grid.within(member.offset());
        Value amount = Constant.i32(within);
        Value none = new Constant.Zero(hvx.registerType());
        for (int index = 0; index * bytes < member.size(); index++) {
            int window = grid.windowAt(member.offset() - grid.origin()) + index;
            int end = within + Math.min(bytes, member.size() - index * bytes);
            Value part = member.isStore() ? hvx.part(member.storedValue(), index) : null;
            Value data = part == null ? null : hvx.vlalign(part, part, amount);
            Value mask = member.isMasked() ? hvx.maskPart(member.mask(), member.type(), index) : null;
            overlay(window, data, within, Math.min(end, bytes), mask == null ? null : hvx.vlalign(mask, none, amount));
            if (end > bytes) {
                overlay(window + 1, data, 0, end - bytes, mask == null ? null : hvx.vlalign(none, mask, amount));
            }
        }
    }

    private void overlay(int index, @Nullable Value data, int start, int end, @Nullable Value mask) {
        HvxOps hvx = anchor.hvx();
        Window window = windows.getIfAbsentPut(index, Window::new);
        BitSet range = new BitSet();
        range.set(start, end);
        boolean hidesAll = mask == null && range.cardinality() == grid.vectorBytes();
        window.data = data == null || window.data == null || hidesAll
                ? data
                : hvx.mux(hvx.toPredicate(mask == null ? hvx.bytes(range) : mask), data, window.data);
        if (mask == null) {
            window.fixed.or(range);
        } else {
            window.chosen = window.chosen == null ? mask : hvx.or(window.chosen, mask);
        }
    }

    boolean isEmpty(int index) {
        return !windows.containsKey(index);
    }

    boolean isFull(int index) {
        return !isEmpty(index) && windows.get(index).fixed.cardinality() == grid.vectorBytes();
    }

    /** The bytes to be stored in a block: the end of the window before it, then the start of its own. */
    Value dataOfBlock(int index) {
        Value high = data(isEmpty(index) ? index - 1 : index);
        return anchor.hvx().vlalign(high, isEmpty(index - 1) ? high : data(index - 1), anchor.shift());
    }

    /** A register that has every bit set in the block's enabled bytes. */
    Value maskOfBlock(int index) {
        return anchor.hvx().vlalign(mask(index), mask(index - 1), anchor.shift());
    }

    private Value data(int index) {
        Value data = isEmpty(index) ? null : windows.get(index).data;
        return data == null ? new Constant.Zero(anchor.hvx().registerType()) : data;
    }

    private Value mask(int index) {
        Window window = windows.getIfAbsent(index, Window::new);
        Value fixed = anchor.hvx().bytes(window.fixed);
        if (window.chosen == null) {
            return fixed;
        }
        return window.fixed.isEmpty() ? window.chosen : anchor.hvx().or(window.chosen, fixed);
    }
}
