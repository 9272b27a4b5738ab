package hvx.sim.backtrace;

import hvx.core.api.Location;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.packet.AccessTag;
import hvx.core.packet.Packet;
import hvx.core.packet.PacketInstruction;
import hvx.core.source.SourceText;
import hvx.sim.dwarf.LineRow;
import hvx.sim.dwarf.SourceFrame;
import hvx.sim.link.Image;
import hvx.sim.link.ImageSymbol;
import hvx.sim.memory.AccessType;
import hvx.sim.semantics.AddressModes;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.ToIntFunction;
import org.eclipse.collections.api.factory.Lists;
import org.jspecify.annotations.Nullable;

/**
 * The source of a packet, or of some of its instructions.
 *
 * @param frames the line, and the inlined calls that lead to it
 * @param others the packet's other lines, for as far as they may be meant too
 */
public record PacketOrigin(List<SourceFrame> frames, List<Location> others) {
    /** The line that stands for the packet, which is that of its call if it has one. */
    public static PacketOrigin of(Image image, int address) {
        List<LineRow> rows = rowsAt(image, address);
        return of(image, address, rows.subList(Math.max(0, rows.size() - 1), rows.size()));
    }

    /** The lines of these accesses. Without any, all the lines of the packet. */
    public static PacketOrigin ofAccesses(Image image, int address, List<PacketInstruction> accesses) {
        List<LineRow> rows = rowsAt(image, address);
        if (accesses.isEmpty() || rows.isEmpty()) {
            return of(image, address, rows);
        }
        return of(
                image,
                address,
                accesses.stream().map(access -> rowOf(access, rows)).toList());
    }

    private static LineRow rowOf(PacketInstruction access, List<LineRow> rows) {
        return rows.stream()
                .filter(row -> AccessTag.in(row.discriminator())
                        .filter(tag -> tag.marks(access))
                        .isPresent())
                .findFirst()
                .orElse(rows.get(rows.size() - 1));
    }

    private static List<LineRow> rowsAt(Image image, int address) {
        return image.debugModuleAt(address)
                .map(module -> module.rowsAt(address))
                .orElse(List.of());
    }

    private static PacketOrigin of(Image image, int address, List<LineRow> rows) {
        String label = image.label(address).orElse("0x%08x".formatted(address));
        if (rows.isEmpty()) {
            return new PacketOrigin(List.of(new SourceFrame(label, image.location(address), false)), List.of());
        }
        LineRow main = rows.get(rows.size() - 1);
        String symbol = image.functionAt(address).map(ImageSymbol::name).orElse(label);
        List<SourceFrame> frames = image.debugModuleAt(address).orElseThrow().frames(address, main).stream()
                .map(frame -> frame.isInlined()
                                || (frame.hasLine() && !frame.function().isEmpty())
                        ? frame
                        : new SourceFrame(frame.hasLine() ? symbol : label, frame.location(), false))
                .toList();
        List<Location> others = Lists.mutable
                .of(main)
                .withAll(rows)
                .collect(LineRow::location)
                .distinctBy(SourceText::fileAndLine)
                .drop(1)
                .select(location -> location.line() > 0);
        return new PacketOrigin(frames, others);
    }

    /** The instructions of a packet that may have made an access of this kind and size. */
    public static List<PacketInstruction> accessesLike(Packet packet, AccessType kind, int size) {
        return accesses(
                packet,
                (instruction, access) -> instruction.form().unit().isVector() == kind.isVector()
                        && access.direction()
                                != (kind.isStore() ? MemoryAccess.Direction.LOAD : MemoryAccess.Direction.STORE)
                        && access.bytes(size) == size);
    }

    /** Those that touch an address, when the registers are as before the packet. */
    static List<PacketInstruction> accessesOf(Packet packet, int address, RegisterFile registers) {
        return accesses(packet, (instruction, access) -> {
            int size = access.bytes(registers.vectorBytes());
            int start = addressOf(instruction, access, registers);
            // A vmem drops the low bits, and a check may blame either address.
            return Integer.compareUnsigned(
                            address - (access.element() == MemoryAccess.Element.VECTOR ? start & -size : start), size)
                    < 0;
        });
    }

    private static List<PacketInstruction> accesses(Packet packet, BiPredicate<PacketInstruction, MemoryAccess> test) {
        return packet.expanded().stream()
                .filter(each -> each.form()
                        .memory()
                        .filter(access -> test.test(each, access))
                        .isPresent())
                .toList();
    }

    private static int addressOf(PacketInstruction instruction, MemoryAccess access, RegisterFile registers) {
        MemoryAccess.Address parts = access.address();
        ToIntFunction<@Nullable Operand> value = operand -> operand == null
                ? 0
                : operand.kind() == Operand.Kind.SCALAR
                        ? registers.word(instruction.value(operand))
                        : instruction.value(operand);
        int base = value.applyAsInt(parts.base());
        int offset = value.applyAsInt(parts.offset());
        return switch (parts.mode()) {
            case OFFSET -> base + offset * (instruction.form().unit().isVector() ? registers.vectorBytes() : 1);
            case INDEXED -> base + (offset << value.applyAsInt(parts.third()));
            case SCALED -> (base << value.applyAsInt(parts.third())) + offset;
            case ABSOLUTE, ABSOLUTE_SET -> offset;
            case GLOBAL -> offset + (instruction.isExtended() ? 0 : registers.word(Slot.GP));
            case POST_IMMEDIATE, POST_MODIFIER, CIRCULAR_IMMEDIATE, CIRCULAR_MODIFIER -> base;
            case BIT_REVERSED -> AddressModes.reversed(base);
        };
    }
}
