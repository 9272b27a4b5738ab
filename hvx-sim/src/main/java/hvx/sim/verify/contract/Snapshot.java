package hvx.sim.verify.contract;

import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.verify.trial.RunMemory;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/**
 * Bytes that the input wrote, as they stood at one moment.
 *
 * @param writeCount how many writes the input had made by then
 */
record Snapshot(ByteSet bytes, List<Run> runs, int writeCount) {
    record Run(int address, MarkedBytes contents) {}

    /** Bytes that are {@code ignored} become poison, which matches anything. */
    static Snapshot of(ByteSet bytes, RunMemory memory, ByteSet ignored, int writeCount) {
        MutableList<Run> runs = Lists.mutable.empty();
        bytes.forEachRun((address, size) -> {
            MarkedBytes contents = memory.peek(address, size);
            for (int index = 0; !ignored.isEmpty() && index < size; index++) {
                contents.poison(index, ignored.containsAny(address + index, 1) ? 1 : 0);
            }
            runs.add(new Run(address, contents));
        });
        return new Snapshot(bytes, runs, writeCount);
    }
}
