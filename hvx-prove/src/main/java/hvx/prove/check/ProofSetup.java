package hvx.prove.check;

import static java.util.Objects.requireNonNull;

import hvx.core.api.Target;
import hvx.core.ir.Argument;
import hvx.core.ir.Function;
import hvx.core.ir.Type;
import hvx.prove.path.IrSide;
import hvx.prove.path.MachineSide;
import hvx.prove.path.Side;
import hvx.prove.path.SymbolicCall;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Limits;
import hvx.prove.term.Solver;
import hvx.prove.term.Unknown;
import hvx.sim.verify.Subject;
import hvx.sim.verify.candidate.CandidateCode;
import hvx.sim.verify.candidate.IrCandidate;
import hvx.sim.verify.candidate.MachineCandidate;
import hvx.sim.verify.trial.StridedRange;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.ImmutableList;

/**
 * Sets up the proof of one function.
 *
 * @param trips how often a loop without a closed form may go round
 *
 */
public record ProofSetup(int trips, Duration time, int megabytes, Consumer<String> progress) {
    private static final long STACK_BYTES = 512L << 20;
    private static final int PAGE_BITS = 12;

    /** Formulas may be deep, so it works in a thread of its own. */
    public ProofResult prove(Subject subject, CandidateCode code) {
        Function function = subject.function();
        FutureTask<ProofResult> work = new FutureTask<>(() -> {
            Limits limits = new Limits(time, megabytes);
            try (Solver solver = new Solver(limits)) {
                SymbolicCall call = new SymbolicCall(new Formulas(limits), function, targetOf(subject, code));
                return new ProofRounds(call, solver, sideOf(call, code), new Examples(call, subject::replay), progress)
                        .run(
                                new IrSide(call, function, code.inputGlobals(), true),
                                factsOf(call, subject.bounds()),
                                trips);
            } catch (Unknown why) {
                return new ProofResult(ProofResult.Kind.UNKNOWN, List.of(why.why()));
            }
        });
        new Thread(null, work, "proof", STACK_BYTES).start();
        try {
            return work.get();
        } catch (InterruptedException interrupt) {
            Thread.currentThread().interrupt();
            return new ProofResult(ProofResult.Kind.UNKNOWN, List.of("it was interrupted"));
        } catch (ExecutionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw (RuntimeException) requireNonNull(failure.getCause());
        }
    }

    private static Target targetOf(Subject subject, CandidateCode code) {
        Function function = subject.function();
        return code instanceof MachineCandidate machine
                ? machine.target(function)
                : subject.target().applyTo(function.statedTarget());
    }

    private static Side sideOf(SymbolicCall call, CandidateCode code) {
        if (code instanceof MachineCandidate machine) {
            return new MachineSide(call, machine.image(), code.inputGlobals().address(call.function));
        }
        IrCandidate ir = (IrCandidate) code;
        return new IrSide(call, ir.module().definition(call.function.name()).orElseThrow(), ir.globals(), false);
    }

    /** A pointer's bound is on its distance from a page boundary. */
    private static ImmutableList<BitVector> factsOf(SymbolicCall call, Map<Argument, StridedRange> bounds) {
        return call.function.arguments().select(bounds::containsKey).collect(argument -> {
            StridedRange range = requireNonNull(bounds.get(argument));
            BitVector value = call.argument(argument).value();
            int bits = argument.type() instanceof Type.Pointer ? PAGE_BITS : value.width();
            BitVector above = value.plus(-range.low()).bits(0, bits).resized(Math.max(bits, Long.SIZE));
            return above.of(range.high() - range.low())
                    .below(above)
                    .not()
                    .and(above.modulo(above.of(range.step())).equalTo(0));
        });
    }
}
