package hvx.core.asm;

import hvx.core.api.Cpu;
import hvx.core.elf.ElfWriter;
import hvx.core.elf.Section.Traits;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What has been read of a source: its sections and labels, and the section that is being added to. */
final class Program {
    private final SourceMap source;
    private final Labels labels = new Labels();
    private final Map<String, SectionDraft> sections = new LinkedHashMap<>();
    private SectionDraft current = new SectionDraft(".text", SectionDraft.usualTraits(".text"));
    private SectionDraft previous = current;
    private Optional<Cpu> statedCpu = Optional.empty();

    Program(SourceMap source) {
        this.source = source;
        sections.put(current.name, current);
    }

    Labels labels() {
        return labels;
    }

    /** The sections of the object. Debug information is left out, as it is of no use without its line table. */
    List<SectionDraft> sections() {
        return sections.values().stream()
                .filter(section -> !SectionDraft.isForDebuggers(section.name))
                .toList();
    }

    /** The section of this name. Its first mention gives it its traits. */
    SectionDraft section(String name, Traits traits, Token mention) {
        if (!sections.containsKey(name) && sections.size() == ElfWriter.MAX_SECTIONS) {
            throw source.error(
                    mention, "this is over the limit of " + ElfWriter.MAX_SECTIONS + " sections in an object");
        }
        return sections.computeIfAbsent(name, absent -> new SectionDraft(name, traits));
    }

    SectionDraft section(String name, Token mention) {
        return section(name, SectionDraft.usualTraits(name), mention);
    }

    SectionDraft current() {
        return current;
    }

    SectionDraft previous() {
        return previous;
    }

    void switchTo(SectionDraft section) {
        previous = current;
        current = section;
    }

    void define(Label label, SectionDraft section, Token place) {
        requireUndefined(label, place);
        section.add(new Fragment.Mark(label));
    }

    void requireUndefined(Label label, Token place) {
        if (label.isDefined()) {
            throw source.error(place, "'" + label.name + "' is already defined");
        }
    }

    /** A label at the end of the current section; inside braces, that is the start of the packet. */
    Label here(Token place) {
        Label label = labels.fresh(place);
        define(label, current, place);
        return label;
    }

    Optional<Cpu> statedCpu() {
        return statedCpu;
    }

    void stateCpu(Optional<Cpu> cpu) {
        statedCpu = cpu;
    }
}
