package hvx.sim.session;

import hvx.sim.machine.RegisterContents;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A register or a pair as people write it, and its value as bytes. The slots go from low to high. */
public record RegisterName(List<Integer> slots) {
    /** The registers that a program's results lie in. */
    static final List<Integer> ALL = IntStream.concat(
                    IntStream.rangeClosed(0, Slot.FRAMEKEY),
                    IntStream.range(Slot.V0, Slot.Q0 + RegisterFile.PREDICATES))
            .filter(slot -> slot != Slot.ALL_PREDICATES && slot != Slot.PC)
            .filter(slot -> slot != Slot.UPCYCLE && slot != Slot.UPCYCLE + 1)
            .boxed()
            .toList();

    private static final Map<String, String> ALIASES = Map.of("sp", "r29", "fp", "r30", "lr", "r31");
    private static final Pattern PAIR = Pattern.compile("([rv])(\\d\\d?):\\1?(\\d\\d?)");

    public static RegisterName parse(String text) {
        String name = text.toLowerCase(Locale.ROOT);
        Matcher pair = PAIR.matcher(name);
        if (!pair.matches()) {
            return new RegisterName(List.of(slot(ALIASES.getOrDefault(name, name))));
        } else if ((Integer.parseInt(pair.group(2)) ^ Integer.parseInt(pair.group(3))) != 1) {
            throw new IllegalArgumentException("'" + text + "' is not a pair, such as " + pair.group(1) + "1:0");
        }
        return new RegisterName(List.of(slot(pair.group(1) + pair.group(3)), slot(pair.group(1) + pair.group(2))));
    }

    public byte[] read(RegisterFile registers) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        slots.forEach(slot -> bytes.writeBytes(RegisterContents.read(registers, slot)));
        return bytes.toByteArray();
    }

    public void write(RegisterFile registers, byte[] bytes) {
        int size = RegisterContents.sizeOf(registers, slots.get(0));
        if (bytes.length != size * slots.size()) {
            throw new IllegalArgumentException(
                    "the register takes " + size * slots.size() + " bytes, not " + bytes.length);
        }
        for (int i = 0; i < slots.size(); i++) {
            RegisterContents.write(registers, slots.get(i), Arrays.copyOfRange(bytes, i * size, (i + 1) * size));
        }
    }

    private static int slot(String name) {
        for (int slot : ALL) {
            if (Slot.name(slot).equals(name)) {
                return slot;
            }
        }
        throw new IllegalArgumentException("'" + name + "' is not a register");
    }
}
