package hvx.align.group;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.address.Span;
import hvx.align.group.Grid.Contact;
import hvx.core.emit.AnyEnabled;
import hvx.core.emit.Decoy;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.impl.list.Interval;

/**
 * Replaces a group's loads. Each block is loaded where it is first needed; an edge block that only some misalignments
 * reach is loaded under a predicate.
 *
 * <pre>
 * x = load a             b0 = vmem(a); b1 = vmem(a + 128);    x = valign(b1, b0, a)
 * y = load a + 128   =>  if (a &amp; 127) b2 = vmem(a + 256);     y = valign(b2, b1, a)
 * </pre>
 */
final class LoadRewriter {
    private record Whole(int block) {}

    private record Edge(int block, Span safe) {}

    private record Window(Value high, Value low) {}

    private final Group group;
    private final Grid grid;
    private final AddressInfo info;
    private final Anchor anchor;
    private final Decoy decoy;

    LoadRewriter(Group group, AddressInfo info, Decoy decoy) {
        this.group = group;
        this.grid = group.grid();
        this.info = info;
        this.anchor = new Anchor(group, info.target(), info.analyses().dominators());
        this.decoy = decoy;
    }

    void rewrite() {
        for (Access member : group.members()) {
            anchor.moveTo(member);
            Span safe = grid.relative(info.safeSpan(member).orElse(member.span()));
            if (group.isGuarded()) {
                loadEnabledBlocks(member, safe);
            }
            MutableList<Value> registers = Lists.mutable.empty();
            for (int done = 0; done < member.size(); done += grid.vectorBytes()) {
                Value register = register(member, done, safe);
                registers.add(member.isMasked() ? passThrough(member, register, registers.size()) : register);
            }
            member.instruction().replaceUsesWith(anchor.hvx().join(registers, member.type()));
        }
        group.members().each(member -> member.instruction().erase());
    }

    private Value register(Access member, int done, Span safe) {
        int start = member.offset() - grid.origin() + done;
        int end = start + Math.min(grid.vectorBytes(), member.size() - done);
        Value low = window(grid.windowAt(start), safe);
        Value high = window(grid.windowAt(end - 1), safe);
        return anchor.hvx().valign(high, low, Constant.i32(grid.within(member.offset())));
    }

    private Value passThrough(Access member, Value loaded, int index) {
        if (member.passThrough().isUndefined()) {
            return loaded;
        }
        HvxOps hvx = anchor.hvx();
        Value enabled = hvx.toPredicate(hvx.maskPart(member.mask(), member.type(), index));
        return hvx.mux(enabled, loaded, hvx.part(member.passThrough(), index));
    }

    private Value window(int index, Span safe) {
        boolean hasLow = grid.contact(index, safe) != Contact.NEVER;
        boolean hasHigh = !grid.isAligned() && grid.contact(index + 1, safe) != Contact.NEVER;
        if (!hasLow && !hasHigh) {
            return new Constant.Zero(anchor.hvx().registerType());
        }
        Value low = block(hasLow ? index : index + 1, safe);
        Value high = hasHigh ? block(index + 1, safe) : low;
        return anchor.once(new Window(high, low), () -> anchor.hvx().valign(high, low, anchor.shift()));
    }

    private Value block(int index, Span safe) {
        if (anchor.has(new Whole(index)) || grid.contact(index, safe) == Contact.ALWAYS) {
            return anchor.once(new Whole(index), () -> anchor.hvx().load(anchor.block(index)));
        }
        return anchor.once(new Edge(index, safe), () -> edge(index, safe));
    }

    private Value edge(int index, Span safe) {
        HvxOps hvx = anchor.hvx();
        Builder ir = hvx.ir();
        if (!hvx.canPredicateLoads()) {
            return hvx.load(hvx.blockOf(anchor.pointer(grid.nearest(index, safe))));
        }
        Value misalignment = ir.binary(Opcode.AND, anchor.shift(), grid.vectorBytes() - 1);
        int start = grid.startOf(index);
        Value touched = start >= safe.end()
                ? ir.compare(Comparison.UGT, misalignment, Constant.i32(start - safe.end()))
                : ir.compare(Comparison.ULT, misalignment, Constant.i32(start + grid.vectorBytes() - safe.start()));
        return hvx.loadIf(touched, anchor.block(index));
    }

    /** Loads the blocks in which the mask enables a byte, and touches no other. */
    private void loadEnabledBlocks(Access member, Span span) {
        HvxOps hvx = anchor.hvx();
        Windows masks = new Windows(grid, anchor);
        masks.add(member);
        MutableList<Integer> blocks = Interval.zeroTo(grid.windowAt(span.end() - 1) + 1)
                .select(index -> grid.contact(index, span) != Contact.NEVER)
                .toList();
        MutableList<Value> enabled = AnyEnabled.test(hvx, blocks.collect(masks::maskOfBlock));
        blocks.forEachInBoth(
                enabled,
                (index, touched) -> anchor.once(
                        new Whole(index),
                        () -> hvx.canPredicateLoads()
                                ? hvx.loadIf(touched, anchor.block(index))
                                : hvx.load(hvx.blockOf(decoy.unless(touched, anchor.block(index), hvx)))));
    }
}
