package hvx.sim.jit;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.IUSHR;

import hvx.sim.memory.Memory;
import hvx.sim.step.BlockAddresses.Access;
import hvx.sim.step.StepWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;

/**
 * Finds the bytes of all a trip's accesses before it starts. A way out in the middle of a trip would make the JVM keep
 * both the old vectors and the new, and it has too few registers for that.
 */
final class TripWindows {
    /** The locals that say where an access finds its bytes, and a constant to add to the offset. */
    record Window(int array, int offset, int distance) {}

    private TripWindows() {}

    /** A window for each access. The code leaves unless each lies within one known chunk. Neighbours share a test. */
    static List<Window> open(StepWriter code, List<Access> accesses, int vectorBytes, Label exit) {
        List<Window> windows = new ArrayList<>();
        List<Access> leaders = accesses.stream()
                .map(access -> accesses.stream()
                        .filter(other -> areNeighbours(other, access, vectorBytes))
                        .findFirst()
                        .orElseThrow())
                .toList();
        for (int index = 0; index < accesses.size(); index++) {
            Access leader = leaders.get(index);
            int first = leaders.indexOf(leader);
            int[] offsets = IntStream.range(0, accesses.size())
                    .filter(at -> leaders.get(at).equals(leader))
                    .map(at -> accesses.get(at).offset() - leader.offset())
                    .sorted()
                    .toArray();
            Window shared = first < index
                    ? windows.get(first)
                    : find(
                            code,
                            leader,
                            offsets[0],
                            offsets[offsets.length - 1] + vectorBytes - offsets[0],
                            vectorBytes,
                            exit);
            windows.add(new Window(
                    shared.array, shared.offset, accesses.get(index).offset() - leader.offset() - offsets[0]));
        }
        return windows;
    }

    /** All the neighbours of one access lie within two pages. */
    private static boolean areNeighbours(Access one, Access other, int vectorBytes) {
        int distance = other.offset() - one.offset();
        return one.root().equals(other.root())
                && one.place().kind().isStore() == other.place().kind().isStore()
                && one.place().addressMask() == other.place().addressMask()
                && (distance & ~one.place().addressMask()) == 0
                && Math.abs((long) distance) <= Memory.PAGE_BYTES / 2 - vectorBytes;
    }

    private static Window find(StepWriter code, Access leader, int from, int bytes, int vectorBytes, Label exit) {
        Window window = new Window(code.draft.newLocal(), code.draft.newLocal(), 0);
        leader.root().push(code);
        code.constant(leader.offset() + from)
                .op(IADD)
                .mask(leader.place().addressMask())
                .local(ISTORE, window.offset);
        chunkAt(code, leader, window.offset, 0).local(ASTORE, window.array);
        code.local(ALOAD, window.array).jump(IFNULL, exit);
        if (bytes > vectorBytes || leader.place().addressMask() == -1) {
            chunkAt(code, leader, window.offset, bytes - 1)
                    .local(ALOAD, window.array)
                    .jump(IF_ACMPNE, exit);
        }
        code.local(ILOAD, window.offset).mask(Memory.CHUNK_BYTES - 1).local(ISTORE, window.offset);
        return window;
    }

    private static StepWriter chunkAt(StepWriter code, Access access, int address, int distance) {
        code.object(access.place().knownPages(), byte[][].class);
        return code.local(ILOAD, address)
                .constant(distance)
                .op(IADD)
                .constant(Memory.PAGE_SHIFT)
                .op(IUSHR)
                .op(AALOAD);
    }
}
