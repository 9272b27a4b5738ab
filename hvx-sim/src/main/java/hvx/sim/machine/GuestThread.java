package hvx.sim.machine;

import hvx.sim.memory.Region;
import hvx.sim.state.RegisterFile;
import hvx.sim.step.PacketBlock;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;

/** A thread of the guest, as it stands while another runs. */
final class GuestThread {
    /**
     * Why a thread cannot run.
     *
     * @param isOver takes what the thread waits for, if it can be had; the thread then runs at once
     */
    record Wait(Supplier<String> reason, BooleanSupplier isOver) {}

    /** From 0, in the order of their creation. */
    final int number;

    final Region stack;
    final RegisterFile registers;
    List<PacketBlock.Translation> restOfBlock = List.of();
    Optional<Wait> wait = Optional.empty();
    OptionalInt result = OptionalInt.empty();

    GuestThread(int number, Region stack, int vectorBytes) {
        this.number = number;
        this.stack = stack;
        this.registers = new RegisterFile(vectorBytes);
    }

    boolean tryToResume() {
        wait = wait.filter(each -> !each.isOver().getAsBoolean());
        return wait.isEmpty();
    }

    @Override
    public String toString() {
        return "thread " + number;
    }
}
