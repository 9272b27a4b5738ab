package hvx.align.group;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.address.Footprint;
import hvx.align.address.Span;
import hvx.align.group.Grid.Contact;
import hvx.core.emit.AnyEnabled;
import hvx.core.emit.Decoy;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Value;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Replaces a group's stores. Each block is written once, where the last member that feeds it stood. Edges are masked,
 * and one that a misalignment misses is aimed at the group's nearest byte, since an empty mask still touches its block.
 *
 * <pre>
 * store x, a             q = vsetq(a);  if (!q) vmem(a) = vlalign(x, x, a)
 * store y, a + 128   =>  vmem(a + 128) = vlalign(y, x, a);  if (q) vmem(a + 255) = vlalign(y, y, a)
 * </pre>
 */
final class StoreRewriter {
    private static final String EDGE_MASK = "edge mask";

    private final Group group;
    private final Grid grid;
    private final Span span;
    private final Anchor anchor;
    private final Windows windows;
    private final Decoy decoy;

    StoreRewriter(Group group, AddressInfo info, Decoy decoy) {
        this.group = group;
        this.grid = group.grid();
        this.span = grid.relative(Footprint.hull(group.members()));
        this.anchor = new Anchor(group, info.target(), info.analyses().dominators());
        this.windows = new Windows(grid, anchor);
        this.decoy = decoy;
    }

    void rewrite() {
        NavigableMap<Integer, Access> lastFeeders = lastFeeders();
        for (Access member : group.members()) {
            anchor.moveTo(member);
            windows.add(member);
            MutableList<Integer> finished =
                    Lists.mutable.withAll(lastFeeders.keySet()).select(block -> member.equals(lastFeeders.get(block)));
            if (group.isGuarded()) {
                storeEnabled(finished);
            } else {
                finished.each(this::store);
            }
        }
        group.members().each(member -> member.instruction().erase());
    }

    private NavigableMap<Integer, Access> lastFeeders() {
        NavigableMap<Integer, Access> feeders = new TreeMap<>();
        for (Access member : group.members()) {
            Span bytes = grid.relative(member.span());
            for (int block = grid.windowAt(bytes.start()); block <= grid.windowAt(bytes.end() - 1) + 1; block++) {
                if (grid.contact(block, bytes) != Contact.NEVER) {
                    feeders.put(block, member);
                }
            }
        }
        return feeders;
    }

    private void store(int block) {
        HvxOps hvx = anchor.hvx();
        Value data = windows.dataOfBlock(block);
        if (windows.isFull(block) && (grid.isAligned() || windows.isFull(block - 1))) {
            hvx.store(data, anchor.block(block));
            return;
        }
        Value pointer = anchor.pointer(grid.nearest(block, span));
        if (windows.isFull(block) && windows.isEmpty(block - 1)) {
            hvx.storeWhereNot(edgeMask(), data, pointer);
        } else if (windows.isEmpty(block) && windows.isFull(block - 1)) {
            hvx.storeWhere(edgeMask(), data, pointer);
        } else {
            hvx.storeWhere(hvx.toPredicate(windows.maskOfBlock(block)), data, pointer);
        }
    }

    private Value edgeMask() {
        return anchor.once(EDGE_MASK, () -> anchor.hvx().firstBytes(anchor.shift()));
    }

    private void storeEnabled(MutableList<Integer> blocks) {
        HvxOps hvx = anchor.hvx();
        MutableList<Value> masks = blocks.collect(windows::maskOfBlock);
        MutableList<Value> enabled = AnyEnabled.test(hvx, masks);
        blocks.forEachWithIndex((block, index) -> hvx.storeWhere(
                hvx.toPredicate(masks.get(index)),
                windows.dataOfBlock(block),
                decoy.unless(enabled.get(index), anchor.pointer(grid.startOf(block)), hvx)));
    }
}
