package hvx.sim.debug;

import hvx.sim.machine.RegisterContents;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The registers as a debugger numbers them: r0 to r31, c0 to c31, v0 to v31, q0 to q3 with a bit a lane, and p0 to p3. */
final class GdbRegisters {
    static final int PC = RegisterFile.SCALARS + Slot.PC - Slot.C0;

    private static final int ARGUMENTS = 6;
    private static final Map<Integer, String> ROLES =
            Map.of(Slot.SP, "sp", Slot.FP, "fp", Slot.LR, "ra", Slot.PC, "pc");
    private static final List<String> LANES = List.of(
            "b:int8:1", "ub:uint8:1", "h:int16:2", "uh:uint16:2", "w:int32:4", "uw:uint32:4", "sf:ieee_single:4");

    private final RegisterFile registers;
    private final int[] slots = Stream.of(
                    IntStream.range(0, Slot.P0),
                    IntStream.range(Slot.C0, Slot.STAGED),
                    IntStream.range(Slot.V0, Slot.GATHERED),
                    IntStream.range(Slot.P0, Slot.C0))
            .flatMapToInt(range -> range)
            .toArray();

    GdbRegisters(RegisterFile registers) {
        this.registers = registers;
    }

    int count() {
        return slots.length;
    }

    int size(int number) {
        return RegisterContents.sizeOf(registers, slot(number)) / (slot(number) >= Slot.Q0 ? Byte.SIZE : 1);
    }

    byte[] read(int number) {
        int slot = slot(number);
        if (slot == Slot.ALL_PREDICATES) {
            return RegisterContents.read(registers, Slot.P0, RegisterFile.PREDICATES);
        }
        byte[] contents = RegisterContents.read(registers, slot);
        if (slot < Slot.Q0) {
            return contents;
        }
        byte[] packed = new byte[size(number)];
        for (int bit = 0; bit < contents.length; bit++) {
            packed[bit / Byte.SIZE] |= (byte) (contents[bit] << (bit % Byte.SIZE));
        }
        return packed;
    }

    /** Takes as many bytes as the register has. */
    void write(int number, byte[] bytes) {
        int slot = slot(number);
        byte[] contents = slot < Slot.Q0 ? bytes : new byte[bytes.length * Byte.SIZE];
        for (int bit = 0; slot >= Slot.Q0 && bit < contents.length; bit++) {
            contents[bit] = (byte) (bytes[bit / Byte.SIZE] >> (bit % Byte.SIZE) & 1);
        }
        RegisterContents.write(registers, slot == Slot.ALL_PREDICATES ? Slot.P0 : slot, contents);
    }

    private int slot(int number) {
        if (number < 0 || number >= slots.length) {
            throw new IllegalArgumentException("no such register");
        }
        return slots[number];
    }

    /** The target description. The attributes that GDB does not know are for LLDB. */
    String description() {
        StringBuilder xml =
                new StringBuilder("<?xml version='1.0'?><target version='1.0'><architecture>hexagon</architecture>");
        xml.append("<feature name='org.gnu.gdb.hexagon.core'>");
        IntStream.range(0, 2 * RegisterFile.SCALARS).forEach(number -> xml.append(describe(number)));
        xml.append("</feature><feature name='org.gnu.gdb.hexagon.hvx'>");
        StringBuilder views = new StringBuilder("<union id='lanes'>");
        for (String lane : LANES) {
            String[] parts = lane.split(":", -1);
            xml.append("<vector id='v%s' type='%s' count='%d'/>"
                    .formatted(parts[0], parts[1], registers.vectorBytes() / Integer.parseInt(parts[2])));
            views.append("<field name='%1$s' type='v%1$s'/>".formatted(parts[0]));
        }
        xml.append(views)
                .append("</union><vector id='bits' type='uint8' count='%d'/>"
                        .formatted(registers.vectorBytes() / Byte.SIZE));
        IntStream.range(2 * RegisterFile.SCALARS, count()).forEach(number -> xml.append(describe(number)));
        return xml.append("</feature></target>").toString();
    }

    private String describe(int number) {
        int slot = slots[number];
        String kind = Slot.isVector(slot)
                ? "group='vector' type='%s' encoding='vector' format='vector-uint8'"
                        .formatted(slot >= Slot.Q0 ? "bits" : "lanes")
                : "group='general' type='uint%d' encoding='uint' format='hex'".formatted(size(number) * Byte.SIZE);
        String role = slot < ARGUMENTS ? "arg" + (slot + 1) : ROLES.getOrDefault(slot, "");
        String alias = slot >= Slot.SP && slot <= Slot.LR ? " altname='" + role.replace("ra", "lr") + "'" : "";
        return "<reg name='%s' regnum='%d' bitsize='%d' %s dwarf_regnum='%d' ehframe_regnum='%5$d'%s%s/>"
                .formatted(
                        Slot.name(slot).replace(':', '_'),
                        number,
                        size(number) * Byte.SIZE,
                        kind,
                        dwarfNumber(slot),
                        role.isEmpty() ? "" : " generic='" + role + "'",
                        alias);
    }

    /** As clang's and our own debug information number them. */
    private static int dwarfNumber(int slot) {
        return Slot.isVector(slot) ? 99 + slot - Slot.V0 : slot >= Slot.P0 ? 63 + slot - Slot.P0 : slot;
    }
}
