package hvx.sim.verify.trial;

import static hvx.sim.memory.Memory.PAGE_BYTES;

import hvx.sim.interpreter.state.ByteSet;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.interpreter.value.Halt;
import hvx.sim.interpreter.value.MarkedBytes;
import java.util.Arrays;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/** The memory of one interpreted run, with marks. The stack, and the gaps between globals, start as poison. */
public final class TrialMemory implements RunMemory {
    private static final int MAX_PAGES = 1 << 14;

    private final Trial trial;
    private final MemoryMap space;
    private final MutableIntObjectMap<MarkedBytes> pages = IntObjectMaps.mutable.empty();
    /** A page catches up with the unknown calls only when it is next touched, or a loop of calls would be quadratic. */
    private final MutableIntIntMap epochs = IntIntMaps.mutable.empty();

    private ByteSet written = new ByteSet();
    private int epoch;

    public TrialMemory(Trial trial, MemoryMap space) {
        this.trial = trial;
        this.space = space;
    }

    public void read(int address, MarkedBytes into, int offset, int size) {
        for (int done = 0; done < size; done += restOfPage(address + done)) {
            int at = address + done;
            page(at).copyTo(at & (PAGE_BYTES - 1), into, offset + done, Math.min(size - done, restOfPage(at)));
        }
    }

    public void write(int address, MarkedBytes from, int offset, int size) {
        for (int done = 0; done < size; done += restOfPage(address + done)) {
            int at = address + done;
            from.copyTo(offset + done, page(at), at & (PAGE_BYTES - 1), Math.min(size - done, restOfPage(at)));
        }
    }

    /** For the stack, whose untouched pages are poison already. */
    public void poison(int address, int size) {
        for (int done = 0; done < size; done += restOfPage(address + done)) {
            int at = address + done;
            if (pages.containsKey(at & -PAGE_BYTES)) {
                page(at).poison(at & (PAGE_BYTES - 1), Math.min(size - done, restOfPage(at)));
            }
        }
    }

    @Override
    public MarkedBytes peek(int address, int size) {
        MarkedBytes contents = new MarkedBytes(size);
        read(address, contents, 0, size);
        return contents;
    }

    @Override
    public void disturb(ByteSet written) {
        epoch++;
        this.written = written;
    }

    private static int restOfPage(int address) {
        return PAGE_BYTES - (address & (PAGE_BYTES - 1));
    }

    private MarkedBytes page(int address) {
        int start = address & -PAGE_BYTES;
        MarkedBytes page = pages.getIfAbsentPutWithKey(start, this::create);
        if (epoch > 0 && epochs.get(start) != epoch) {
            epochs.put(start, epoch);
            if (trial.memory.isExposed(start)) {
                trial.memory.disturb(start, epoch, page.bytes(), written);
            }
        }
        return page;
    }

    private MarkedBytes create(int start) {
        if (pages.size() == MAX_PAGES) {
            throw Halt.memoryLimit((long) MAX_PAGES * PAGE_BYTES);
        }
        MarkedBytes page = new MarkedBytes(PAGE_BYTES);
        epochs.put(start, epoch);
        trial.memory.fillPage(start, epoch, page.bytes());
        if (MemoryMap.isProgram(start)) {
            page.poison(0, PAGE_BYTES);
            space.variablesIn(start, PAGE_BYTES).forEach(variable -> initialize(page, start, variable));
            trial.memory.varyVariables(
                    start, epoch, (bytes, at) -> new MarkedBytes(bytes).copyTo(0, page, at - start, bytes.length));
        } else if (MemoryMap.isStack(start)) {
            page.poison(0, PAGE_BYTES);
        }
        return page;
    }

    /** A variable of another module keeps the trial's own bytes. */
    private static void initialize(MarkedBytes page, int start, Globals.Variable variable) {
        int from = Math.max(0, variable.address() - start);
        int to = Math.min(PAGE_BYTES, variable.address() + variable.size() - start);
        Arrays.fill(page.marks(), from, to, (byte) 0);
        if (variable.initial().size() > 0) {
            variable.initial().copyTo(start + from - variable.address(), page, from, to - from);
        } else if (!variable.isExternal()) {
            Arrays.fill(page.bytes(), from, to, (byte) 0);
        }
    }
}
