package hvx.sim.api;

import hvx.core.elf.Section;
import hvx.sim.debug.Debuggee;
import hvx.sim.debug.GdbServer;
import hvx.sim.debug.LinePackets;
import hvx.sim.debug.SymbolsForDebugger;
import hvx.sim.debug.Watchpoint;
import hvx.sim.link.Image;
import hvx.sim.memory.Region;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;

/**
 * Stops a simulator's later runs, which are then interpreted. Either a listener hears of each stop, or a debugger is in
 * control through the GDB remote protocol.
 */
public final class Debugger {
    /**
     * A file from which a debugger reads symbols and lines.
     *
     * @param slide how far the file lies above the addresses that it states
     * @param contents an ELF file: of a program, of a library, or of all the objects as they were linked
     */
    @SuppressWarnings("ArrayRecordComponent") // Files are never compared.
    public record SymbolFile(String name, int slide, byte[] contents) {}

    private final Debuggee debuggee;
    private final Image image;

    Debugger(Debuggee debuggee) {
        this.debuggee = debuggee;
        this.image = debuggee.machine().image();
    }

    /**
     * Stops before each packet that starts work on a line. The file may be given by the end of its path.
     *
     * @throws IllegalArgumentException if the line has no code
     */
    public Debugger breakAt(String file, int line) {
        LinePackets.find(image, file, line).each(address -> debuggee.addLine(address, file + ":" + line));
        return this;
    }

    /** Stops after each packet that writes to one of these bytes. */
    public Debugger watch(int address, int bytes) {
        debuggee.addWatchpoint(new Watchpoint(new Region("", address, bytes), false, true));
        return this;
    }

    /**
     * Gives a listener the text of each stop: why, where, and the callers. It may read the simulator's registers and
     * buffers, and returns whether it wants more stops.
     */
    public void onStop(Predicate<String> listener) {
        debuggee.attach(stop -> {
            if (!listener.test(stop.description().get())) {
                debuggee.detach();
            }
        });
    }

    /** Holds the next run before its first packet, and obeys a debugger's requests until that run ends. */
    public void serve(InputStream requests, OutputStream replies) {
        GdbServer.attach(debuggee, requests, replies);
    }

    public List<SymbolFile> symbolFiles() {
        return Lists.mutable
                .withAll(image.modules())
                .select(module -> module.file().sections().stream().anyMatch(Section::isExecutable))
                .collectWithIndex((module, index) -> new SymbolFile(
                        module.file().name(),
                        module.bias(),
                        SymbolsForDebugger.write(module, index == 0 ? image.imports() : List.of())));
    }
}
