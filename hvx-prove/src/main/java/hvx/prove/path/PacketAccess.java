package hvx.prove.path;

import static java.util.Objects.requireNonNull;

import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.isa.Variant;
import hvx.core.packet.PacketInstruction;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Unknown;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Runs a load, a store or an update in place, as a part of its packet. */
record PacketAccess(
        PacketRun packet, PacketInstruction instruction, MemoryAccess memory, BitVector happens, int index) {
    void run() {
        Form form = instruction.form();
        MemoryAccess.Element element = memory.element();
        if (form.has(Property.ORDERED) || form.is(Variant.SYNCHRONIZING)) {
            throw unknown();
        }
        int bytes = memory.bytes(packet.meanings().target().vectorBytes());
        BitVector named = address(form.unit().isVector() ? bytes : 1);
        Guard.Mask mask = form.guard()
                .filter(Guard.Mask.class::isInstance)
                .map(Guard.Mask.class::cast)
                .orElse(null);
        Happening.Access access = packet.access(
                element == MemoryAccess.Element.VECTOR ? named.and(named.of(-bytes)) : named,
                bytes,
                form.unit().isVector() ? 1 : bytes,
                happens,
                mask == null);
        if (memory.direction() == MemoryAccess.Direction.LOAD) {
            packet.give(instruction, memory.value(), loaded(access), happens);
            return;
        }
        LaneRow value = packet.read(instruction, memory.value());
        if (memory.direction() == MemoryAccess.Direction.MODIFY) {
            value = packet.meanings()
                    .apply(form.op(), List.of(loaded(access), value))
                    .get(0);
        }
        BitVector enabled = mask == null
                ? happens.of(1)
                : packet.read(instruction, mask.mask()).value().xor(happens.of(mask.negated() ? 1 : 0));
        LaneRow stored = form.unit().isVector()
                ? value
                : value.as(Byte.SIZE)
                        .window(element == MemoryAccess.Element.HIGH_HALF ? bytes : 0, bytes)
                        .whole();
        packet.store(index, access, packet.state().namedForStoring(stored).as(Byte.SIZE), enabled);
    }

    private LaneRow loaded(Happening.Access access) {
        LaneRow bytes = packet.load(access);
        return switch (memory.element()) {
            case VECTOR, UNALIGNED_VECTOR -> bytes;
            case WORD, DOUBLE -> bytes.whole();
            case BYTE, HALF -> bytes.whole().with(bytes.whole().value().resized(Integer.SIZE, true));
            case UNSIGNED_BYTE, UNSIGNED_HALF ->
                bytes.whole().with(bytes.whole().value().resized(Integer.SIZE));
            default -> throw unknown();
        };
    }

    /** Also moves the base, in the modes that do. */
    private BitVector address(int unit) {
        MemoryAccess.Address parts = memory.address();
        BitVector base = valueOf(parts.mode() == MemoryAccess.Mode.ABSOLUTE_SET ? null : parts.base());
        BitVector offset = valueOf(parts.offset()).times(unit);
        BitVector third = valueOf(parts.third());
        return switch (parts.mode()) {
            case OFFSET, ABSOLUTE -> base.plus(offset);
            case INDEXED -> base.plus(offset.shiftLeft(third));
            case SCALED -> base.shiftLeft(third).plus(offset);
            case ABSOLUTE_SET -> moving(offset, offset);
            case POST_IMMEDIATE, POST_MODIFIER -> moving(base, base.plus(offset).plus(third));
            default -> {
                if (parts.mode() != MemoryAccess.Mode.GLOBAL || !instruction.isExtended()) {
                    throw unknown();
                }
                yield offset;
            }
        };
    }

    private BitVector moving(BitVector address, BitVector newBase) {
        packet.write(instruction.register(requireNonNull(memory.address().base())), LaneRow.of(newBase), happens);
        return address;
    }

    private BitVector valueOf(@Nullable Operand operand) {
        return operand == null
                ? happens.all().word(0)
                : packet.read(instruction, operand).value();
    }

    private Unknown unknown() {
        return Unknown.because("there is no formula for '" + instruction + "'");
    }
}
