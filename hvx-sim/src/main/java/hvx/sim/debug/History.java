package hvx.sim.debug;

import hvx.sim.memory.AccessType;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.operand.Vector;
import hvx.sim.state.RegisterFile;
import hvx.sim.state.Slot;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.MutableIntList;

/**
 * What the latest packets changed, so that a machine can be shown as it was. Going forward again puts the changes back,
 * and runs nothing, so no output is repeated and the library never sees the past.
 */
final class History {
    private static final long LIMIT_BYTES =
            Math.min(64 << 20, Runtime.getRuntime().maxMemory() / 4);

    /** What the host needs for a small object and the reference to it. */
    private static final int OBJECT_BYTES = 48;

    /** One access. */
    record Contact(AccessType kind, int address, int size, long maskLow, long maskHigh) {}

    /** The bytes that a vector register or an address holds on the other side of a packet. */
    @SuppressWarnings("ArrayRecordComponent") // Patches are never compared.
    private record Patch(int place, byte[] bytes) {}

    /** The words are pairs of a slot and its value on the other side. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Change(
            int[] words, List<Patch> vectors, ImmutableList<Patch> memory, List<Contact> contacts, long bytes) {}

    private final RegisterFile registers;
    private final Memory memory;
    private final List<Vector> vectors;
    private final int[] knownWords = new int[Slot.STAGED];
    private final byte[][] knownVectors;
    private final Deque<Change> past = new ArrayDeque<>();
    private final Deque<Change> future = new ArrayDeque<>();
    private final MutableList<Patch> overwritten = Lists.mutable.empty();
    private final List<Contact> contacts = new ArrayList<>();
    private long packetBytes;
    private long totalBytes;

    History(RegisterFile registers, Memory memory) {
        this.registers = registers;
        this.memory = memory;
        this.vectors = registers.committed.all();
        this.knownVectors = new byte[vectors.size()][];
        forget();
    }

    /** Starts anew from the machine as it is. */
    void forget() {
        past.clear();
        totalBytes = 0;
        Arrays.setAll(knownWords, registers::word);
        Arrays.setAll(knownVectors, index -> vectors.get(index).array().clone());
        startPacket();
    }

    boolean isAtPresent() {
        return future.isEmpty();
    }

    /** An access is about to happen. */
    void note(Contact access) {
        boolean overwrites = access.kind().isStore() && isMapped(access.address(), access.size());
        packetBytes += OBJECT_BYTES + (overwrites ? OBJECT_BYTES + Integer.toUnsignedLong(access.size()) : 0);
        if (packetBytes <= LIMIT_BYTES) {
            contacts.add(access);
            if (overwrites) {
                overwritten.add(new Patch(access.address(), memory.peek(access.address(), access.size())));
            }
        }
    }

    /** A packet has run. The oldest ones make room for it, and one that is too large leaves no history at all. */
    void endPacket() {
        MutableIntList words = IntLists.mutable.empty();
        for (int slot = 0; slot < knownWords.length; slot++) {
            if (knownWords[slot] != registers.word(slot)) {
                words.addAll(slot, knownWords[slot]);
                knownWords[slot] = registers.word(slot);
            }
        }
        List<Patch> changed = new ArrayList<>();
        for (int index = 0; index < knownVectors.length; index++) {
            if (!Arrays.equals(knownVectors[index], vectors.get(index).array())) {
                changed.add(new Patch(index, knownVectors[index]));
                packetBytes += OBJECT_BYTES + knownVectors[index].length;
                knownVectors[index] = vectors.get(index).array().clone();
            }
        }
        long bytes = packetBytes + 2 * OBJECT_BYTES + (long) Integer.BYTES * words.size();
        past.addLast(new Change(
                words.toArray(), List.copyOf(changed), overwritten.toImmutable(), List.copyOf(contacts), bytes));
        totalBytes += bytes;
        while (totalBytes > LIMIT_BYTES) {
            totalBytes -= past.removeFirst().bytes;
        }
        startPacket();
    }

    /** A packet has faulted. If it stands for a routine, it may have written something by then. */
    void abandonPacket() {
        if (packetBytes > LIMIT_BYTES) {
            forget();
        }
        overwritten.reverseForEach(this::swapMemory);
        startPacket();
    }

    private void startPacket() {
        overwritten.clear();
        contacts.clear();
        packetBytes = 0;
    }

    /** Crosses one packet, and returns its accesses. Empty at either end of the history. */
    Optional<List<Contact>> cross(boolean backwards) {
        Change change = (backwards ? past : future).pollLast();
        if (change == null) {
            return Optional.empty();
        }
        (backwards ? future : past).addLast(change);
        for (int at = 0; at < change.words.length; at += 2) {
            int value = registers.word(change.words[at]);
            registers.setWord(change.words[at], change.words[at + 1]);
            change.words[at + 1] = value;
        }
        for (Patch patch : change.vectors) {
            byte[] register = vectors.get(patch.place).array();
            byte[] value = register.clone();
            System.arraycopy(patch.bytes, 0, register, 0, value.length);
            System.arraycopy(value, 0, patch.bytes, 0, value.length);
        }
        // Going forward, the patches take back what going backward gave them, so that order is the opposite too.
        (backwards ? change.memory.toReversed() : change.memory).each(this::swapMemory);
        return Optional.of(change.contacts);
    }

    private void swapMemory(Patch patch) {
        if (isMapped(patch.place, patch.bytes.length)) {
            byte[] value = memory.peek(patch.place, patch.bytes.length);
            memory.poke(patch.place, patch.bytes);
            System.arraycopy(value, 0, patch.bytes, 0, value.length);
        }
    }

    private boolean isMapped(int address, int size) {
        return memory.allows(address, Integer.toUnsignedLong(size), Permissions.NONE);
    }
}
