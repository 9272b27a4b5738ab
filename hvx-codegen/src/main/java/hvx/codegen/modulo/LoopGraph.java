package hvx.codegen.modulo;

import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Reg;
import hvx.codegen.packet.Bypasses;
import hvx.codegen.packet.Pointers;
import hvx.codegen.schedule.MachineModel;
import hvx.codegen.schedule.MemoryOrder;
import hvx.codegen.schedule.ScheduleNode;
import hvx.core.api.Cpu;
import hvx.core.timing.Demand;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.jspecify.annotations.Nullable;

/**
 * The dependences of a one-block loop, within an iteration and across them. An access need not wait for the op that
 * advances its pointer, nor that op for it, as long as its offset can make up the difference.
 */
final class LoopGraph {
    private static final int MOST_STEPS_AWAY = 4;

    /** The op that advances an access's pointer, and by how many bytes. */
    record Advance(ScheduleNode by, int step) {}

    /** A load that reads the block which a store wrote, some iterations earlier, but none of its bytes. */
    record Collision(ScheduleNode store, ScheduleNode load, int distance) {}

    private record Event(ScheduleNode node, Op op, int iteration) {}

    private static final class History {
        @Nullable
        Event writer;

        final List<Event> readers = new ArrayList<>(2);
    }

    private final MachineModel model;
    private final Rotation rotation;
    private final Demand demand;
    private final boolean reusesRegisters;
    private final MutableList<ScheduleNode> nodes = Lists.mutable.empty();
    private final MutableList<Collision> collisions = Lists.mutable.empty();
    private final @Nullable Advance[] advances;

    /**
     * Builds the graph.
     *
     * @param reusesRegisters false for the dependences that would remain with registers to spare
     */
    LoopGraph(MachineModel model, Rotation rotation, IntPredicate isLiveAfter, boolean reusesRegisters) {
        this.model = model;
        this.rotation = rotation;
        this.demand = demand(rotation.body(0), model.cpu());
        this.reusesRegisters = reusesRegisters;
        rotation.body(0).forEach(op -> nodes.add(new ScheduleNode(op, nodes.size())));
        nodes.select(ScheduleNode::loadsVector)
                .each(load ->
                        load.noteEscape(isLiveAfter.test(load.op().defs().get(0).unit())));
        advances = new Advance[nodes.size()];
        nodes.each(this::loosenFromPointer);
        MutableIntObjectMap<History> histories = IntObjectMaps.mutable.empty();
        for (int iteration = 0; iteration <= rotation.copies(); iteration++) {
            for (ScheduleNode node : nodes) {
                follow(new Event(node, rotation.body(iteration).get(node.index()), iteration), histories);
            }
        }
        addMemoryEdges();
    }

    MutableList<ScheduleNode> nodes() {
        return nodes;
    }

    Demand demand() {
        return demand;
    }

    Rotation rotation() {
        return rotation;
    }

    @Nullable
    Advance advanceOf(ScheduleNode access) {
        return advances[access.index()];
    }

    boolean advancesPointer(ScheduleNode node) {
        return node.op().is(Forms.ADD_IMMEDIATE)
                && node.op().defs().equals(node.op().uses());
    }

    MutableList<Collision> collisions() {
        return collisions;
    }

    /** Makes each colliding load issue before its store. */
    LoopGraph avoidingCollisions() {
        collisions.each(collision -> collision.load().precede(collision.store(), 0, -collision.distance()));
        return this;
    }

    static Demand demand(List<Op> ops, Cpu cpu) {
        Demand demand = Demand.NONE;
        for (Op op : ops) {
            demand = Bypasses.isFree(op)
                    ? demand
                    : demand.plus(Demand.of(op.form().unit(cpu)));
            demand = op.isExtended() ? demand.plus(Demand.SCALAR) : demand;
        }
        return demand;
    }

    private void loosenFromPointer(ScheduleNode access) {
        Pointers pointers = model.bypasses().pointers();
        Pointers.Address address = pointers.offsetAddress(access.op());
        if (address == null
                || access.op().uses().stream().filter(address.base()::overlaps).count() > 1) {
            return;
        }
        MutableList<ScheduleNode> writers =
                nodes.select(node -> Bypasses.overlaps(node.op().defs(), address.base()));
        int step = writers.size() == 1 ? pointers.increment(writers.getOnly().op(), address.base()) : 0;
        if (step != 0) {
            ScheduleNode advancing = writers.getOnly();
            int after = advancing.index() < access.index() ? 1 : 0;
            advances[access.index()] = new Advance(advancing, step);
            advancing.precede(access, 1, 1 - after + reach(access.op(), -step));
            access.precede(advancing, 0, after + reach(access.op(), step));
        }
    }

    /** How many times the base can move by a step before the offset runs out. */
    private int reach(Op access, int step) {
        int steps = 0;
        while (steps < MOST_STEPS_AWAY && model.bypasses().pointers().rebased(access, (steps + 1) * step) != null) {
            steps++;
        }
        return steps;
    }

    /** The edges into the last iteration that is followed are those of every iteration. */
    private void follow(Event event, MutableIntObjectMap<History> histories) {
        boolean records = event.iteration() == rotation.copies();
        Advance advance = advanceOf(event.node());
        for (Reg use : event.op().uses()) {
            boolean isLoose = advance != null
                    && model.bypasses().pointers().increment(advance.by().op(), use) != 0;
            for (int unit = use.unit(); unit < use.unit() + use.units() && !isLoose; unit++) {
                History history = histories.getIfAbsentPut(unit, History::new);
                Event writer = history.writer;
                if (records && writer != null) {
                    Bypasses.Link link = model.bypasses().link(writer.op(), event.op());
                    writer.node().feed(event.node(), use.type(), link, event.iteration() - writer.iteration());
                }
                history.readers.add(event);
            }
        }
        for (Reg def : event.op().defs()) {
            for (int unit = def.unit(); unit < def.unit() + def.units(); unit++) {
                History history = histories.getIfAbsentPut(unit, History::new);
                if (records && reusesRegisters) {
                    waitForRegister(event, history);
                }
                history.readers.clear();
                history.writer = event;
            }
        }
    }

    private static void waitForRegister(Event event, History history) {
        for (Event reader : history.readers) {
            if (reader.node().index() != event.node().index()) {
                reader.node().precede(event.node(), 0, event.iteration() - reader.iteration());
            }
        }
        Event writer = history.writer;
        if (writer != null && writer.node().index() != event.node().index()) {
            int latency = Bypasses.isFree(writer.op()) || Bypasses.isFree(event.op()) ? 0 : 1;
            writer.node().precede(event.node(), latency, event.iteration() - writer.iteration());
        }
    }

    private void addMemoryEdges() {
        MemoryOrder memory = model.memory();
        MutableList<ScheduleNode> accesses = nodes.select(node -> node.effect().touchesMemory());
        for (ScheduleNode first : accesses) {
            for (ScheduleNode second : accesses) {
                MemoryOrder.Order order = first.index() < second.index()
                        ? memory.within(first.op(), first.effect(), second.op(), second.effect())
                        : null;
                order = order != null ? order : memory.across(first.op(), first.effect(), second.op(), second.effect());
                if (order != null) {
                    first.precede(second, order.latency(), order.distance());
                } else if (first.effect() == OpEffect.STORE && second.effect() == OpEffect.LOAD) {
                    for (int distance = first.index() < second.index() ? 0 : 1; distance <= 1; distance++) {
                        if (memory.stallsNeedlessly(first.op(), second.op(), distance)) {
                            collisions.add(new Collision(first, second, distance));
                        }
                    }
                }
            }
        }
    }
}
