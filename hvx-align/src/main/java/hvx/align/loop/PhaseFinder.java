package hvx.align.loop;

import hvx.align.address.AddressInfo;
import hvx.align.loop.LaneWiseCheck.Repeated;
import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.QfloatForms;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.SetIterable;

/** Finds the phases in which a loop may compute. A shifted one needs a body that only stores, in {@link LaneWiseCheck}. */
public final class PhaseFinder {
    private final AddressInfo info;
    private final int vectorBytes;
    private final LaneWiseCheck order;

    private PhaseFinder(CountedLoop loop, Body body, AddressInfo info, int direction) {
        this.info = info;
        this.vectorBytes = body.streams().getFirst().vectorBytes();
        this.order = new LaneWiseCheck(loop, body, direction);
    }

    /** The natural phase, then those of stores, then those of loads. */
    public static MutableList<Phase> find(CountedLoop loop, Body body, AddressInfo info) {
        MutableList<Phase> phases = Lists.mutable.of(Phase.NATURAL);
        MutableList<Stream> stores = body.streams().select(Stream::isStore).toList();
        if (!body.onlyStores()
                || stores.isEmpty()
                || body.streams().anySatisfy(each -> Integer.bitCount(each.stride()) != 1)) {
            return phases;
        }
        int direction = Integer.signum(stores.getFirst().step());
        PhaseFinder finder = new PhaseFinder(loop, body, info, direction);
        if (stores.allSatisfy(finder.order::accepts)) {
            ListIterable<Stream> loads =
                    body.streams().select(each -> !each.isStore() && Integer.signum(each.step()) == direction);
            phases.addAllIterable(finder.shifted(stores.toList().withAll(loads), stores));
        }
        return phases;
    }

    private ListIterable<Phase> shifted(MutableList<Stream> anchors, MutableList<Stream> stores) {
        int lanes = order.lanes();
        SetIterable<Repeated> rotated =
                order.invariants().reject(each -> (long) repetitions(each.value()) * each.times() >= lanes);
        if (Integer.bitCount(lanes) != 1 || !rotated.allSatisfy(this::canRotate)) {
            return Lists.fixedSize.empty();
        }
        // A store that moved by more than a register would have more than two edge blocks at each end.
        return anchors.select(anchor -> anchor.stride() / lanes < vectorBytes
                        && anchor.lowBits().alignment() < vectorBytes
                        && stores.allSatisfy(store -> store.stride() <= anchor.stride()))
                .collect(anchor -> new Phase(
                        anchor,
                        anchor.stride() / lanes,
                        rotated.collect(Repeated::value).toImmutableSet()));
    }

    /** Whether it is one register, and stands for a whole iteration, the right way round, wherever it is used. */
    private boolean canRotate(Repeated invariant) {
        Type type = invariant.value().type();
        boolean hasHiddenBits =
                QfloatForms.hasHiddenBits(info.target().cpu()) && info.qfloats().includes(invariant.value());
        return !hasHiddenBits
                && LaneWiseCheck.holdsBytes(type)
                && Layout.storeSize(type) == vectorBytes
                && order.invariants()
                        .noneSatisfy(each ->
                                each.value().equals(invariant.value()) && (each.times() > 1 || each.isMirrored()));
    }

    /** How often an invariant vector repeats itself, as far as can be seen; a pair counts for one of its halves. */
    private int repetitions(Value value) {
        if (!LaneWiseCheck.holdsBytes(value.type())) {
            return Periods.of(value) == 1 && Layout.storeSize(value.type()) > 1
                    ? ((Type.Vector) value.type()).lanes()
                    : 1;
        }
        return (int) (isUsedAsPair(value) ? vectorBytes : Layout.storeSize(value.type())) / Periods.of(value);
    }

    private boolean isUsedAsPair(Value value) {
        return Layout.storeSize(value.type()) > vectorBytes && order.isReadByHvx(value);
    }
}
