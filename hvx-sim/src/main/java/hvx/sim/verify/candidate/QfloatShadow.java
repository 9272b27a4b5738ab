package hvx.sim.verify.candidate;

import hvx.core.isa.Operand;
import hvx.core.isa.Variant;
import hvx.core.packet.PacketInstruction;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.machine.RegisterContents;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.eclipse.collections.api.factory.primitive.IntObjectMaps;
import org.eclipse.collections.api.map.primitive.MutableIntObjectMap;

/**
 * For each byte of a machine's registers and memory, the qfloat formats that it has been through. A vector predicate
 * has a mark for each bit. Arrays are shared, and never changed.
 */
final class QfloatShadow {
    private static final int CHUNK = 128;
    private static final int ARGUMENT_VECTORS = 16;
    private static final int ARGUMENT_WORDS = 6;
    private static final int ROUTINE_WORDS = 4;
    private static final int FIRST_SAVED = 16;
    private static final int LONGEST_COPY = 1 << 26;
    private static final Pattern SPILL_ROUTINE = Pattern.compile("__(save|restore)_r16_through_r(\\d\\d).*");

    private final RegisterFile registers;
    private final int vectorBytes;
    private final byte[] cleanWord = new byte[Integer.BYTES];
    private final byte[] cleanVector;
    /** By their numbers in {@link Slot}. */
    private final MutableIntObjectMap<byte[]> committed = IntObjectMaps.mutable.empty();
    /** What the packet at work has written. */
    private final MutableIntObjectMap<byte[]> staged = IntObjectMaps.mutable.empty();
    /** What a {@code .cur} or a {@code .tmp} gives to the rest of the packet. */
    private final MutableIntObjectMap<byte[]> forwarded = IntObjectMaps.mutable.empty();

    private final MutableIntObjectMap<byte[]> memory = IntObjectMaps.mutable.empty();
    private int inMemory;

    QfloatShadow(RegisterFile registers) {
        this.registers = registers;
        this.vectorBytes = registers.vectorBytes();
        this.cleanVector = new byte[vectorBytes];
    }

    static int union(byte[] marks) {
        int union = 0;
        for (byte mark : marks) {
            union |= mark;
        }
        return union;
    }

    static byte[] filled(int size, int mark) {
        byte[] marks = new byte[size];
        Arrays.fill(marks, (byte) mark);
        return marks;
    }

    static byte[] join(byte[] low, byte[] high) {
        byte[] both = Arrays.copyOf(low, low.length + high.length);
        System.arraycopy(high, 0, both, low.length, high.length);
        return both;
    }

    void clear() {
        commit();
        committed.clear();
        memory.clear();
        inMemory = 0;
    }

    /** Ends a packet. */
    void commit() {
        committed.putAll(staged);
        staged.clear();
        forwarded.clear();
    }

    int sizeOf(Operand operand) {
        return (RegisterContents.slot(operand.kind(), 0) >= Slot.V0 ? vectorBytes : Integer.BYTES)
                * (isPair(operand) ? 2 : 1);
    }

    byte[] read(PacketInstruction instruction, Operand operand) {
        if (!operand.kind().isRegister()) {
            return cleanWord;
        }
        int number = instruction.value(operand);
        byte[] low = read(RegisterContents.slot(operand.kind(), number), operand.isNew());
        return isPair(operand)
                ? join(low, read(RegisterContents.slot(operand.kind(), number ^ 1), operand.isNew()))
                : low;
    }

    boolean isForwarded(PacketInstruction instruction, Operand operand) {
        return operand.kind().isRegister()
                && forwarded.containsKey(RegisterContents.slot(operand.kind(), instruction.value(operand)));
    }

    /** Marks that do not fit the register stand for all of it. */
    void write(PacketInstruction instruction, Operand operand, byte[] marks) {
        int size = sizeOf(operand);
        byte[] fitted = marks.length == size ? marks : filled(size, union(marks));
        int number = instruction.value(operand);

        for (int half = 0; half < (isPair(operand) ? 2 : 1); half++) {
            byte[] part = isPair(operand) ? Arrays.copyOfRange(fitted, half * size / 2, (half + 1) * size / 2) : fitted;
            if (instruction.form().forwards()) {
                forwarded.put(RegisterContents.slot(operand.kind(), number ^ half), part);
            }
            if (!instruction.form().is(Variant.TEMPORARY)) {
                staged.put(RegisterContents.slot(operand.kind(), number ^ half), part);
            }
        }
    }

    /** Adds a mark to all of a result. */
    void add(PacketInstruction instruction, Operand result, int mark) {
        int number = instruction.value(result);
        int known = union(read(RegisterContents.slot(result.kind(), number), true)) | union(read(instruction, result));
        write(instruction, result, filled(1, known | mark));
    }

    byte[] load(int address, int size) {
        byte[] marks = new byte[size];
        for (int done = 0; inMemory != 0 && done < size; done += restOfChunk(address + done)) {
            byte[] chunk = memory.get((address + done) & -CHUNK);
            if (chunk != null) {
                int count = Math.min(size - done, restOfChunk(address + done));
                System.arraycopy(chunk, (address + done) & (CHUNK - 1), marks, done, count);
            }
        }
        return marks;
    }

    void store(int address, byte[] marks) {
        inMemory |= union(marks);
        for (int done = 0; inMemory != 0 && done < marks.length; done += restOfChunk(address + done)) {
            byte[] chunk = memory.getIfAbsentPut((address + done) & -CHUNK, () -> new byte[CHUNK]);
            int count = Math.min(marks.length - done, restOfChunk(address + done));
            System.arraycopy(marks, done, chunk, (address + done) & (CHUNK - 1), count);
        }
    }

    /** The formats that anything in memory has been through. */
    int inMemory() {
        return inMemory;
    }

    /** Marks an argument or a result like the registers that hold it, or else like the stack. */
    MarkedBytes marked(MarkedBytes value) {
        int piece = value.size() % vectorBytes == 0 ? vectorBytes : Integer.BYTES;
        for (int start = 0; start < value.size(); start += piece) {
            int size = Math.min(piece, value.size() - start);
            byte[] marks = holderOf(Arrays.copyOfRange(value.bytes(), start, start + size));
            System.arraycopy(marks, 0, value.marks(), start, size);
        }
        return value;
    }

    /** Does to the marks what a routine of the host's is about to do to memory. */
    void beforeRoutine(String name) {
        Matcher spill = SPILL_ROUTINE.matcher(name);
        int length = Math.min(registers.word(2), LONGEST_COPY);
        if (name.matches(".*mem(cpy|move).*") && length > 0) {
            store(registers.word(0), load(registers.word(1), length));
        } else if (name.equals("memset") && length > 0) {
            store(registers.word(0), filled(length, union(read(1, false))));
        } else if (spill.matches()) {
            for (int slot = FIRST_SAVED; slot <= Integer.parseInt(spill.group(2)); slot++) {
                int address = registers.word(Slot.FP) - Integer.BYTES * (((slot - FIRST_SAVED) ^ 1) + 1);
                if (spill.group(1).equals("save")) {
                    store(address, read(slot, false));
                } else {
                    committed.put(slot, load(address, Integer.BYTES));
                }
            }
        }
    }

    /** What a routine of the host's returns depends on its first arguments, and it keeps no other register. */
    void afterCall(boolean dependsOnArguments) {
        int mark = 0;
        for (int slot = 0; dependsOnArguments && slot < ROUTINE_WORDS; slot++) {
            mark |= union(read(slot, false));
        }
        committed.keySet().removeIf(slot -> slot < FIRST_SAVED || slot >= Slot.P0);
        committed.put(0, filled(Integer.BYTES, mark));
        committed.put(1, filled(Integer.BYTES, mark));
    }

    private byte[] holderOf(byte[] piece) {
        boolean isVector = piece.length == vectorBytes;
        byte[] marks = new byte[piece.length];
        boolean isHeld = false;
        for (int number = 0; number < (isVector ? ARGUMENT_VECTORS : ARGUMENT_WORDS); number++) {
            int slot = number + (isVector ? Slot.V0 : 0);
            if (Arrays.equals(RegisterContents.read(registers, slot, piece.length), piece)) {
                isHeld = true;
                byte[] own = read(slot, false);
                for (int at = 0; at < marks.length; at++) {
                    marks[at] |= own[at];
                }
            }
        }
        return isHeld ? marks : filled(piece.length, anywhere());
    }

    private int anywhere() {
        return inMemory
                | committed.values().stream().mapToInt(QfloatShadow::union).reduce(0, (a, b) -> a | b);
    }

    private byte[] read(int slot, boolean isNew) {
        byte[] marks = forwarded.containsKey(slot) ? forwarded.get(slot) : isNew ? staged.get(slot) : null;
        return marks != null ? marks : committed.getIfAbsent(slot, () -> slot >= Slot.V0 ? cleanVector : cleanWord);
    }

    private static int restOfChunk(int address) {
        return CHUNK - (address & (CHUNK - 1));
    }

    private static boolean isPair(Operand operand) {
        return switch (operand.kind()) {
            case SCALAR_PAIR, CONTROL_PAIR, VECTOR_PAIR -> true;
            default -> false;
        };
    }
}
