package hvx.sim.backtrace;

import hvx.core.isa.HexagonOp;
import hvx.core.packet.Packet;
import hvx.sim.dwarf.UnwindRule;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSegment;
import hvx.sim.link.ImageSymbol;
import hvx.sim.machine.Machine;
import hvx.sim.memory.LittleEndian;
import hvx.sim.memory.Permissions;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.NavigableMap;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.set.primitive.MutableIntSet;

/** Finds the return addresses on a machine's stack: by the unwind tables, or else by the chain of frames. */
final class Unwinder {
    private static final int RECORD_BYTES = 8;

    /** What {@code allocframe} leaves. */
    private static final UnwindRule FRAME_RECORD = new UnwindRule(
            Slot.FP,
            RECORD_BYTES,
            Maps.immutable.of(Slot.FP, -RECORD_BYTES, Slot.LR, -Integer.BYTES),
            Maps.immutable.empty());

    private static final UnwindRule NO_FRAME =
            new UnwindRule(Slot.SP, 0, Maps.immutable.empty(), Maps.immutable.empty());

    private final Machine machine;
    private final Image image;
    private int[] registers = new int[RegisterFile.SCALARS];

    Unwinder(Machine machine) {
        this.machine = machine;
        this.image = machine.image();
        Arrays.setAll(registers, machine.registers()::word);
    }

    /** From the innermost. The list ends where the stack makes no sense. */
    List<Integer> returnAddresses(int most) {
        List<Integer> found = new ArrayList<>();
        UnwindRule rule = ruleAt(machine.pc(), hasFrame(machine.pc()));
        while (found.size() < most && leave(rule, found.isEmpty())) {
            found.add(registers[Slot.LR]);
            rule = ruleAt(registers[Slot.LR] - Integer.BYTES, true);
        }
        return found;
    }

    /** clang's tables misplace the start of a frame and omit its end, so the code decides whether there is one. */
    private UnwindRule ruleAt(int address, boolean hasFrame) {
        return image.debugModuleAt(address)
                .flatMap(module -> module.unwindRule(address))
                .filter(rule -> isScalar(rule.base()) && (hasFrame || rule.base() != Slot.FP))
                .filter(rule -> rule.locates(Slot.LR) || !hasFrame)
                .orElse(hasFrame ? FRAME_RECORD : NO_FRAME);
    }

    /** Gives the registers the caller's values, and returns whether there is a caller. */
    private boolean leave(UnwindRule rule, boolean isInnermost) {
        int[] caller = registers.clone();
        caller[Slot.SP] = registers[rule.base()] + rule.offset();
        for (int register = 0; register < caller.length; register++) {
            if (rule.saved().containsKey(register)) {
                int slot = caller[Slot.SP] + rule.saved().get(register);
                if (!machine.memory().allows(slot, Integer.BYTES, Permissions.READ)) {
                    return false;
                }
                int key = register == Slot.LR && rule.base() == Slot.FP
                        ? machine.registers().word(Slot.FRAMEKEY)
                        : 0;
                caller[register] =
                        key ^ (int) LittleEndian.get(machine.memory().peek(slot, Integer.BYTES), 0, Integer.BYTES);
            } else if (isScalar(rule.moved().getIfAbsentValue(register, -1))) {
                caller[register] = registers[rule.moved().get(register)];
            }
        }
        boolean advances = isInnermost
                || Integer.compareUnsigned(caller[Slot.SP], registers[Slot.SP]) > 0
                || rule.moved().notEmpty();
        registers = caller;
        return advances
                && image.segmentAt(caller[Slot.LR] - Integer.BYTES)
                        .filter(ImageSegment::isCode)
                        .isPresent();
    }

    private static boolean isScalar(int register) {
        return register >= 0 && register < RegisterFile.SCALARS;
    }

    /** Whether a way leads to the packet from an {@code allocframe} of its function. Code without a name is taken to have one. */
    private boolean hasFrame(int pc) {
        ImageSymbol function = image.functionAt(pc).orElse(null);
        if (function == null || image.importAt(pc).isPresent()) {
            return function == null && image.contains(pc);
        }
        int end = function.size() > 0 ? function.address() + function.size() : pc + Integer.BYTES;
        NavigableMap<Integer, Packet> packets =
                Packets.between(image.segmentAt(pc).orElseThrow()::wordAt, function.address(), end);
        Deque<Integer> waiting = new ArrayDeque<>(List.of(function.address()));
        packets.forEach((address, packet) -> {
            if (has(packet, HexagonOp.deallocframe)) {
                waiting.addAll(PacketSuccessors.of(address, packet));
            }
        });
        // The search is for the packets without a frame, since a jump through a table cannot be followed.
        MutableIntSet frameless = IntSets.mutable.empty();
        while (!waiting.isEmpty()) {
            int address = waiting.pop();
            Packet packet = packets.get(address);
            if (frameless.add(address) && packet != null && !has(packet, HexagonOp.allocframe)) {
                waiting.addAll(PacketSuccessors.of(address, packet));
            }
        }
        return !frameless.contains(pc) && packets.values().stream().anyMatch(each -> has(each, HexagonOp.allocframe));
    }

    private static boolean has(Packet packet, HexagonOp op) {
        return packet.expanded().stream().anyMatch(each -> each.form().is(op));
    }
}
