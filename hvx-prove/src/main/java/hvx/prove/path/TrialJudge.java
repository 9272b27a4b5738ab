package hvx.prove.path;

import hvx.prove.term.BitVector;
import hvx.prove.term.Unknown;
import java.util.List;
import org.eclipse.collections.api.list.ImmutableList;
import org.eclipse.collections.api.list.MutableList;

/** For a run that only serves a guess: it checks nothing, and notes where the paths end. */
record TrialJudge(Explorer.Judge real, MutableList<Explorer.Ending> endings) implements Explorer.Judge {
    @Override
    public boolean allows(ImmutableList<BitVector> facts, BitVector wish) {
        return real.allows(facts, wish);
    }

    @Override
    public boolean shows(ImmutableList<BitVector> facts, BitVector claim) {
        return real.shows(facts, claim);
    }

    @Override
    public void check(ImmutableList<BitVector> facts, List<Happening> happenings) {}

    @Override
    public void ended(Explorer.Ending ending) {
        endings.add(ending);
    }

    @Override
    public void lost(Unknown why) {
        throw why;
    }
}
