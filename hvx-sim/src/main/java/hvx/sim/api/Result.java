package hvx.sim.api;

import hvx.sim.session.Outcome;
import java.util.Arrays;

/** What a function returned. Machine code does not say which type that is, so the caller picks the accessor. */
public final class Result {
    private final Outcome outcome;
    private final int vectorBytes;

    Result(Outcome outcome, int vectorBytes) {
        this.outcome = outcome;
        this.vectorBytes = vectorBytes;
    }

    public int asInt() {
        return (int) asLong();
    }

    public long asLong() {
        return outcome.scalar();
    }

    public float asFloat() {
        return Float.intBitsToFloat(asInt());
    }

    public double asDouble() {
        return Double.longBitsToDouble(asLong());
    }

    public byte[] asVector() {
        return Arrays.copyOf(outcome.vectors(), vectorBytes);
    }

    public byte[] asVectorPair() {
        return Arrays.copyOf(outcome.vectors(), 2 * vectorBytes);
    }

    /** The result in its own type if that is known, and otherwise r0 as a signed number. */
    @Override
    public String toString() {
        return outcome.text().apply(Lanes::formatAs);
    }
}
