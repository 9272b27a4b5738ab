package example;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import hvx.align.api.Aligner;
import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.sim.api.Buffer;
import hvx.sim.api.Candidate;
import hvx.sim.api.Check;
import hvx.sim.api.Simulator;
import hvx.sim.api.Verification;
import hvx.sim.api.Verifier;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

class KernelTest {
    private final Source input = new Source("copy.ll", """
            define void @copy(ptr noalias %out, ptr noalias %in) {
              %v = load <256 x i8>, ptr %in, align 1
              store <256 x i8> %v, ptr %out, align 1
              ret void
            }
            """);

    @Test
    void compiledCodeDoesWhatItsInputDoes() {
        byte[] object = Compiler.standard().withRemarks(System.out::println).toObject(input);
        Verification found = Verifier.standard().verify(input, Candidate.object("copy.o", object));

        assertEquals(Verification.Outcome.SAME, found.outcome(), found::report);
    }

    @Test
    void alignedIrDoesWhatItsInputDoes() {
        String aligned = Aligner.standard().withAlways(true).align(input).ir();
        Verification found = Verifier.standard().verify(input, Candidate.ir(new Source("aligned.ll", aligned)));

        assertTrue(aligned.contains("align 128"), aligned);
        assertEquals(Verification.Outcome.SAME, found.outcome(), found::report);
    }

    @Test
    void aKernelSaturatesInTheSimulator() {
        Simulator simulator = Simulator.assemble("""
                .globl twice
                twice: v0 = vmemu(r0+#0)
                       v0.ub = vadd(v0.ub,v0.ub):sat
                       vmemu(r0+#0) = v0
                       jumpr r31
                """).check(Check.BOUNDS);
        Buffer row = simulator.buffer("row", filledWith(200), 3);

        simulator.call("twice", row);

        assertArrayEquals(filledWith(255), row.bytes());
    }

    private static byte[] filledWith(int value) {
        byte[] bytes = new byte[128];
        Arrays.fill(bytes, (byte) value);
        return bytes;
    }
}
