package hvx.sim.profile;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Unit;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.memory.AccessType;
import hvx.sim.state.Slot;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A packet at an address, and what is known only by running it: its accesses, and the stalls that they cause. */
@SuppressWarnings("EnumOrdinal")
public // Arrays keep maps and boxes off the path of each access.
final class PacketRecord {
    private static final StallCause[] CAUSES = StallCause.values();
    private static final int KINDS = AccessType.values().length;

    public final int address;
    public final Packet packet;

    /** Whether it stands for a routine that the simulator supplies. */
    final boolean isSupplied;

    final boolean masksStore;
    final boolean gathers;
    final boolean scatters;
    public final @Nullable AccessRecord[] accesses = new AccessRecord[KINDS];

    private final long[] stalls = new long[CAUSES.length];

    PacketRecord(int address, Packet packet) {
        this.address = address;
        this.packet = packet;
        this.isSupplied = packet.instructions().isEmpty();
        this.gathers = has(Form::isGather);
        this.masksStore = gathers || has(form -> form.guard().orElse(null) instanceof Guard.Mask);
        this.scatters = has(form -> form.unit() == Unit.SCATTER || form.unit() == Unit.SCATTER_DV);
    }

    int end() {
        return address + packet.bytes();
    }

    public boolean calls() {
        return has(form -> form.is(HexagonOp.call));
    }

    boolean returns() {
        for (PacketInstruction instruction : packet.instructions()) {
            if (instruction.form().is(HexagonOp.jump)) {
                Operand target = instruction.form().arguments().get(0);
                if (target.kind() == Operand.Kind.SCALAR && instruction.value(target) == Slot.LR) {
                    return true;
                }
            }
        }
        return isSupplied || has(form -> form.is(HexagonOp.dealloc_return));
    }

    boolean has(Predicate<Form> test) {
        return packet.instructions().stream().map(PacketInstruction::form).anyMatch(test);
    }

    AccessRecord access(AccessType kind) {
        AccessRecord known = accesses[kind.ordinal()];
        if (known == null) {
            known = new AccessRecord(kind);
            accesses[kind.ordinal()] = known;
        }
        return known;
    }

    void stall(StallCause cause, long cycles) {
        stalls[cause.ordinal()] += cycles;
    }

    Map<StallCause, Long> memoryStalls() {
        Map<StallCause, Long> found = new EnumMap<>(StallCause.class);
        for (StallCause cause : CAUSES) {
            if (stalls[cause.ordinal()] > 0) {
                found.put(cause, stalls[cause.ordinal()]);
            }
        }
        return found;
    }
}
