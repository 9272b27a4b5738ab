package hvx.codegen.mir;

import hvx.core.packet.Packet;
import java.util.List;

/** Allocated ops that issue together, in the order of their words. */
public record Bundle(List<Op> ops, boolean endsLoop0, boolean endsLoop1) {
    /** Its instructions are those of the ops, in the same order. */
    public Packet packet() {
        return Packet.of(ops.stream().map(Op::instruction).toList(), endsLoop0, endsLoop1);
    }
}
