package hvx.cli.run;

import hvx.sim.api.Debugger;
import hvx.sim.api.Simulator;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags of {@code hvx run} that stop a run: for a debugger, or to print. */
final class DebugOptions {
    private static final int LAST_PORT = 65535;
    private static final Pattern LINE = Pattern.compile("(.+):(\\d{1,9})");
    private static final Pattern BYTES =
            Pattern.compile("(?<name>[A-Za-z_][\\w.$]*)(?<offset>[-+]\\w+)?(:(?<size>\\w+))?");

    @Option(
            names = "--break",
            paramLabel = "FILE:LINE",
            description = "Stops at a line, prints what -p asks for, and goes on.")
    private List<String> lines = new ArrayList<>();

    @Option(
            names = "--watch",
            paramLabel = "BUFFER[+OFFSET][:BYTES]",
            description = "The same after each write to a buffer or a variable, or to its lane at a byte's offset.")
    private List<String> watched = new ArrayList<>();

    @Option(names = "--max-stops", paramLabel = "COUNT", description = "Stops only this many times for those two.")
    private long maxStops = Long.MAX_VALUE;

    @Option(
            names = "--gdb",
            paramLabel = "PORT",
            description = "Waits for a debugger on this port of 127.0.0.1; 0 picks a free one.")
    private @Nullable Integer port;

    /** If so, the code must be machine code. */
    boolean isWanted() {
        return port != null || !lines.isEmpty() || !watched.isEmpty();
    }

    /** Runs an action under a debugger, or with its stops, or just so. */
    int around(Simulator simulator, RunValues values, Consumer<String> printer, IntSupplier run) {
        if (maxStops < 1) {
            throw RunSyntax.error("--max-stops " + maxStops, "the count must be at least 1");
        } else if (port != null && (port < 0 || port > LAST_PORT)) {
            throw RunSyntax.error("--gdb " + port, "a port is 0 to " + LAST_PORT);
        } else if (port != null && maxStops != Long.MAX_VALUE) {
            throw RunSyntax.error("--max-stops " + maxStops, "with --gdb, the debugger decides when to go on");
        } else if (isWanted()) {
            Debugger debugger = simulator.debugger();
            lines.forEach(word -> RunSyntax.about(word, () -> breakAt(word, debugger)));
            watched.forEach(word -> RunSyntax.about(word, () -> watch(word, values, debugger)));
            if (port != null) {
                return DebuggerPort.serve(port, debugger, run);
            }
            AtomicLong stops = new AtomicLong();
            debugger.onStop(text -> {
                printer.accept("stop " + stops.incrementAndGet() + ", " + text + "\n");
                return stops.get() < maxStops;
            });
        }
        return run.getAsInt();
    }

    private static Debugger breakAt(String word, Debugger debugger) {
        Matcher parts = LINE.matcher(word);
        if (!parts.matches()) {
            throw new IllegalArgumentException("a breakpoint is FILE:LINE, such as kernel.c:12");
        }
        return debugger.breakAt(parts.group(1), Integer.parseInt(parts.group(2)));
    }

    private static Debugger watch(String word, RunValues values, Debugger debugger) {
        Matcher parts = BYTES.matcher(word);
        RunValues.Declared memory = (parts.matches()
                        ? values.find(parts.group("name"))
                        : Optional.<RunValues.Declared>empty())
                .orElseThrow(
                        () -> new IllegalArgumentException("no such buffer or variable; write it as out or out+16"));
        String offset = parts.group("offset");
        int size = parts.group("size") != null
                ? (int) RunSyntax.integer(parts.group("size"), Integer.BYTES)
                : offset == null ? memory.buffer().size() : memory.lanes().bytes();
        if (size < 1) {
            throw new IllegalArgumentException("there is no byte to watch");
        }
        return debugger.watch(
                memory.buffer().address() + (offset == null ? 0 : (int) RunSyntax.integer(offset, Integer.BYTES)),
                size);
    }
}
