package hvx.align.stream;

import hvx.align.address.AddressInfo;
import hvx.align.address.Span;
import hvx.align.dataflow.Iteration;
import hvx.align.loop.Phase;
import hvx.align.loop.Stream;
import hvx.core.analysis.Congruence;
import java.util.OptionalInt;

/**
 * Where the blocks of a stream lie in some phase. Positions count from an iteration's lowest byte.
 *
 * <p>Window {@code j} is the register's worth of bytes from {@code j * VL - phase}. A load stream has it from its blocks
 * {@code j - 1} and {@code j}, and a store stream makes its block {@code j} from windows {@code j - 1} and {@code j}. A
 * load stream whose misalignment is known counts windows from a block boundary instead, so they are its blocks.
 *
 * @param reach the most that the phase can be
 * @param isMirrored whether these are loads that move up: by their reach, and then down by the rest of it
 * @param misalignment that of window 0, if it is known
 */
public record Track(Stream stream, int reach, boolean isMirrored, OptionalInt misalignment) {
    private static final long FAR = 1L << 40;

    static Track of(Stream stream, Phase phase, AddressInfo info) {
        Stream anchor = phase.anchor();
        Congruence lowBits = stream.lowBits();
        if (anchor != null) {
            lowBits = anchor.step() != stream.step()
                    ? Congruence.UNKNOWN
                    : info.analyses()
                            .lowBits()
                            .of(
                                    stream.start().minus(anchor.start()),
                                    stream.leader().instruction());
        }
        return new Track(stream, phase.reach(stream), phase.mirrors(stream), lowBits.modulo(stream.vectorBytes()));
    }

    /** Whether windows are blocks. */
    boolean isAligned() {
        return misalignment.isPresent() && (!stream.isStore() || misalignment.getAsInt() == 0);
    }

    public boolean needsNoShift() {
        return isAligned()
                && stream.members().allSatisfy(member -> (stream.offsetOf(member) + lead()) % vectorBytes() == 0);
    }

    int vectorBytes() {
        return stream.vectorBytes();
    }

    int windowsPerIteration() {
        return stream.stride() / vectorBytes();
    }

    /** How far below the lowest byte the windows start, the phase aside. */
    int lead() {
        return stream.isStore() ? 0 : misalignment.orElse(0);
    }

    /** How far above the lowest byte the windows start, the phase aside. */
    int lift() {
        return isMirrored ? reach : 0;
    }

    /** A position in the block, the phase aside: its start if it is aligned. */
    int probe(int block) {
        boolean holdsWindowEnd = !stream.isStore() && !isAligned();
        return block * vectorBytes() - lead() + lift() + (holdsWindowEnd ? vectorBytes() - 1 : 0);
    }

    /** The bytes from {@link #probe} on that surely lie in the block. */
    int probeWidth() {
        return isAligned() ? vectorBytes() : 1;
    }

    /** Where the block may lie, in any phase. */
    Span whereabouts(int block) {
        return inOnePhase(block).hull(inOnePhase(block).plus(-reach));
    }

    /** Where the block may lie, as counted from a lowest byte that the phase has moved along. */
    Span inOnePhase(int block) {
        int probe = probe(block);
        return new Span(probe + probeWidth() - vectorBytes(), probe + vectorBytes());
    }

    /** The bytes of the whole stream, as far as an iteration near one of its ends can tell. */
    Span extent(Iteration at) {
        long toEdge = (long) stream.step() * (at.part() == Iteration.Part.PROLOGUE ? -at.index() : -1 - at.index());
        boolean seesLowEdge = (at.part() == Iteration.Part.PROLOGUE) == (stream.step() > 0);
        if (at.part() == Iteration.Part.KERNEL) {
            return new Span(-FAR, FAR);
        }
        return seesLowEdge ? new Span(toEdge, FAR) : new Span(-FAR, toEdge + stream.length());
    }

    /** Whether the block surely holds a byte of the stream. */
    boolean isSafe(int block, Iteration at) {
        return probe(block) - reach + probeWidth() > extent(at).start()
                && probe(block) < extent(at).end();
    }

    boolean mayHoldBytes(int window, Iteration at) {
        long start = (long) window * vectorBytes();
        return new Span(start - reach, start + vectorBytes()).overlaps(extent(at));
    }
}
