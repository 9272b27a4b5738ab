package hvx.codegen.divide;

import hvx.core.ir.Value;
import hvx.core.meaning.Interval;
import org.eclipse.collections.api.list.MutableList;

/** What the scalar or the vector unit offers for dividing by a constant. */
interface Multiplies {
    /**
     * One way to multiply by a factor of at most the working width, which is unsigned.
     *
     * @param dropped how many low bits of the product it leaves out
     * @param cost in the units that it takes, of which a packet has four
     */
    record Multiply(String description, int dropped, int cost, Emission emission) {}

    interface Emission {
        Value multiply(Value input, long factor);
    }

    /** The ways that are exact for these inputs. There is at least one. */
    MutableList<Multiply> options(MagicNumber magic, Interval inputs);

    /** One more, but for the greatest unsigned number. */
    Value saturatedIncrement(Value input);

    Value remainder(Value dividend, Value quotient, long divisor);
}
