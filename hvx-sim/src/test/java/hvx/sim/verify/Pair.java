package hvx.sim.verify;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.sim.api.Verification;
import hvx.sim.api.Verification.Outcome;
import hvx.sim.api.Verifier;
import java.util.function.UnaryOperator;

/** An input and a candidate. In IR, $V stands for the type of a vector. Intrinsics need no declaration. */
record Pair(String input, String candidate, boolean isAssembly, Verifier verifier) {
    private static final String DECLARATIONS = """
            declare ptr @llvm.ptrmask.p0.i32(ptr, i32)
            declare $V @llvm.hexagon.V6.valignb.128B($V, $V, i32)
            declare $V @llvm.hexagon.V6.vlalignb.128B($V, $V, i32)
            declare $V @llvm.hexagon.V6.vmux.128B(<128 x i1>, $V, $V)
            declare <128 x i1> @llvm.hexagon.V6.pred.scalar2.128B(i32)
            declare void @llvm.hexagon.V6.vS32b.qpred.ai.128B(<128 x i1>, ptr, $V)
            declare void @llvm.hexagon.V6.vS32b.nqpred.ai.128B(<128 x i1>, ptr, $V)
            declare void @llvm.masked.store.v128i8.p0(<128 x i8>, ptr, <128 x i1>)
            """;

    static Pair of(String input, String candidate) {
        return new Pair(
                input, candidate, false, Verifier.standard().withTrials(100).withStepLimit(400_000));
    }

    static Pair assembly(String input, String candidate) {
        return new Pair(input, candidate, true, twice(input).verifier);
    }

    static Pair twice(String input) {
        return of(input, input);
    }

    static Source source(String name, String ir) {
        return new Source(name, (ir + DECLARATIONS).replace("$V", "<32 x i32>"));
    }

    /** Edits the candidate. */
    Pair with(String old, String replacement) {
        assertThat(candidate).contains(old);
        return new Pair(input, candidate.replace(old, replacement), isAssembly, verifier);
    }

    Pair checkedBy(UnaryOperator<Verifier> change) {
        return new Pair(input, candidate, isAssembly, change.apply(verifier));
    }

    Verification verify() {
        return verifier.verify(
                source("in.ll", input),
                isAssembly
                        ? Candidate.assembly(new Source("out.s", candidate))
                        : Candidate.ir(source("out.ll", candidate)));
    }

    void is(Outcome outcome, String... reported) {
        expect(verify(), outcome, reported);
    }

    static void expect(Verification found, Outcome outcome, String... reported) {
        assertThat(found.outcome()).as(found.report()).isEqualTo(outcome);
        for (String pattern : reported) {
            assertThat(found.report()).containsPattern(pattern);
        }
    }
}
