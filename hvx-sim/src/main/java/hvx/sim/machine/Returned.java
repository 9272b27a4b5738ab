package hvx.sim.machine;

import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.List;
import java.util.stream.IntStream;

/** What a call left in the registers. It is a view, which holds until the machine runs again. */
public final class Returned {
    static final List<Integer> PRESERVED = IntStream.concat(
                    IntStream.rangeClosed(16, 27), IntStream.of(Slot.SP, Slot.FP))
            .boxed()
            .toList();

    private final RegisterFile registers;
    private final List<Integer> before;
    private final int firstArgument;

    /** Made just before the call. */
    Returned(RegisterFile registers) {
        this.registers = registers;
        this.before = PRESERVED.stream().map(registers::word).toList();
        this.firstArgument = registers.word(0);
    }

    /** What r0 held at the call, which for a result in memory is its address. */
    public int firstArgument() {
        return firstArgument;
    }

    public int word() {
        return registers.word(0);
    }

    public long pair() {
        return registers.pair(0);
    }

    public byte[] vectorPair() {
        return RegisterContents.read(registers, Slot.V0, 2 * registers.vectorBytes());
    }

    /** The registers that the ABI tells a function to preserve, and this one did not. */
    public List<String> clobbered() {
        return IntStream.range(0, PRESERVED.size())
                .filter(i -> registers.word(PRESERVED.get(i)) != before.get(i))
                .mapToObj(i -> Slot.name(PRESERVED.get(i)))
                .toList();
    }
}
