package hvx.core.rules;

import hvx.core.analysis.Bits;
import hvx.core.analysis.KnownBits;
import hvx.core.api.Target;
import hvx.core.ir.Instruction;
import hvx.core.ir.Value;
import hvx.core.meaning.Interval;

/** What the matcher asks of the pass that calls it. */
public class RuleContext {
    private final Target target;
    private final KnownBits known = new KnownBits();

    public RuleContext(Target target) {
        this.target = target;
    }

    public Target target() {
        return target;
    }

    public KnownBits knownBits() {
        return known;
    }

    /** Takes integers of at most 64 bits, and vectors of them. */
    protected Bits known(Value value) {
        return known.of(value);
    }

    /** The unsigned bounds of a value where the user runs, which the branches on the way there may narrow. */
    protected Interval unsignedAt(Value value, Instruction user) {
        return known(value).unsigned();
    }

    /** Whether a rule for the root may take in this other instruction. It stays for any other users that it has. */
    protected boolean absorbs(Instruction inner, Instruction root) {
        return true;
    }

    public Operation operation(Instruction instruction) {
        return Operation.of(instruction);
    }
}
