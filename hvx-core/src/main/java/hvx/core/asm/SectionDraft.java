package hvx.core.asm;

import static hvx.core.elf.Section.ALLOCATE;
import static hvx.core.elf.Section.EXECUTE;
import static hvx.core.elf.Section.NO_BITS;
import static hvx.core.elf.Section.PROGRAM_BITS;
import static hvx.core.elf.Section.SMALL_DATA;
import static hvx.core.elf.Section.THREAD_LOCAL;
import static hvx.core.elf.Section.WRITE;

import hvx.core.elf.Section;
import hvx.core.elf.Section.Traits;
import java.util.ArrayList;
import java.util.List;

/** A section whose fragments are not yet bytes. */
final class SectionDraft {
    final String name;
    final Traits traits;
    final List<Fragment> fragments = new ArrayList<>();
    int alignment = 1;
    int size;

    SectionDraft(String name, Traits traits) {
        this.name = name;
        this.traits = traits;
    }

    /** What a name such as {@code .bss} or {@code .text.hot} implies. */
    static Traits usualTraits(String name) {
        int dot = name.indexOf('.', 1);
        return switch (dot < 0 ? name : name.substring(0, dot)) {
            case ".text", ".init", ".fini" -> new Traits(PROGRAM_BITS, ALLOCATE | EXECUTE, 0);
            case ".rodata" -> new Traits(PROGRAM_BITS, ALLOCATE, 0);
            case ".data" -> new Traits(PROGRAM_BITS, ALLOCATE | WRITE, 0);
            case ".bss" -> new Traits(NO_BITS, ALLOCATE | WRITE, 0);
            case ".sdata" -> new Traits(PROGRAM_BITS, ALLOCATE | WRITE | SMALL_DATA, 0);
            case ".sbss" -> new Traits(NO_BITS, ALLOCATE | WRITE | SMALL_DATA, 0);
            case ".tdata" -> new Traits(PROGRAM_BITS, ALLOCATE | WRITE | THREAD_LOCAL, 0);
            case ".tbss" -> new Traits(NO_BITS, ALLOCATE | WRITE | THREAD_LOCAL, 0);
            case ".init_array" -> new Traits(Section.INIT_ARRAY, ALLOCATE | WRITE, 0);
            case ".fini_array" -> new Traits(Section.FINI_ARRAY, ALLOCATE | WRITE, 0);
            default -> new Traits(PROGRAM_BITS, 0, 0);
        };
    }

    static boolean isForDebuggers(String name) {
        return name.startsWith(".debug_");
    }

    boolean holdsOnlyZeroes() {
        return traits.type() == NO_BITS;
    }

    boolean has(int flag) {
        return (traits.flags() & flag) != 0;
    }

    void add(Fragment fragment) {
        fragments.add(fragment);
        if (fragment instanceof Fragment.Mark mark) {
            mark.label().section = this;
        } else if (fragment instanceof Fragment.Alignment padding) {
            alignment = Math.max(alignment, padding.boundary());
        } else if (fragment instanceof Fragment.Code) {
            alignment = Math.max(alignment, Integer.BYTES);
        }
    }
}
