package hvx.core.asm;

import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.match.FormMatcher;
import hvx.core.asm.match.PacketArranger;
import hvx.core.asm.parse.SourceParser;
import hvx.core.asm.program.Evaluator;
import hvx.core.asm.program.Program;
import hvx.core.asm.program.SectionDraft;
import hvx.core.asm.syntax.SourceMap;
import hvx.core.elf.ElfWriter;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Relocation;
import hvx.core.elf.RelocationType;
import hvx.core.elf.Section;
import hvx.core.isa.InstructionTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Turns assembly into a relocatable object: it reads the source, lays out its sections, then emits them. */
public final class Assembler {
    private final TargetOverride target;

    /** Without a processor in the override, every form of the table is accepted. */
    public Assembler(TargetOverride target) {
        this.target = target;
    }

    /**
     * The code and data, to be simulated or inspected, which needs no line table and no unwind table. Throws
     * {@link InputException} at the first error.
     */
    public ObjectFile assemble(Source source) {
        return assemble(source, false, false);
    }

    /** The same, with the tables that {@code .loc} and {@code .cfi_} directives ask for. */
    public ObjectFile withTables(Source source) {
        return assemble(source, true, false);
    }

    /** The bytes of an ELF file, which also records what the code needs of the machine. */
    public byte[] file(Source source) {
        return ElfWriter.write(assemble(source, true, true));
    }

    private ObjectFile assemble(Source source, boolean hasTables, boolean isForFile) {
        SourceMap map = new SourceMap(source);
        FormMatcher selector = new FormMatcher(map);
        PacketArranger packer = new PacketArranger(selector, target.cpu().orElse(InstructionTable.NEWEST));
        Program program = new SourceParser(map, selector, packer).parse();
        Evaluator evaluator = new Evaluator(map);
        new Relaxation(map, evaluator, packer).settle(program.sections());
        if (hasTables) {
            program.tables.forEach(table -> table.write(program));
        }
        program.nameSections();
        SymbolTable symbols = new SymbolTable(map, evaluator, program);
        List<Section> sections = new ArrayList<>();
        for (SectionDraft section : program.sections()) {
            sections.add(new SectionEmitter(map, evaluator, symbols, section).emit());
        }
        TargetNeeds needs = new TargetNeeds(program, target);
        if (isForFile) {
            sections.addAll(needs.sectionsBeside(sections));
        }
        if (isForFile && program.listsSignificant) {
            sections.add(significantAddresses(program, symbols));
        }
        return new ObjectFile(
                source.name(), ObjectFile.Kind.RELOCATABLE, needs.cpu(), 0, 0, sections, symbols.symbols(), List.of());
    }

    private static Section significantAddresses(Program program, SymbolTable symbols) {
        List<Relocation> names = program.significant.stream()
                .filter(symbols::has)
                .map(label -> new Relocation(0, RelocationType.R_HEX_NONE, symbols.indexOf(label), 0))
                .toList();
        Section.Traits traits = new Section.Traits(Section.SIGNIFICANT_ADDRESSES, Section.EXCLUDE, 0);
        return new Section(
                ".llvm_addrsig", traits, 0, 0, 1, new byte[0], names, List.of(), Optional.empty(), OptionalInt.empty());
    }
}
