package hvx.core.asm.program;

import static hvx.core.elf.Section.ALLOCATE;
import static hvx.core.elf.Section.EXECUTE;
import static hvx.core.elf.Section.NO_BITS;
import static hvx.core.elf.Section.PROGRAM_BITS;
import static hvx.core.elf.Section.SMALL_DATA;
import static hvx.core.elf.Section.THREAD_LOCAL;
import static hvx.core.elf.Section.WRITE;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.elf.Section;
import hvx.core.elf.Section.Traits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A section whose fragments are not yet bytes. */
public final class SectionDraft {
    /**
     * Sections of one name are apart if they differ in any of these.
     *
     * @param unique the number after {@code unique}, or -1
     */
    public record Key(String name, Optional<Section.Group> group, Optional<Label> linkedTo, long unique) {
        public static Key of(String name) {
            return new Key(name, Optional.empty(), Optional.empty(), -1);
        }
    }

    /** Of strings that a linker may merge, and that are not loaded. */
    public static final Traits STRINGS = new Traits(PROGRAM_BITS, Section.MERGE | Section.STRINGS, 1);

    public final Key key;
    public final String name;
    public final Traits traits;
    public final List<Fragment> fragments = new ArrayList<>();
    public int alignment = 1;
    public int size;

    SectionDraft(Key key, Traits traits) {
        this.key = key;
        this.name = key.name();
        this.traits = traits;
    }

    /** What a name such as {@code .bss} or {@code .text.hot} implies. */
    public static Traits usualTraits(String name) {
        int dot = name.indexOf('.', 1);
        return switch (dot < 0 || name.matches("\\.(init|fini)\\..*") ? name : name.substring(0, dot)) {
            case ".text", ".init", ".fini" -> new Traits(PROGRAM_BITS, ALLOCATE | EXECUTE, 0);
            case ".rodata", ".rodata1", ".eh_frame" -> new Traits(PROGRAM_BITS, ALLOCATE, 0);
            case ".data", ".data1" -> new Traits(PROGRAM_BITS, ALLOCATE | WRITE, 0);
            case ".bss" -> new Traits(NO_BITS, ALLOCATE | WRITE, 0);
            case ".sdata" -> new Traits(PROGRAM_BITS, ALLOCATE | WRITE | SMALL_DATA, 0);
            case ".sbss" -> new Traits(NO_BITS, ALLOCATE | WRITE | SMALL_DATA, 0);
            case ".tdata" -> new Traits(PROGRAM_BITS, ALLOCATE | WRITE | THREAD_LOCAL, 0);
            case ".tbss" -> new Traits(NO_BITS, ALLOCATE | WRITE | THREAD_LOCAL, 0);
            case ".init_array" -> new Traits(Section.INIT_ARRAY, ALLOCATE | WRITE, 0);
            case ".fini_array" -> new Traits(Section.FINI_ARRAY, ALLOCATE | WRITE, 0);
            case ".preinit_array" -> new Traits(Section.PREINIT_ARRAY, ALLOCATE | WRITE, 0);
            default -> new Traits(name.startsWith(".note") ? Section.NOTE : PROGRAM_BITS, 0, 0);
        };
    }

    public boolean holdsOnlyZeroes() {
        return traits.type() == NO_BITS;
    }

    public boolean has(int flag) {
        return (traits.flags() & flag) != 0;
    }

    /** A label for what is added next; inside braces, that is the packet. */
    public Label mark(AsmToken place) {
        Label label = Label.unnamed(place);
        add(new Fragment.Mark(label));
        return label;
    }

    /** A label at the first byte, once the section has been laid out. */
    public Label start(AsmToken place) {
        Label label = mark(place);
        label.offset = 0;
        return label;
    }

    /** A label after the last byte, once the section has been laid out. */
    public Label end(AsmToken place) {
        Label label = mark(place);
        label.offset = size;
        return label;
    }

    public void add(Fragment fragment) {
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
