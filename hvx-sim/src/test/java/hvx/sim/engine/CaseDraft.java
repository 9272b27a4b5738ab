package hvx.sim.engine;

import static hvx.sim.engine.PacketCase.MEMORY;
import static hvx.sim.engine.PacketCase.SLOT;
import static hvx.sim.engine.PacketCase.STATE;
import static hvx.sim.engine.PacketCase.TARGETS;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.packet.PacketInstruction;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.TreeMap;

/** Chooses the operands of a packet's instructions, and pins the state so that each access and branch is valid. */
final class CaseDraft {
    /** Few registers, so that instructions often meet. */
    private static final List<Integer> SCALARS = List.of(0, 1, 2, 3, 4, 5, 16, 17);

    /** Control registers that hold the same in any simulator. */
    private static final List<Integer> CONTROLS = List.of(0, 1, 2, 3, 4, 6, 7, 9, 10, 11, 12, 13, 17);

    private static final int WINDOW = MEMORY + 2048;

    final SortedMap<Integer, Integer> pins = new TreeMap<>();
    boolean hasConflict;
    private final Random random;

    CaseDraft(Random random) {
        this.random = random;
    }

    PacketInstruction instantiate(Form form) {
        boolean isExtended = form.needsExtender() || (form.extendable().isPresent() && random.nextInt(6) == 0);
        int[] values = form.operands().stream()
                .mapToInt(
                        operand -> value(operand, isExtended && operand.field().extendable()))
                .toArray();
        PacketInstruction instruction = new PacketInstruction(form, isExtended, values);
        return form.memory().isPresent() ? aim(instruction, form.memory().get()) : pinOthers(instruction);
    }

    private int value(Operand operand, boolean isExtended) {
        if (operand.field().isFixed()) {
            return operand.field().fixedValue();
        }
        int value;
        do {
            value = switch (operand.kind()) {
                case SCALAR -> pick(SCALARS);
                case SCALAR_PAIR -> pick(SCALARS) & -2;
                case CONTROL -> pick(CONTROLS);
                case CONTROL_PAIR -> pick(List.of(0, 2, 6, 10, 12));
                case VECTOR -> random.nextInt(4);
                case VECTOR_PAIR, VECTOR_QUAD -> 2 * random.nextInt(2);
                case PREDICATE, VECTOR_PREDICATE, MODIFIER -> random.nextInt(2);
                case PC_RELATIVE -> pick(TARGETS) - SLOT;
                case IMMEDIATE -> isExtended ? random.nextInt() : immediate(operand);
            };
        } while (!isExtended && !operand.accepts(value));
        return value;
    }

    private int immediate(Operand operand) {
        int min = operand.field().minimum();
        int value = random.nextBoolean()
                ? random.nextInt(2)
                : random.nextInt(min, operand.field().maximum() + 1);
        return value >> operand.field().scale() << operand.field().scale();
    }

    /** Accesses crowd into a few bytes, so that those of one packet often overlap. */
    private PacketInstruction aim(PacketInstruction instruction, MemoryAccess access) {
        int size = access.bytes(128);
        boolean isVector = size == 128;
        // QEMU keeps the low bits of the address when it stores a gather's result, which is a new value.
        boolean hasLowBits = isVector && !access.value().isNew();
        int target = WINDOW + (random.nextInt(isVector ? 160 : 12) & (hasLowBits ? -1 : -size));
        MemoryAccess.Address mode = access.address();
        int offset = mode.offset() == null ? 0 : instruction.value(mode.offset()) * (isVector ? size : 1);
        int base = mode.base() == null ? 0 : instruction.value(mode.base());
        int third = mode.third() == null ? 0 : instruction.value(mode.third());
        int index = random.nextInt(200) - 100;
        switch (mode.mode()) {
            case OFFSET -> pin(base, target - offset);
            case INDEXED -> {
                pin(offset, index);
                pin(base, target - (index << third));
            }
            case SCALED -> {
                pin(base, index);
                return instruction.with(mode.offset(), target - (index << third));
            }
            case GLOBAL, ABSOLUTE, ABSOLUTE_SET -> {
                if (instruction.isExtended()) {
                    return instruction.with(mode.offset(), target);
                }
                pin(PacketCase.GP, (target - offset) & -64);
            }
            case POST_IMMEDIATE, POST_MODIFIER -> pin(base, target);
            case BIT_REVERSED -> pin(base, (target & 0xffff0000) | Integer.reverse(target) >>> 16);
            case CIRCULAR_IMMEDIATE, CIRCULAR_MODIFIER -> pinRing(base, third, target, size);
        }
        return instruction;
    }

    private void pinRing(int base, int modifier, int target, int size) {
        int increment = random.nextInt(15) - 7;
        int sizeCode = random.nextInt(4) == 0 ? 4 : 0;
        pin(base, target);
        pin(PacketCase.CS0 + modifier, target - size * random.nextInt(8));
        pin(PacketCase.M0 + modifier, increment >> 7 << 28 | sizeCode << 24 | (increment & 0x7f) << 17 | 8 * size);
    }

    private PacketInstruction pinOthers(PacketInstruction instruction) {
        List<Operand> arguments = instruction.form().arguments();
        int first = arguments.isEmpty() ? 0 : instruction.value(arguments.get(0));
        String operation = (instruction.form().has(Property.HINT)
                        ? HexagonOp.Y2_dczeroa
                        : instruction.form().op())
                .name();
        switch (operation) {
            case "jump", "call" -> {
                if (arguments.get(0).kind() == Operand.Kind.SCALAR) {
                    pin(first, pick(TARGETS));
                }
            }
            case "Y2_dczeroa" -> pin(first, WINDOW + 64);
            case "allocframe", "deallocframe", "dealloc_return" -> {
                pin(first, WINDOW + 256);
                pin((WINDOW + 260 - STATE) / 4, pick(TARGETS));
                // QEMU 10 applies the key to the frame pointer too.
                pin(PacketCase.FRAMEKEY, 0);
            }
            default -> {
                if (operation.startsWith("V6_vgather") || operation.startsWith("V6_vscatter")) {
                    pinElements(instruction, operation.endsWith("q") ? arguments.subList(1, 4) : arguments);
                }
            }
        }
        return instruction;
    }

    /** {@link PacketCase} keeps the offsets inside this region. */
    private void pinElements(PacketInstruction instruction, List<Operand> arguments) {
        pin(instruction.value(arguments.get(0)), MEMORY);
        pin(PacketCase.M0 + instruction.value(arguments.get(1)), 2047);
    }

    private void pin(int word, int value) {
        hasConflict |= pins.computeIfAbsent(word, unused -> value) != value;
    }

    private int pick(List<Integer> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
