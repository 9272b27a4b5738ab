package hvx.sim.session;

import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.sim.state.Slot;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What a function does on the way to one of its calls, as far as that shows where it puts the unnamed arguments. On bare
 * metal they start at the stack pointer, in words that the function stores and never reads. On Linux the first of them
 * follow the named ones in registers.
 */
final class CallSite {
    private static final int ARGUMENT_REGISTERS = 6;
    private static final int FIRST_PRESERVED = 16;

    /** Those registers that hold a copy of the stack pointer, as unoptimized code makes for its stores. */
    private final Set<Integer> stackPointers = new HashSet<>(Set.of(Slot.SP));
    /** Since the last call: the size of what was stored at each offset from the stack pointer. */
    private final Map<Integer, Integer> stored = new HashMap<>();
    /** Since the last call. */
    private final Set<Integer> written = new HashSet<>();

    private final Set<Integer> everWritten = new HashSet<>();

    private Map<Integer, Integer> storedForCall = Map.of();
    private Set<Integer> writtenForCall = Set.of();
    private boolean storesAtBottom;
    private boolean keepsVariableAtBottom;

    /** Takes the whole function's packets, and the address to which the call returns. */
    CallSite(NavigableMap<Integer, Packet> function, int returnAddress) {
        function.forEach((address, packet) -> {
            List<PacketInstruction> instructions = packet.expanded();
            int growth = instructions.stream().mapToInt(CallSite::frameBytes).sum();
            instructions.forEach(each -> noteAccess(each, growth));
            instructions.forEach(this::noteResults);
            if (address + packet.bytes() == returnAddress) {
                storedForCall = Map.copyOf(stored);
                writtenForCall = Set.copyOf(written);
            }
            if (instructions.stream().anyMatch(each -> each.form().is(HexagonOp.call))) {
                stored.clear();
                written.clear();
            }
        });
    }

    /**
     * Empty if the code does not show it.
     *
     * @param named the number of words among the named arguments
     * @param sizes of the unnamed ones, of which there is at least one
     */
    Optional<Boolean> passesOnStack(int named, List<Integer> sizes) {
        if (!storesAtBottom || keepsVariableAtBottom) {
            return Optional.of(false);
        } else if (storesAll(sizes)) {
            return Optional.of(true);
        }
        int first = sizes.get(0) == Long.BYTES ? named + named % 2 : named;
        return first < ARGUMENT_REGISTERS && writtenForCall.contains(first) ? Optional.of(false) : Optional.empty();
    }

    private boolean storesAll(List<Integer> sizes) {
        int offset = 0;
        for (int size : sizes) {
            offset += -offset & (size - 1);
            int found = storedForCall.getOrDefault(offset, 0);
            if (found != size && !(found == Integer.BYTES && storedForCall.containsKey(offset + Integer.BYTES))) {
                return false;
            }
            offset += size;
        }
        return true;
    }

    /** How far the instruction lowers the stack pointer, which the others in its packet do not see yet. */
    private static int frameBytes(PacketInstruction instruction) {
        return instruction.form().operands().stream()
                .filter(operand ->
                        instruction.form().is(HexagonOp.allocframe) && operand.kind() == Operand.Kind.IMMEDIATE)
                .mapToInt(size -> instruction.value(size) + Long.BYTES)
                .sum();
    }

    private void noteAccess(PacketInstruction instruction, int growth) {
        MemoryAccess access = instruction.form().memory().orElse(null);
        if (access == null
                || access.address().mode() != MemoryAccess.Mode.OFFSET
                || !stackPointers.contains(valueOf(instruction, access.address().base()))) {
            return;
        }
        int offset = valueOf(instruction, access.address().offset()) + growth;
        int value = instruction.value(access.value());
        boolean isSave = access.value().kind() == Operand.Kind.SCALAR_PAIR
                && value >= FIRST_PRESERVED
                && !everWritten.contains(value);
        if (access.direction() == MemoryAccess.Direction.STORE && !isSave) {
            stored.put(offset, access.bytes(0));
            storesAtBottom |= offset == 0;
        } else {
            keepsVariableAtBottom |= offset == 0;
        }
    }

    private void noteResults(PacketInstruction instruction) {
        List<Integer> sources =
                instruction.form().arguments().stream().map(instruction::value).toList();

        keepsVariableAtBottom |= instruction.form().is(HexagonOp.A2_addi) && sources.equals(List.of(Slot.SP, 0));
        for (Operand result : instruction.form().results()) {
            int count = result.kind() == Operand.Kind.SCALAR ? 1 : result.kind() == Operand.Kind.SCALAR_PAIR ? 2 : 0;
            IntStream.range(0, count)
                    .map(part -> instruction.value(result) + part)
                    .forEach(register -> {
                        written.add(register);
                        everWritten.add(register);
                        if (register == Slot.SP
                                || (instruction.form().is(HexagonOp.A2_tfr) && sources.equals(List.of(Slot.SP)))) {
                            stackPointers.add(register);
                        } else {
                            stackPointers.remove(register);
                        }
                    });
        }
    }

    private static int valueOf(PacketInstruction instruction, @Nullable Operand operand) {
        return operand == null ? 0 : instruction.value(operand);
    }
}
