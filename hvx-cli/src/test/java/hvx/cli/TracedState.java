package hvx.cli;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The scalar registers and the stored bytes, as the text of {@code --trace} tells them. */
final class TracedState {
    interface Observer {
        void before(String function, int offset, TracedState state);
    }

    private static final Pattern LINE = Pattern.compile(
            "(?m)^\\w{8} (\\w+)(?:\\+0x(\\w+))?  |^    r(\\d+) = 0x(\\w+)|^    \\d+-byte store at 0x(\\w+): (.*)");
    private static final Pattern BYTES = Pattern.compile("(\\w\\w)(?: \\(x(\\d+)\\))?");

    final int[] registers = new int[32];
    private final Map<Integer, Integer> memory = new HashMap<>();

    static void replay(String trace, Observer observer) {
        TracedState state = new TracedState();
        for (Matcher line = LINE.matcher(trace); line.find(); ) {
            if (line.group(1) != null) {
                observer.before(line.group(1), line.group(2) == null ? 0 : hex(line.group(2)), state);
            } else if (line.group(3) != null) {
                state.registers[Integer.parseInt(line.group(3))] = hex(line.group(4));
            } else {
                state.store(hex(line.group(5)), line.group(6));
            }
        }
    }

    int word(int address) {
        int word = 0;
        for (int at = Integer.BYTES - 1; at >= 0; at--) {
            word = word << Byte.SIZE | memory.getOrDefault(address + at, 0);
        }
        return word;
    }

    private void store(int address, String bytes) {
        int at = address;
        for (Matcher run = BYTES.matcher(bytes); run.find(); ) {
            for (int left = run.group(2) == null ? 1 : Integer.parseInt(run.group(2)); left > 0; left--) {
                memory.put(at++, hex(run.group(1)));
            }
        }
    }

    private static int hex(String digits) {
        return Integer.parseUnsignedInt(digits, 16);
    }
}
