package hvx.sim.linux;

import hvx.sim.memory.AddressSpace;
import hvx.sim.memory.Memory;
import hvx.sim.memory.Permissions;
import hvx.sim.memory.Region;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The system calls that map memory. */
final class MemoryCalls {
    private static final int PAGE = Memory.PAGE_BYTES;
    private static final int MAP_SHARED = 1;
    private static final int MAP_FIXED = 0x10;
    private static final int MAP_ANONYMOUS = 0x20;
    private static final int MAP_FIXED_NOREPLACE = 0x100000;
    private static final int MADV_DONTNEED = 4;

    private final Memory memory;
    private final FileCalls files;
    private final int breakStart;
    private final List<Region> mappings = new ArrayList<>();
    private int breakEnd;

    MemoryCalls(Memory memory, FileCalls files, int imageEnd) {
        this.memory = memory;
        this.files = files;
        this.breakStart = roundUp(imageEnd);
        this.breakEnd = breakStart;
    }

    /** What the guest has mapped, for messages. */
    List<Region> regions() {
        List<Region> regions = new ArrayList<>(mappings);
        if (breakEnd != breakStart) {
            regions.add(new Region("the heap", breakStart, breakEnd - breakStart));
        }
        return regions;
    }

    int moveBreak(int wanted) {
        int top = roundUp(breakEnd);
        long growth = Integer.toUnsignedLong(roundUp(wanted)) - Integer.toUnsignedLong(top);
        if (Integer.compareUnsigned(wanted - breakStart, (int) Memory.LIMIT_BYTES) > 0) {
            return breakEnd;
        } else if (growth <= 0) {
            memory.unmap(roundUp(wanted), -growth);
        } else if (isFree(top, growth)) {
            memory.map(top, growth, Permissions.READ_WRITE);
        } else {
            return breakEnd;
        }
        breakEnd = wanted;
        return breakEnd;
    }

    int map(int hint, int length, int permissions, int flags, int descriptor, int pageOffset) throws IOException {
        long size = Integer.toUnsignedLong(length);
        if (size == 0) {
            throw Errno.EINVAL.refusal();
        }
        int start = place(hint, size, flags);
        boolean writesThrough = (flags & MAP_SHARED) != 0 && (permissions & Permissions.WRITE) != 0;
        if ((flags & MAP_ANONYMOUS) != 0) {
            memory.map(start, size, widen(permissions));
        } else if (files.file(descriptor) instanceof OpenFile.Regular file && file.mayRead() && !writesThrough) {
            byte[] contents = contents(file, Integer.toUnsignedLong(pageOffset) * PAGE, size);
            memory.map(start, size, widen(permissions));
            memory.poke(start, contents);
        } else {
            throw Errno.ENODEV.refusal();
        }
        forget(start, length);
        mappings.add(new Region("a mapping", start, length));
        return start;
    }

    int unmap(int start, int length) {
        memory.unmap(requirePage(start), Integer.toUnsignedLong(length));
        forget(start, length);
        return 0;
    }

    int protect(int start, int length, int permissions) {
        boolean isDone = memory.protect(requirePage(start), Integer.toUnsignedLong(length), widen(permissions));
        return isDone ? 0 : Errno.ENOMEM.result();
    }

    int advise(int start, int length, int advice) {
        if (advice == MADV_DONTNEED) {
            memory.discard(requirePage(start), Integer.toUnsignedLong(length));
        }
        return 0;
    }

    /** Takes a range out of the list of mappings, which may cut one in two. */
    private void forget(int start, int length) {
        int end = roundUp(start + length);
        for (Region old :
                mappings.stream().filter(each -> each.overlaps(start, length)).toList()) {
            mappings.remove(old);
            if (old.contains(start - 1)) {
                mappings.add(new Region(old.name(), old.start(), start - old.start()));
            }
            if (old.contains(end)) {
                mappings.add(new Region(old.name(), end, old.end() - end));
            }
        }
    }

    private int place(int hint, long size, int flags) {
        if ((flags & (MAP_FIXED | MAP_FIXED_NOREPLACE)) != 0) {
            if (Integer.toUnsignedLong(requirePage(hint)) + size > Integer.toUnsignedLong(AddressSpace.STACK_END)) {
                throw Errno.ENOMEM.refusal();
            } else if ((flags & MAP_FIXED) == 0 && !isFree(hint, size)) {
                throw Errno.EEXIST.refusal();
            }
            return hint;
        } else if (hint != 0 && hint % PAGE == 0 && isFree(hint, size)) {
            return hint;
        }
        return memory.findUnmapped(AddressSpace.HEAP, AddressSpace.HEAP_END, size)
                .orElseThrow(Errno.ENOMEM::refusal);
    }

    private boolean isFree(int start, long size) {
        return memory.findUnmapped(start, AddressSpace.STACK, size).orElse(~start) == start;
    }

    private static byte[] contents(OpenFile.Regular file, long offset, long size) throws IOException {
        long available = Math.max(0, Math.min(size, file.channel().size() - offset));
        if (available > Memory.LIMIT_BYTES) {
            throw Errno.ENOMEM.refusal();
        }
        byte[] bytes = new byte[(int) available];
        return Arrays.copyOf(bytes, Math.max(0, file.channel().read(ByteBuffer.wrap(bytes), offset)));
    }

    /** A page that can be written can be read. */
    private static int widen(int permissions) {
        return (permissions & Permissions.ALL) | ((permissions & Permissions.WRITE) != 0 ? Permissions.READ : 0);
    }

    private static int requirePage(int address) {
        if (address % PAGE != 0) {
            throw Errno.EINVAL.refusal();
        }
        return address;
    }

    private static int roundUp(int address) {
        return (address + PAGE - 1) & -PAGE;
    }
}
