package hvx.sim.api;

import hvx.core.api.Source;
import hvx.core.elf.ElfReader;
import hvx.core.text.IrReader;
import hvx.sim.verify.Equivalence;
import hvx.sim.verify.search.Conclusion;
import java.util.List;
import java.util.function.Function;

/** Code that claims to do what some IR does. It is read when it is checked. */
public final class Candidate {
    private final Function<Equivalence, List<Conclusion>> check;

    private Candidate(Function<Equivalence, List<Conclusion>> check) {
        this.check = check;
    }

    /** LLVM IR, as text. */
    public static Candidate ir(Source source) {
        return new Candidate(equivalence -> equivalence.against(IrReader.read(source)));
    }

    /** Hexagon assembly, which has been through the C preprocessor if it needs to. */
    public static Candidate assembly(Source source) {
        return new Candidate(equivalence -> equivalence.againstAssembly(source));
    }

    /**
     * A relocatable ELF object.
     *
     * @param name what messages call it
     */
    public static Candidate object(String name, byte[] elf) {
        byte[] copy = elf.clone();
        return new Candidate(equivalence -> equivalence.against(ElfReader.read(name, copy)));
    }

    Verification submitTo(Equivalence equivalence) {
        return new Verification(check.apply(equivalence).stream()
                .map(found -> new Verdict(
                        found.function(),
                        Verification.Outcome.valueOf(found.kind().name()),
                        found.agreed(),
                        found.undefined(),
                        found.tooLong(),
                        found.notes()))
                .toList());
    }
}
