package hvx.sim.machine;

import hvx.sim.memory.Memory;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The shared prologues and epilogues that code built for size calls. They keep r17:16 at FP-8, r19:18 below it, and so
 * on, and leave r0 to r5 alone.
 */
record SpillRoutine(int last, boolean saves, boolean returnsFromCaller) {
    private static final int FIRST = 16;
    private static final Pattern NAME = Pattern.compile(
            "__(save|restore)_r16_through_r(17|19|21|23|25|27)(_stkchk|_and_deallocframe(_before_tailcall)?)?");

    static Optional<SpillRoutine> find(String name) {
        Matcher parts = NAME.matcher(name);
        if (!parts.matches()) {
            return Optional.empty();
        }
        boolean saves = parts.group(1).equals("save");
        return Optional.of(new SpillRoutine(Integer.parseInt(parts.group(2)), saves, !saves && parts.group(4) == null));
    }

    /** Returns the address at which the guest goes on. */
    int run(RegisterFile registers, Memory memory) {
        int frame = registers.word(Slot.FP);
        int link = registers.word(Slot.LR);
        for (int low = FIRST, address = frame - Long.BYTES; low < last; low += 2, address -= Long.BYTES) {
            if (saves) {
                memory.store(address, Long.BYTES, registers.pair(low));
            } else {
                registers.setPair(low, memory.load(address, Long.BYTES));
            }
        }
        if (!saves) {
            long key = (long) registers.word(Slot.FRAMEKEY) << Integer.SIZE;
            registers.setPair(Slot.FP, memory.load(frame, Long.BYTES) ^ key);
            registers.setWord(Slot.SP, frame + Long.BYTES);
        }
        return returnsFromCaller ? registers.word(Slot.LR) : link;
    }
}
