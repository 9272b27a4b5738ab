package hvx.core.packet;

import hvx.core.api.Location;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import java.util.List;
import java.util.Optional;

/**
 * The discriminator of a line table's row that says which load or store of a packet the row is for. Other tools take
 * the last row of an address, which has no tag and stands for the accesses that no tag names.
 *
 * @param access its direction, and the register or the number that it moves
 * @param calls a hash of the calls that it was inlined at, since the packet's own may be others
 */
public record AccessTag(int access, int calls) {
    /** Far above what a compiler numbers its blocks with. */
    private static final int MARK = 0x4 << 28;

    private static final int ACCESS_BITS = 8;
    private static final int CALLS_MASK = (1 << 20) - 1;

    /** The calls go from the innermost. */
    public static AccessTag of(PacketInstruction access, List<Location> calls) {
        return new AccessTag(codeOf(access), hash(calls));
    }

    public static Optional<AccessTag> in(int discriminator) {
        return discriminator >>> 28 == MARK >>> 28
                ? Optional.of(new AccessTag(discriminator & 0xff, discriminator >> ACCESS_BITS & CALLS_MASK))
                : Optional.empty();
    }

    public int discriminator() {
        return MARK | calls << ACCESS_BITS | access;
    }

    public boolean marks(PacketInstruction instruction) {
        return access == codeOf(instruction);
    }

    public boolean isInlinedAt(List<Location> places) {
        return calls == hash(places);
    }

    private static int codeOf(PacketInstruction instruction) {
        MemoryAccess memory = instruction.form().memory().orElseThrow();
        return (memory.direction() == MemoryAccess.Direction.LOAD ? 0 : 0x80)
                | (instruction.form().unit().isVector() ? 0x40 : 0)
                | (memory.value().kind() == Operand.Kind.IMMEDIATE ? 0x20 : 0)
                | (instruction.value(memory.value()) & 0x1f);
    }

    private static int hash(List<Location> calls) {
        int hash = 0;
        for (Location call : calls) {
            hash = hash * 8191 + call.line() * 251 + call.column();
        }
        return hash & CALLS_MASK;
    }
}
