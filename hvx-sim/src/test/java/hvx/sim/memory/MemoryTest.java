package hvx.sim.memory;

import static hvx.sim.memory.Permissions.READ;
import static hvx.sim.memory.Permissions.READ_WRITE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class MemoryTest {
    private final Memory memory = new Memory(16L * Memory.CHUNK_BYTES);

    @Test
    void accessesAreLittleEndianAcrossPagesAndAroundTheTop() {
        memory.map(0, 1L << 32, READ_WRITE);
        for (int address : new int[] {0x1000, 0x1ffd, -3}) {
            memory.store(address, 8, 0x8877665544332211L);
            assertThat(memory.load(address + 1, 4)).isEqualTo(0x55443322L);
            assertThat(memory.load(address + 7, 1)).isEqualTo(0x88);
        }
    }

    @Test
    void aStoreThatFaultsOnItsSecondPageWritesNothing() {
        memory.map(0x1000, 0x2000, READ_WRITE);
        memory.store(0x2000, 1, 0);
        memory.protect(0x2000, 1, READ);
        Fault fault = catchThrowableOfType(Fault.class, () -> memory.store(0x1ffe, 4, -1));
        assertThat(fault.kind()).isEqualTo(Fault.Kind.PROTECTED);
        assertThat(fault.address()).hasValue(0x2000);
        assertThat(memory.load(0x1ffe, 4)).isZero();
    }

    @Test
    void anEmptyMaskStillFaults() {
        Fault fault = catchThrowableOfType(
                Fault.class, () -> memory.writeMasked(AccessType.VECTOR_STORE, 0x1000, new byte[128], 0, 128, 0, 0));
        assertThat(fault).hasMessage("128-byte vector store at 0x00001000 touches unmapped memory");
    }

    @Test
    void aMaskedWriteChangesTheEnabledBytesAlone() {
        Random random = new Random(1);
        byte[] ones = new byte[128];
        Arrays.fill(ones, (byte) 1);
        for (int size = 1; size <= 128; size++) {
            long low = size % 3 == 0 ? -1 : random.nextLong();
            long high = random.nextLong();
            memory.map(0x1000, 0x2000, READ_WRITE);
            memory.writeMasked(AccessType.UNALIGNED_STORE, 0x1fe0, ones, 0, size, low, high);
            byte[] expected = new byte[128];
            for (int i = 0; i < size; i++) {
                expected[i] = (byte) (AccessObserver.enables(low, high, i) ? 1 : 0);
            }
            assertThat(memory.peek(0x1fe0, 128)).isEqualTo(expected);
        }
    }

    @Test
    void pagesAreFilledWhenTouchedUpToTheLimit() {
        memory.map(0, 1L << 32, READ, (address, page) -> page[0] = (byte) (address >>> 28));
        for (int i = 0; i < 16; i++) {
            assertThat(memory.load(i << 28, 1)).isEqualTo(i);
        }
        assertThat(catchThrowableOfType(Fault.class, () -> memory.load(Memory.CHUNK_BYTES, 1))
                        .kind())
                .isEqualTo(Fault.Kind.MEMORY_LIMIT);
        assertThat(memory.load(Memory.PAGE_BYTES, 1))
                .as("a page of a chunk that is counted")
                .isZero();
        memory.discard(0, 2 * Memory.PAGE_BYTES);
        assertThat(memory.load(Memory.CHUNK_BYTES, 1))
                .as("a page in the room that this gave back")
                .isZero();
        memory.unmap(0, 1L << 32);
        assertThat(memory.touchedPages()).isEmpty();
        assertThat(memory.allows(0, 1, READ)).isFalse();
    }

    @Test
    void unmappingLeavesAGapThatCanBeFound() {
        memory.map(0x1000, 0x8000, READ);
        memory.unmap(0x3000, 0x2000);
        assertThat(memory.findUnmapped(0x1000, 0x9000, 0x2000)).hasValue(0x3000);
        assertThat(memory.findUnmapped(0x1000, 0x9000, 0x2001)).isEmpty();
        assertThat(memory.allows(0x5000, 0x4000, READ)).isTrue();
    }

    @Test
    void theObserverSeesTheGuestAndNotTheHost() {
        List<String> seen = new ArrayList<>();
        memory.map(0x1000, 1, READ_WRITE);
        memory.observe((kind, address, size, low, high) -> seen.add(kind.describe(address, size)));
        memory.poke(0x1000, memory.peek(0x1004, 4));
        memory.store(0x1002, 2, memory.load(0x1008, 8));
        assertThat(seen).containsExactly("8-byte load at 0x00001008", "2-byte store at 0x00001002");
    }
}
