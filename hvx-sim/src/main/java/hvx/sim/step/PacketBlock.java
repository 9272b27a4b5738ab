package hvx.sim.step;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.state.Slot;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Packets that always run one after another: only the last may branch. It is the unit that the engine dispatches. */
public final class PacketBlock {
    private static final int MAX_SUCCESSORS = 8;

    /** A packet and its steps. A routine of the host's is a packet without instructions. */
    public record Translation(int address, Packet packet, List<Step> steps) {
        public int end() {
            return address + packet.bytes();
        }
    }

    /** A method that is entered at one block, and may hold others. */
    public interface Compiled {
        /** Runs at least the first block, for which there must be fuel. Even after a fault, the slot has the fuel left. */
        void run();

        boolean holdsAny(List<PacketBlock> blocks);
    }

    public final int address;
    public final int end;
    public final int length;
    public final List<Translation> packets;
    /** How often it has run in the interpreter. */
    public long heat;

    /** The cluster that is entered here. */
    @Nullable
    public Compiled compiled;

    private final boolean leavesFunction;

    /** The thread that writes code for the Vector API reads it too. */
    private volatile int[] successors = {};

    private final Step[] steps;
    /** For each step, the address of its packet. */
    private final int[] owners;

    public PacketBlock(List<Translation> packets) {
        this.packets = packets;
        address = packets.get(0).address();
        length = packets.size();
        end = packets.get(length - 1).end();
        leavesFunction = leavesFunction(packets.get(length - 1).packet());
        int count = 0;
        for (Translation packet : packets) {
            count += packet.steps().size();
        }
        steps = new Step[count];
        owners = new int[count];
        int next = 0;
        for (Translation packet : packets) {
            for (Step step : packet.steps()) {
                owners[next] = packet.address();
                steps[next++] = step;
            }
        }
    }

    /** Runs every packet and leaves the next address in its slot. After a fault, PC is the packet at fault. */
    public void run(int[] r) {
        r[Slot.NEXT_PC] = end;
        for (int i = 0; i < steps.length; i++) {
            r[Slot.PC] = owners[i];
            steps[i].run(r);
        }
    }

    public List<Step> steps() {
        return List.of(steps);
    }

    public Stream<Step> unguardedSteps() {
        return Stream.of(steps).map(step -> step instanceof ControlSteps.Guarded guarded ? guarded.step() : step);
    }

    /** The addresses at which control has gone on, within the function. */
    public int[] successors() {
        return successors;
    }

    /** Whether it has been its own successor. */
    public boolean isLoop() {
        return Arrays.stream(successors).anyMatch(next -> next == address);
    }

    public void noteSuccessor(int next) {
        if (leavesFunction && next != end) {
            return;
        }
        for (int known : successors) {
            if (known == next) {
                return;
            }
        }
        if (successors.length < MAX_SUCCESSORS) {
            int[] more = Arrays.copyOf(successors, successors.length + 1);
            more[successors.length] = next;
            successors = more;
        }
    }

    /** Following calls and returns would compile a function again for each of its callers. */
    private static boolean leavesFunction(Packet packet) {
        for (PacketInstruction instruction : packet.expanded()) {
            Form form = instruction.form();
            boolean returns = form.is(HexagonOp.jump)
                    && form.arguments().get(0).kind() == Operand.Kind.SCALAR
                    && instruction.value(form.arguments().get(0)) == Slot.LR;
            if (returns || form.is(HexagonOp.call) || form.is(HexagonOp.dealloc_return)) {
                return true;
            }
        }
        return false;
    }

    public int packetsBefore(int pc) {
        int count = 0;
        while (count < length && packets.get(count).address() != pc) {
            count++;
        }
        return count;
    }
}
