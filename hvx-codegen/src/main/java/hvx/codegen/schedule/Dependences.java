package hvx.codegen.schedule;

import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Bypasses;
import hvx.core.isa.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;

/** The dependences of a region. An op may rise above an exit if it is harmless, and writes nothing that is live there. */
public final class Dependences {
    /** An access is compared with this many writes before it, or accesses in all. Beyond that it waits for them all. */
    private static final int MOST_PENDING = 64;

    private static final int MOST_WITH_LOADS = 3 * MOST_PENDING;

    private static final class History {
        @Nullable
        ScheduleNode writer;

        final List<ScheduleNode> readers = new ArrayList<>(2);
    }

    private final ScheduleRegion region;
    private final MachineModel model;
    private final List<ScheduleNode> nodes = new ArrayList<>();
    private final MutableIntObjectMap<History> histories = IntObjectMaps.mutable.empty();
    private final List<ScheduleNode> pending = new ArrayList<>();
    private final List<ScheduleNode> pendingWrites = new ArrayList<>();
    private final List<ScheduleNode> vectorLoads = new ArrayList<>();
    private @Nullable ScheduleNode memoryFence;
    private @Nullable ScheduleNode barrier;
    private int unbounded;
    private int exitsPassed;

    private Dependences(ScheduleRegion region, MachineModel model) {
        this.region = region;
        this.model = model;
    }

    static List<ScheduleNode> of(ScheduleRegion region, MachineModel model) {
        Dependences graph = new Dependences(region, model);
        region.ops().forEach(graph::add);
        graph.markEscapes(region.isLiveAtEnd());
        return graph.nodes;
    }

    private void add(Op op) {
        ScheduleNode node = new ScheduleNode(op, nodes.size());
        nodes.add(node);
        addRegisterEdges(node);
        if (node.effect().touchesMemory()) {
            addMemoryEdges(node);
        }
        if (barrier != null) {
            barrier.precede(node, 1, 0);
        }
        boolean isExit = exitsPassed < region.exits().size()
                && region.exits().get(exitsPassed).op() == node.index();
        holdBelowExits(node, isExit);
        if (isExit || node.effect() == OpEffect.BARRIER) {
            for (ScheduleNode earlier : nodes.subList(unbounded, node.index())) {
                earlier.precede(node, op.form().isBranch() || op.is(Forms.NOP) ? 0 : 1, 0);
            }
            unbounded = node.index();
            barrier = node.effect() == OpEffect.BARRIER ? node : barrier;
        }
        if (isExit) {
            markEscapes(region.exits().get(exitsPassed++).isLive());
        }
    }

    private void addRegisterEdges(ScheduleNode node) {
        for (Reg use : node.op().uses()) {
            for (int unit = use.unit(); unit < use.unit() + use.units(); unit++) {
                History history = histories.getIfAbsentPut(unit, History::new);
                if (history.writer != null) {
                    history.writer.feed(node, use.type(), model.bypasses().link(history.writer.op(), node.op()), 0);
                }
                history.readers.add(node);
            }
        }
        for (Reg def : node.op().defs()) {
            for (int unit = def.unit(); unit < def.unit() + def.units(); unit++) {
                overwrite(histories.getIfAbsentPut(unit, History::new), node);
            }
        }
        if (node.loadsVector()) {
            vectorLoads.add(node);
        }
    }

    private void overwrite(History history, ScheduleNode node) {
        for (ScheduleNode reader : history.readers) {
            if (reader.index() != node.index()) {
                // What shares a packet with an exit is put before it, so it must leave the exit's operands alone.
                reader.precede(node, reader.op().form().isBranch() ? 1 : 0, 0);
            }
        }
        ScheduleNode writer = history.writer;
        if (writer != null && writer.index() != node.index()) {
            writer.precede(
                    node,
                    Bypasses.isFree(writer.op())
                                    || Bypasses.isFree(node.op())
                                    || node.op().isCall()
                            ? 0
                            : 1,
                    0);
        }
        history.readers.clear();
        history.writer = node;
    }

    private void addMemoryEdges(ScheduleNode node) {
        boolean isLoad = node.effect() == OpEffect.LOAD;
        // Loads need no order among themselves, so any number may wait.
        boolean isCrowded = pendingWrites.size() >= MOST_PENDING || (!isLoad && pending.size() >= MOST_WITH_LOADS);
        OpEffect effect = isCrowded ? OpEffect.ANY_MEMORY : node.effect();
        if (memoryFence != null) {
            memoryFence.precede(node, 1, 0);
        }
        for (ScheduleNode earlier : effect == OpEffect.LOAD ? pendingWrites : pending) {
            MemoryOrder.Order order = model.memory().within(earlier.op(), earlier.effect(), node.op(), effect);
            if (order != null) {
                earlier.precede(node, order.latency(), 0);
            }
        }
        if (effect == OpEffect.ANY_MEMORY) {
            pending.clear();
            pendingWrites.clear();
            memoryFence = node;
        } else {
            pending.add(node);
            if (!isLoad) {
                pendingWrites.add(node);
            }
        }
    }

    /** A jump may share a packet with the one before it. */
    private void holdBelowExits(ScheduleNode node, boolean isExit) {
        for (int i = exitsPassed - 1; i >= 0; i--) {
            ScheduleRegion.Exit exit = region.exits().get(i);
            if (isExit || !canSpeculate(node.op(), node.effect()) || writesLive(node.op(), exit)) {
                nodes.get(exit.op()).precede(node, isExit && !node.op().isCall() ? 0 : 1, 0);
                return;
            }
        }
    }

    /** A {@code vextract} is harmless, but stalls. */
    public static boolean canSpeculate(Op op, OpEffect effect) {
        return effect == OpEffect.NONE && op.form().unit() != Unit.VEXTRACT;
    }

    private boolean writesLive(Op op, ScheduleRegion.Exit exit) {
        for (Reg def : op.defs()) {
            if (exit.isLive().test(def.unit())
                    || exit.isLive().test(def.unit() + def.units() - 1)
                    || model.isPermanent(def)) {
                return true;
            }
        }
        return false;
    }

    private void markEscapes(IntPredicate isLive) {
        for (ScheduleNode load : vectorLoads) {
            int unit = load.op().defs().get(0).unit();
            ScheduleNode writer = histories.get(unit).writer;
            load.noteEscape(writer != null && writer.index() == load.index() && isLive.test(unit));
        }
    }
}
