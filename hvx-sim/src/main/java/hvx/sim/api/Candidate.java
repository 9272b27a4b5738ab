package hvx.sim.api;

import hvx.core.api.InputException;
import hvx.core.api.Location;
import hvx.core.api.Source;
import hvx.core.api.TargetOverride;
import hvx.core.asm.Assembler;
import hvx.core.elf.Archive;
import hvx.core.elf.ElfReader;
import hvx.core.text.IrReader;
import hvx.sim.link.FileChoice;
import hvx.sim.verify.Equivalence;
import hvx.sim.verify.Subject;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Code that claims to do what some IR does. It is read when it is checked. */
public final class Candidate {
    private final Optional<Source> ir;
    private final BiConsumer<FileChoice, TargetOverride> files;

    private Candidate(Optional<Source> ir, BiConsumer<FileChoice, TargetOverride> files) {
        this.ir = ir;
        this.files = files;
    }

    /** LLVM IR, as text. */
    public static Candidate ir(Source source) {
        return new Candidate(Optional.of(source), (choice, target) -> {});
    }

    /** Hexagon assembly, which has been through the C preprocessor if it needs to. */
    public static Candidate assembly(Source source) {
        return new Candidate(
                Optional.empty(), (choice, target) -> choice.add(new Assembler(target).withTables(source)));
    }

    /**
     * An ELF object, a shared library or an archive.
     *
     * @param name what messages call it; the files that it names are sought beside this path
     */
    public static Candidate object(String name, byte[] elf) {
        byte[] copy = elf.clone();
        return new Candidate(Optional.empty(), (choice, target) -> {
            if (Archive.isArchive(copy)) {
                choice.add(Archive.read(name, copy));
            } else {
                choice.add(ElfReader.read(name, copy));
            }
        });
    }

    /**
     * This code linked with more.
     *
     * @throws InputException if either is IR
     */
    public Candidate linkedWith(Candidate other) {
        ir.or(() -> other.ir).ifPresent(source -> {
            throw new InputException(Location.of(source.name()), "IR cannot be linked; compile it first");
        });
        return new Candidate(ir, files.andThen(other.files));
    }

    List<Subject> submitTo(Equivalence equivalence) {
        return ir.isPresent() ? equivalence.against(IrReader.read(ir.get())) : equivalence.against(files);
    }
}
