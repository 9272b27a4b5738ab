package hvx.prove.check;

import hvx.core.ir.Argument;
import hvx.core.ir.Type;
import hvx.prove.meaning.LaneRow;
import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.FormulaKind;
import hvx.prove.term.Solver;
import hvx.prove.term.Valuation;
import hvx.sim.interpreter.value.MarkedBytes;
import hvx.sim.verify.trial.Buffers;
import hvx.sim.verify.trial.Example;
import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.eclipse.collections.api.list.ImmutableList;

/** Turns what the solver finds into a call that the simulator can run. */
public record Examples(SymbolicCall call, java.util.function.Function<Example, Optional<List<String>>> simulator) {
    /** A short run is wanted. Numbers are tried at these magnitudes, and then at any. */
    private static final int[] MAGNITUDE_BITS = {10, 16, 20, Integer.MAX_VALUE};

    /** What the simulator says of a run in which all this holds, if it sees a difference. */
    Optional<List<String>> replay(Solver solver, ImmutableList<BitVector> failure) {
        ImmutableList<BitVector> placed = failure.newWithAll(call.function
                .arguments()
                .select(each -> each.type() instanceof Type.Pointer)
                .collect(this::hasBuffer));
        for (int bits : MAGNITUDE_BITS) {
            Optional<List<String>> seen = solver.find(
                            smallWherePossible(solver, placed, bits).castToList(), call.all.truth(true))
                    .flatMap(run -> simulator.apply(exampleOf(run, failure)));
            if (seen.isPresent()) {
                return seen;
            }
        }
        return Optional.empty();
    }

    private ImmutableList<BitVector> smallWherePossible(Solver solver, ImmutableList<BitVector> facts, int bits) {
        ImmutableList<BitVector> more = facts;
        for (Argument argument : call.function
                .arguments()
                .select(each -> each.type() instanceof Type.Int number && number.bits() > bits)) {
            BitVector isSmall = call.argument(argument).value().below(1L << bits);
            more = solver.find(more.castToList(), isSmall).isPresent() ? more.newWith(isSmall) : more;
        }
        return more;
    }

    /** It lies in its own buffer, or in that of a pointer that it may overlap. */
    private BitVector hasBuffer(Argument pointer) {
        BitVector address = call.argument(pointer).value();
        return call.all.anyOf(call.function
                .arguments()
                .select(other -> other.equals(pointer)
                        || (other.type() instanceof Type.Pointer
                                && other.id() < pointer.id()
                                && !other.attributes().has("noalias")
                                && !pointer.attributes().has("noalias")))
                .collect(owner -> address.plus(-Example.home(owner, call.function))
                        .below(owner.equals(pointer) ? Buffers.REACH / 2 : Buffers.REACH * 16)));
    }

    private Example exampleOf(Valuation run, ImmutableList<BitVector> failure) {
        SortedMap<Integer, Byte> memory = new TreeMap<>(Integer::compareUnsigned);
        for (BitVector read : call.all.allOf(failure).parts()) {
            if (read.is(FormulaKind.BYTE) && call.isMemory(read.name()) && !run.holds(read.operand(2))) {
                memory.putIfAbsent(
                        run.of(read.operand(0)).intValue(), run.of(read).byteValue());
            }
        }
        return new Example(
                call.function
                        .arguments()
                        .collect(argument -> bytesOf(call.argument(argument), run))
                        .castToList(),
                memory);
    }

    private static MarkedBytes bytesOf(LaneRow row, Valuation run) {
        BigInteger bits = BigInteger.ZERO;
        for (int lane = 0; lane < row.lanes(); lane++) {
            bits = bits.or(run.of(row.lane(lane).value()).shiftLeft(lane * row.width()));
        }
        MarkedBytes bytes = new MarkedBytes((row.bits() + Byte.SIZE - 1) / Byte.SIZE);
        for (int at = 0; at < bytes.size(); at++) {
            bytes.bytes()[at] = bits.shiftRight(Byte.SIZE * at).byteValue();
        }
        return bytes;
    }
}
