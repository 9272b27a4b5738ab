package hvx.prove.path;

import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import java.util.function.UnaryOperator;

/**
 * A space of memory, as formulas for the byte at any address.
 *
 * @param isWritten whether the run has stored to it
 */
public record Contents(LaneRow bytes, BitVector isWritten) {
    /** Stands for the address. */
    static BitVector address(Formulas all) {
        return all.index(Integer.SIZE);
    }

    /** Stands for the time of the load, in what a space starts with. */
    static BitVector time(Formulas all) {
        return all.variable("time", Integer.SIZE);
    }

    static Contents unwritten(LaneRow bytes) {
        return new Contents(bytes, bytes.all().truth(false));
    }

    Contents map(UnaryOperator<BitVector> change) {
        return new Contents(bytes.map(change), change.apply(isWritten));
    }

    /** At one address. */
    public Contents at(BitVector address, BitVector time) {
        Formulas all = address.all();
        return map(formula -> formula.with(time(all), time).with(address(all), address));
    }

    public BitVector isWrittenAt(BitVector address) {
        return isWritten.with(address(address.all()), address);
    }

    /** With what a store writes. No run that keeps the memory contract writes all of memory. */
    Contents under(Contents store) {
        return new Contents(store.bytes.orElse(store.isWritten, bytes), store.isWritten.orRange(isWritten));
    }
}
