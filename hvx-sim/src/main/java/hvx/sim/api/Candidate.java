package hvx.sim.api;

import hvx.core.api.Source;
import hvx.core.text.IrReader;
import hvx.sim.verify.Equivalence;
import java.util.function.Function;

/** Code that claims to do what some IR does. It is read when it is checked. */
public final class Candidate {
    private final Function<Equivalence, Verification> check;

    private Candidate(Function<Equivalence, Verification> check) {
        this.check = check;
    }

    /** LLVM IR, as text. */
    public static Candidate ir(Source source) {
        return new Candidate(equivalence -> equivalence.against(IrReader.read(source)));
    }

    Verification submitTo(Equivalence equivalence) {
        return check.apply(equivalence);
    }
}
