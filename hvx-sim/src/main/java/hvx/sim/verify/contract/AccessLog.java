package hvx.sim.verify.contract;

import hvx.sim.interpreter.state.ByteSet;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/** What one run has done: how often it accessed memory from each place, and what it wrote outside its stack. */
public final class AccessLog {
    /** A run of bytes that an access wrote. The whole access began at {@code base}. */
    public record Write(CodeLocation place, int base, int address, int size) {
        boolean holds(int wanted) {
            return Integer.compareUnsigned(wanted - address, size) < 0;
        }
    }

    /** A load that came after this many writes. */
    record Read(CodeLocation place, int address, int size, int writeCount) {
        boolean holds(int wanted) {
            return Integer.compareUnsigned(wanted - address, size) < 0;
        }
    }

    public final MutableObjectIntMap<CodeLocation> visits = ObjectIntMaps.mutable.empty();
    final ByteSet written = new ByteSet();
    final MutableList<Write> writes = Lists.mutable.empty();
    /** Only the loads of bytes that the input writes. */
    final MutableList<Read> rereads = Lists.mutable.empty();

    void reread(CodeLocation place, int address, int size) {
        rereads.add(new Read(place, address, size, writes.size()));
    }

    void visit(CodeLocation place) {
        visits.addToValue(place.whole(), 1);
    }

    void wrote(Write write) {
        written.add(write.address(), write.size());
        writes.add(write);
    }

    /** The last of the first {@code count} writes that holds the byte. */
    Optional<Write> lastWriteOf(int address, int count) {
        return Optional.ofNullable(writes.subList(0, count).asReversed().detect(write -> write.holds(address)));
    }
}
