package hvx.sim.session;

import hvx.core.api.Location;
import hvx.core.api.TimingModel;
import hvx.core.api.TimingModel.Parameter;
import hvx.core.source.SourceText;
import hvx.sim.backtrace.Backtrace;
import hvx.sim.debug.Debuggee;
import hvx.sim.dma.DmaEngine;
import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Fault;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import hvx.sim.profile.Recorder;
import hvx.sim.profile.Recording;
import hvx.sim.runtime.Exit;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.jspecify.annotations.Nullable;

/** What surrounds the runs of one guest: its buffers, the check, the trace and the limit. */
public final class Session {
    /** The unmapped room between two buffers. */
    private static final int SPACING = 1 << 20;

    private final Guest guest;
    private final List<Region> buffers = new ArrayList<>();
    private int nextBuffer = AddressSpace.BUFFERS;
    private boolean checksBounds;
    private boolean isStrict;
    private @Nullable Trace trace;
    private @Nullable Recorder recorder;
    private @Nullable Debuggee debuggee;
    private long limit = Long.MAX_VALUE;

    public Session(Guest guest) {
        this.guest = guest;
    }

    /** Refuses stray writes and stray blocks and, if strict, stray reads too. */
    public void check(boolean bounds, boolean strict) {
        this.checksBounds = bounds;
        this.isStrict = strict;
    }

    public void limit(long limit) {
        this.limit = limit;
    }

    public void trace(PrintWriter to, LaneNotation lanes) {
        trace = new Trace(to, guest.memory(), buffers, lanes);
        guest.trace(trace);
    }

    public void startProfile(TimingModel model, Optional<String> function) {
        recorder = guest.record(model, function);
        int vtcmBytes = (int) model.get(Parameter.VTCM_BYTES);
        if (vtcmBytes != 0) {
            guest.vtcm().declare(new Region("VTCM", (int) model.get(Parameter.VTCM_ADDRESS), vtcmBytes));
        }
    }

    public Debuggee debuggee() {
        if (debuggee == null) {
            debuggee = guest.newDebuggee();
        }
        return debuggee;
    }

    public Recording recording() {
        if (recorder == null) {
            throw new IllegalStateException("no profile has been started");
        }
        return recorder.recording(this::nameOf);
    }

    public long packets() {
        return guest.packets();
    }

    /** A page is mapped on either side, because real kernels read a vector past the end on purpose. */
    public Region allocate(String name, int size, int misalignment) {
        int page = Memory.PAGE_BYTES;
        if (misalignment < 0 || misalignment >= page) {
            throw new IllegalArgumentException("a misalignment is 0 to " + (page - 1) + ", not " + misalignment);
        }
        long span = (long) misalignment + size + SPACING;
        int start = guest.memory()
                .findUnmapped(nextBuffer - page, AddressSpace.BUFFERS_END, span)
                .orElseThrow(() -> new IllegalArgumentException("no room is left for buffer " + name));
        Region buffer = new Region("buffer " + name, start + page + misalignment, size);
        guest.memory().map(start, (long) misalignment + size + 2L * page, Permissions.READ_WRITE);
        nextBuffer = (buffer.end() + SPACING + SPACING / 2) & -SPACING;
        buffers.add(buffer);
        return buffer;
    }

    /** A range that holds nothing yet becomes a buffer of zeroes. */
    public void declareVtcm(Region region) {
        long size = Integer.toUnsignedLong(region.size());
        int first = region.start() >>> Memory.PAGE_SHIFT;
        if (IntStream.rangeClosed(first, (region.end() - 1) >>> Memory.PAGE_SHIFT)
                .noneMatch(page -> guest.memory().allows(page << Memory.PAGE_SHIFT, 1, Permissions.NONE))) {
            guest.memory().map(region.start(), size, Permissions.READ_WRITE);
            guest.heap().avoid(region);
            buffers.add(region);
        }
        guest.vtcm().declare(region);
    }

    public <T> T run(Supplier<T> action) {
        AccessObserver observer = recorder == null ? trace : trace == null ? recorder : trace.andThen(recorder);
        if (debuggee != null) {
            observer = observer == null ? debuggee : observer.andThen(debuggee);
        }
        if (checksBounds) {
            observer = new BoundsCheck(
                    guest,
                    buffers,
                    isStrict,
                    observer == null ? guest.dma() : guest.dma().andThen(observer));
        }
        guest.memory().observe(observer);
        guest.dma().enforce(checksBounds ? DmaEngine.Rule.EVERY_BYTE : DmaEngine.Rule.NONE);
        guest.checkHiddenBits(checksBounds);
        guest.beginCount(limit);
        boolean isCut = true;
        try {
            T result = action.get();
            isCut = false;
            finishDebugging(result instanceof Integer status ? status : 0);
            return result;
        } catch (Exit exit) {
            finishDebugging(exit.status());
            throw exit;
        } finally {
            if (recorder != null) {
                recorder.endRun(isCut, guest.packets() >= limit);
            }
            if (trace != null) {
                trace.flush();
            }
        }
    }

    private void finishDebugging(int status) {
        if (debuggee != null) {
            debuggee.finish(status);
        }
    }

    public String explain(Fault fault) {
        Backtrace backtrace = guest.backtrace(fault.address());
        Location place = backtrace.line().orElse(guest.location());
        List<String> lines =
                Lists.mutable.of(SourceText.place(place) + ": error: " + fault.getMessage(), guest.describePlace());
        fault.address().ifPresent(address -> lines.add("0x%08x is %s".formatted(address, locate(address))));
        if (backtrace.frames().size() > 1 || backtrace.leadsOutOf(guest.location())) {
            lines.addAll(backtrace.lines());
        }
        return String.join("\n  ", lines);
    }

    private String locate(int address) {
        if (Integer.compareUnsigned(address, Memory.PAGE_BYTES) < 0) {
            return address == 0 ? "a null pointer" : "at offset " + address + " from a null pointer";
        }
        for (Region symbol : guest.undefinedSymbols()) {
            if (symbol.contains(address)) {
                return "in '" + symbol.name() + "', which nothing defines";
            }
        }
        return nearest(address).locate(address);
    }

    /** A block at the edge of a buffer begins outside it. */
    private String nameOf(int address) {
        Region region = nearest(address);
        return region.distanceTo(address) < guest.target().vectorBytes() ? region.name() : "other memory";
    }

    private Region nearest(int address) {
        // Of several that hold the address the first wins, which is the most specific.
        return Stream.of(buffers, guest.heap().blocks(), guest.variables(), guest.ownMemory(), List.of(Region.STACK))
                .flatMap(Collection::stream)
                .min(Comparator.comparingLong(region -> region.distanceTo(address)))
                .orElseThrow();
    }
}
