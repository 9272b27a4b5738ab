package hvx.prove.check;

import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Valuation;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Gives one symbol to all the reads that are of one byte in some run, and notes what that rests on. */
final class CaseReads {
    private record Source(BitVector read, BitVector symbol) {
        /** The input reads at time zero, and before the candidate. A byte that it reads is the same at any time. */
        boolean suitsAnyTime() {
            return read.operand(1).isZero();
        }
    }

    /** Which addresses and times are the same, and which reads find their byte overwritten together, in this run at least. */
    final Set<BitVector> coincidences = new LinkedHashSet<>();

    private final Valuation run;
    private final Map<List<Object>, MutableList<Source>> places = new HashMap<>();
    private int symbols;

    CaseReads(Valuation run) {
        this.run = run;
    }

    BitVector symbolOf(BitVector read) {
        Formulas all = read.all();
        MutableList<Source> earlier = places.computeIfAbsent(
                List.of(read.name(), run.of(read.operand(0)), run.holds(read.operand(2))),
                absent -> Lists.mutable.empty());
        int index = earlier.detectIndex(
                each -> each.suitsAnyTime() || run.holds(each.read.operand(1).equalTo(read.operand(1))));
        if (index < 0) {
            earlier.add(new Source(read, all.byteOf("case", all.word(symbols++), all.word(0))));
            return earlier.getLast().symbol;
        }
        Source same = earlier.get(index);
        coincidences.add(read.operand(0).equalTo(same.read.operand(0)));
        coincidences.add(read.operand(2).equalTo(same.read.operand(2)));
        if (!same.suitsAnyTime()) {
            coincidences.add(read.operand(1).equalTo(same.read.operand(1)));
        }
        return same.symbol;
    }
}
