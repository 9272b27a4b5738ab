package hvx.core.asm;

import hvx.core.api.Cpu;
import hvx.core.api.InputException;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.elf.ObjectFile;
import hvx.core.elf.Section;
import hvx.core.isa.Instruction;
import java.util.ArrayList;
import java.util.List;

/** Turns assembly into a relocatable object: it reads the source, lays out its sections, then emits them. */
public final class Assembler {
    private final TargetOverride target;

    /** Without a processor in the override, every form of the table is accepted. */
    public Assembler(TargetOverride target) {
        this.target = target;
    }

    /** Throws {@link InputException} at the first error. */
    public ObjectFile assemble(Source source) {
        SourceMap map = new SourceMap(source);
        Selector selector = new Selector(map);
        Packer packer = new Packer(selector, target.cpu().orElse(Cpu.V73));
        Program program = new SourceParser(map, selector, packer).parse();
        Evaluator evaluator = new Evaluator(map);
        new Layout(map, evaluator, packer).settle(program.sections());
        SymbolTable symbols = new SymbolTable(map, evaluator, program);
        List<Section> sections = new ArrayList<>();
        for (SectionDraft section : program.sections()) {
            sections.add(new SectionEmitter(map, evaluator, symbols, section).emit());
        }
        Cpu cpu = target.cpu().orElseGet(() -> neededCpu(program));
        return new ObjectFile(
                source.name(),
                ObjectFile.Kind.RELOCATABLE,
                cpu,
                target.vectorBytes(),
                0,
                0,
                sections,
                symbols.symbols(),
                List.of());
    }

    /** The processor that the source states, or the default one, unless an instruction needs a newer. */
    private static Cpu neededCpu(Program program) {
        Cpu cpu = program.statedCpu().orElse(Target.DEFAULT.cpu());
        for (SectionDraft section : program.sections()) {
            for (Fragment fragment : section.fragments) {
                if (fragment instanceof Fragment.Code code) {
                    for (Instruction instruction : code.packed.packet().instructions()) {
                        cpu = cpu.isAtLeast(instruction.since()) ? cpu : instruction.since();
                    }
                }
            }
        }
        return cpu;
    }
}
