package hvx.core.asm.program;

import hvx.core.asm.syntax.AsmToken;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.elf.ElfWriter;
import hvx.core.elf.Section;
import hvx.core.elf.Section.Traits;
import hvx.core.elf.Symbol;
import hvx.core.packet.PacketInstruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** What has been read of a source: its sections and labels, and the section that is being added to. */
public final class Program {
    /** For all sections together. */
    public static final int MAX_BYTES = 1 << 28;

    /** Leaves room for the attributes, the notes and the significant addresses. */
    private static final int MAX_SECTIONS = ElfWriter.MAX_SECTIONS - 3;

    /** A table that directives fill, and that goes into its own sections once all else has been laid out. */
    public interface Table {
        /** A packet or data is about to be added to the section. */
        default void attach(SectionDraft section, AsmToken place) {}

        void write(Program program);
    }

    public final SourceMap source;
    private final Labels labels = new Labels();
    private final Map<SectionDraft.Key, SectionDraft> sections = new LinkedHashMap<>();
    private final Set<Section.Group> groups = new HashSet<>();
    private SectionDraft current = new SectionDraft(SectionDraft.Key.of(".text"), SectionDraft.usualTraits(".text"));
    private SectionDraft previous = current;

    /** The values of {@code .attribute}, by tag. */
    public final SortedMap<Integer, Integer> attributes = new TreeMap<>();

    /** In the order in which they are written. */
    public final List<Table> tables = new ArrayList<>();

    public final List<String> fileNames = new ArrayList<>();
    /** Those of {@code .addrsig_sym}. */
    public final Set<Label> significant = new LinkedHashSet<>();

    public boolean listsSignificant;

    public Program(SourceMap source) {
        this.source = source;
        sections.put(current.key, current);
    }

    public Labels labels() {
        return labels;
    }

    public List<SectionDraft> sections() {
        return List.copyOf(sections.values());
    }

    /** A name that the source uses and never defines stands for the start of the section of that name, if any. */
    public void nameSections() {
        for (SectionDraft section : sections.values()) {
            labels.find(section.name)
                    .filter(label -> !label.isDefined() && label.binding == Symbol.Binding.LOCAL)
                    .ifPresent(label -> {
                        label.section = section;
                        label.type = Symbol.Type.SECTION;
                    });
        }
    }

    /** Its first mention gives a section its traits. */
    public SectionDraft section(SectionDraft.Key key, Traits traits, AsmToken mention) {
        key.group().ifPresent(groups::add);
        if (!sections.containsKey(key) && sections.size() + groups.size() >= MAX_SECTIONS) {
            throw source.error(mention, "this is over the limit of " + MAX_SECTIONS + " sections in an object");
        }
        return sections.computeIfAbsent(key, absent -> new SectionDraft(key, traits));
    }

    public SectionDraft section(String name, AsmToken mention) {
        return section(SectionDraft.Key.of(name), SectionDraft.usualTraits(name), mention);
    }

    public SectionDraft current() {
        return current;
    }

    public SectionDraft previous() {
        return previous;
    }

    public void switchTo(SectionDraft section) {
        previous = current;
        current = section;
    }

    public void define(Label label, SectionDraft section, AsmToken place) {
        requireUndefined(label, place);
        section.add(new Fragment.Mark(label));
    }

    /** Defines a label in one of the assembler's own tables, whose writer gives it its offset. */
    public Label reserve(String name, String table, AsmToken place) {
        Label label = labels.named(name, place);
        requireUndefined(label, place);
        label.section = section(table, place);
        return label;
    }

    /** Adds a packet or data to the current section, as what the last {@code .loc} speaks of. */
    public void addLocated(Fragment fragment) {
        tables.forEach(table -> table.attach(current, fragment.place()));
        current.add(fragment);
    }

    public void requireUndefined(Label label, AsmToken place) {
        if (label.isDefined()) {
            throw source.error(place, "'" + label.name + "' is already defined");
        }
    }

    /** A label at the end of the current section; inside braces, that is the start of the packet. */
    Label here(AsmToken place) {
        Label label = labels.fresh(place);
        define(label, current, place);
        return label;
    }

    /** The instructions of all sections, as they are packed. */
    public Stream<PacketInstruction> instructions() {
        return sections.values().stream()
                .flatMap(section -> section.fragments.stream())
                .flatMap(fragment -> fragment instanceof Fragment.Code code
                        ? code.packed.packet().instructions().stream()
                        : Stream.empty());
    }
}
