package hvx.sim.session;

import hvx.sim.memory.AccessObserver;
import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Region;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.StringJoiner;

/** The text of a trace: a line for each packet, and under it a line for each access and each register that changed. */
final class Trace implements AccessObserver {
    private static final int MAX_BYTES_SHOWN = 256;
    private static final int SHORTEST_RUN = 4;

    private record Touch(AccessType kind, int address, int size, long maskLow, long maskHigh) {}

    final LaneNotation lanes;

    private final PrintWriter out;
    private final Memory memory;
    private final List<Region> buffers;
    private final List<Touch> touches = new ArrayList<>();

    Trace(PrintWriter out, Memory memory, List<Region> buffers, LaneNotation lanes) {
        this.lanes = lanes;
        this.out = out;
        this.memory = memory;
        this.buffers = buffers;
    }

    @Override
    public void access(AccessType kind, int address, int size, long maskLow, long maskHigh) {
        touches.add(new Touch(kind, address, size, maskLow, maskHigh));
    }

    void heading(String text) {
        out.println(text);
    }

    void change(String name, String value) {
        out.println("    " + name + " = " + value);
    }

    /** Prints the accesses since the last time, now that they are done. */
    void accesses() {
        for (Touch touch : touches) {
            String place = touch.kind().describe(touch.address(), touch.size()) + nameOf(touch);
            boolean showsBytes = touch.kind().isStore() && memory.allows(touch.address(), touch.size(), 0);
            out.println("    " + place + (showsBytes ? ": " + written(touch) : ""));
        }
        touches.clear();
    }

    void flush() {
        touches.clear();
        out.flush();
    }

    /** Joins words, with a long run of one written once: "0 (x120)". */
    static String compact(List<String> words) {
        StringJoiner text = new StringJoiner(" ");
        int start = 0;
        while (start < words.size()) {
            int end = start + 1;
            while (end < words.size() && words.get(end).equals(words.get(start))) {
                end++;
            }
            boolean isLong = end - start >= SHORTEST_RUN;
            text.add(isLong ? words.get(start) + " (x" + (end - start) + ")" : words.get(start));
            start = isLong ? end : start + 1;
        }
        return text.toString();
    }

    private String written(Touch touch) {
        byte[] bytes = memory.peek(touch.address(), Math.min(touch.size(), MAX_BYTES_SHOWN));
        List<String> words = new ArrayList<>();
        for (int i = 0; i < bytes.length; i++) {
            boolean isWritten = AccessObserver.enables(touch.maskLow(), touch.maskHigh(), i);
            words.add(isWritten ? HexFormat.of().toHexDigits(bytes[i]) : "--");
        }
        return compact(words) + (bytes.length < touch.size() ? " ..." : "");
    }

    private String nameOf(Touch touch) {
        return buffers.stream()
                .filter(buffer -> buffer.distanceTo(touch.address()) <= Memory.PAGE_BYTES)
                .findFirst()
                .map(buffer -> " (%s%+d)".formatted(buffer.name(), touch.address() - buffer.start()))
                .orElse("");
    }
}
