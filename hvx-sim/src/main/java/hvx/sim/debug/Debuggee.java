package hvx.sim.debug;

import static java.util.Objects.requireNonNull;

import hvx.core.packet.PacketInstruction;
import hvx.sim.backtrace.Backtrace;
import hvx.sim.backtrace.PacketOrigin;
import hvx.sim.engine.Supervisor;
import hvx.sim.machine.Machine;
import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Fault;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;

/** A machine under a debugger: it decides when to stop, and its {@link Controller} what happens then. */
public final class Debuggee implements Supervisor, AccessObserver {
    private static final int PACKETS_PER_POLL = 1 << 12;

    private final Machine machine;
    private final RegisterFile registers;
    private final MutableIntSet breakpoints = IntSets.mutable.empty();
    /** Those of source lines, by name. They are apart from a debugger's, which it sets and removes as it steps. */
    private final MutableIntObjectMap<String> lines = IntObjectMaps.mutable.empty();

    private final List<Watchpoint> watchpoints = new ArrayList<>();
    private @Nullable Controller controller;
    private @Nullable History history;
    /** What a watchpoint has seen of the packet at work. */
    private @Nullable Stop watched;
    /** The thread that is to stop before its next packet. */
    private OptionalInt stepping = OptionalInt.empty();
    /** The count of packets when one was last due, which tells a packet that has run from one that is due again. */
    private long lastDue = -1;

    private boolean isEdited;

    public Debuggee(Machine machine) {
        this.machine = machine;
        this.registers = machine.registers();
    }

    public Machine machine() {
        return machine;
    }

    public void attach(Controller controller) {
        this.controller = controller;
        lastDue = -1;
        machine.supervise(this);
    }

    /** Also stops before the first packet, and keeps a history from there. */
    void attachWithHistory(Controller first) {
        attach(first);
        history = new History(registers, machine.memory());
        stepping = OptionalInt.of(thread());
    }

    /** The run goes on from the present, at full speed. */
    public void detach() {
        while (history != null && !history.isAtPresent()) {
            history.cross(false);
        }
        controller = null;
        history = null;
        watchpoints.clear();
        machine.supervise(null);
    }

    public void addLine(int address, String name) {
        lines.put(address, name);
    }

    void addBreakpoint(int address) {
        breakpoints.add(address);
    }

    void removeBreakpoint(int address) {
        breakpoints.remove(address);
    }

    public void addWatchpoint(Watchpoint watchpoint) {
        watchpoints.add(watchpoint);
    }

    void removeWatchpoint(Watchpoint watchpoint) {
        watchpoints.remove(watchpoint);
    }

    /** Changes the machine, unless it is being shown as it was. The history could not lead here, so it is forgotten. */
    boolean edit(Runnable change) {
        if (!requireNonNull(history).isAtPresent()) {
            return false;
        }
        change.run();
        history.forget();
        isEdited = true;
        return true;
    }

    /** Moves through the history. Empty if that has led to the present, and the controller is to let the run go on. */
    Optional<Stop> resume(boolean steps, boolean backwards) {
        for (long count = 1; ; count++) {
            List<History.Contact> accesses =
                    requireNonNull(history).cross(backwards).orElse(null);
            if (accesses == null) {
                stepping = steps && !backwards ? OptionalInt.of(thread()) : OptionalInt.empty();
                return backwards ? Optional.of(Stop.of(Stop.Reason.HISTORY_START)) : Optional.empty();
            }
            Optional<Stop> stop = accesses.stream()
                    .flatMap(access -> watchStop(access).stream())
                    .findFirst();
            stop = stop.isPresent() ? stop : stopBeforePacket(steps, count);
            if (stop.isPresent()) {
                return stop;
            }
        }
    }

    @Override
    public void access(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        History.Contact access = new History.Contact(kind, address, size, maskLow, maskHigh);
        if (history != null) {
            history.note(access);
        }
        if (watched == null) {
            watched = watchStop(access).orElse(null);
        }
    }

    @Override
    public boolean diverts() {
        if (machine.packets() == lastDue) {
            return false;
        }
        isEdited = false;
        Stop seen = endPacket();
        if (seen != null) {
            requireNonNull(controller).stopped(seen);
        }
        // A debugger that has been told of a watchpoint has stopped here already.
        if (controller != null && (seen == null || history == null)) {
            stopBeforePacket(stepping.isPresent() && stepping.getAsInt() == thread(), lastDue + 1)
                    .ifPresent(controller::stopped);
        }
        return isEdited;
    }

    @Override
    public boolean retries(Fault fault) {
        int blamed = machine.pc();
        if (machine.packets() != lastDue) {
            // The packet has run, and it is the next that cannot be fetched.
            registers.setWord(Slot.PC, registers.word(Slot.NEXT_PC));
            endPacket();
        } else if (history != null) {
            history.abandonPacket();
        }
        watched = null;
        boolean retries = requireNonNull(controller).faulted(fault);
        if (!retries) {
            detach();
            registers.setWord(Slot.PC, blamed);
        }
        return retries;
    }

    /** The run is over. A watchpoint may have seen its last packet. */
    public void finish(int status) {
        if (controller != null && watched != null) {
            registers.setWord(Slot.PC, registers.word(Slot.NEXT_PC));
            controller.stopped(requireNonNull(endPacket()));
        }
        if (controller != null) {
            controller.exited(status);
        }
    }

    /** Returns what a watchpoint has seen of the packet that has run, if any has. */
    private @Nullable Stop endPacket() {
        if (history != null && lastDue < 0) {
            history.forget();
        } else if (history != null) {
            history.endPacket();
        }
        lastDue = machine.packets();
        Stop seen = watched;
        watched = null;
        return seen;
    }

    private Optional<Stop> stopBeforePacket(boolean steps, long count) {
        String line = lines.get(machine.pc());
        if (breakpoints.contains(machine.pc())) {
            return Optional.of(Stop.of(Stop.Reason.BREAKPOINT));
        } else if (line != null) {
            return Optional.of(new Stop(
                    Stop.Reason.LINE,
                    0,
                    () -> describe(
                            "before " + line, PacketOrigin.ofAccesses(machine.image(), machine.pc(), List.of()))));
        } else if (steps) {
            return Optional.of(Stop.of(Stop.Reason.STEP));
        }
        return count % PACKETS_PER_POLL == 0 && requireNonNull(controller).interrupts()
                ? Optional.of(Stop.of(Stop.Reason.INTERRUPT))
                : Optional.empty();
    }

    private Optional<Stop> watchStop(History.Contact access) {
        for (Watchpoint watchpoint : watchpoints) {
            OptionalInt address = watchpoint.hitBy(access);
            if (address.isPresent()) {
                Stop.Reason reason = !watchpoint.seesLoads()
                        ? Stop.Reason.WRITE_WATCH
                        : watchpoint.seesStores() ? Stop.Reason.ACCESS_WATCH : Stop.Reason.READ_WATCH;
                // Once the packet has run, its function may have returned.
                String text = describeAccess(access);
                return Optional.of(new Stop(reason, address.getAsInt(), () -> text));
            }
        }
        return Optional.empty();
    }

    private String describeAccess(History.Contact access) {
        List<PacketInstruction> makers = machine.packetAt(machine.pc())
                .map(packet -> PacketOrigin.accessesLike(packet, access.kind(), access.size()))
                .orElse(List.of());
        return describe(
                "after the " + access.kind().describe(access.address(), access.size()),
                PacketOrigin.ofAccesses(machine.image(), machine.pc(), makers));
    }

    private String describe(String when, PacketOrigin origin) {
        OptionalInt thread = machine.threads().number();
        return String.join(
                "\n  ",
                Lists.mutable
                        .of(
                                when + (thread.isPresent() ? ", in thread " + thread.getAsInt() : ""),
                                machine.describePlace())
                        .withAll(Backtrace.of(machine, origin).lines()));
    }

    private int thread() {
        return machine.threads().number().orElse(0);
    }
}
