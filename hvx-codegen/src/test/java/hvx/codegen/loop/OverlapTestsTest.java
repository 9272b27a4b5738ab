package hvx.codegen.loop;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.codegen.api.Compiler;
import hvx.core.api.Source;
import hvx.sim.api.Buffer;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.util.Arrays;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverlapTestsTest {
    private static final int VECTOR = 128;
    private static final int TRIPS = 12;
    private static final int FARTHEST = 48 * VECTOR;
    private static final int MIDDLE = 2 * FARTHEST;
    private static final int BYTES = 2 * MIDDLE;

    private static final String LOOP = """
            define void @f(ptr %%out, ptr %%in, i32 %%n) {
            entry:
              br label %%loop
            loop:
              %%i = phi i32 [ 0, %%entry ], [ %%next, %%loop ]
              %%from = phi ptr [ %%in, %%entry ], [ %%from.next, %%loop ]
              %%to = phi ptr [ %%out, %%entry ], [ %%to.next, %%loop ]
            %s
              %%from.next = getelementptr <32 x i32>, ptr %%from, i32 %d
              %%to.next = getelementptr <32 x i32>, ptr %%to, i32 %d
              %%next = add nuw i32 %%i, 1
              %%done = icmp eq i32 %%next, %%n
              br i1 %%done, label %%exit, label %%loop
            exit:
              ret void
            }
            declare <32 x i32> @llvm.hexagon.V6.vmpyiwb.128B(<32 x i32>, i32)
            """;

    /** A slow map of the vector with some index. */
    private static final String STEP = """
              %%x%1$d.at = getelementptr <32 x i32>, ptr %%from, i32 %1$d
              %%x%1$d = load <32 x i32>, ptr %%x%1$d.at, align %2$d
              %%s%1$d = ashr <32 x i32> %%x%1$d, splat (i32 3)
              %%t%1$d = call <32 x i32> @llvm.hexagon.V6.vmpyiwb.128B(<32 x i32> %%s%1$d, i32 117901063)
              %%u%1$d = call <32 x i32> @llvm.hexagon.V6.vmpyiwb.128B(<32 x i32> %%t%1$d, i32 50529027)
              %%u%1$d.to = getelementptr <32 x i32>, ptr %%to, i32 %1$d
              store <32 x i32> %%u%1$d, ptr %%u%1$d.to, align %3$d
            """;

    /** Steps count vectors. The distances come to within a byte of each edge of a test. */
    @ParameterizedTest
    @CsvSource({
        "1, 1, 1, 1, 1",
        "128, 128, 1, 1, 1",
        "128, 1, 1, 1, 1",
        "1, 128, -1, -1, 1",
        "1, 1, 3, 1, 1",
        "1, 1, 1, 2, 1",
        "1, 1, -1, 1, 1",
        "1, 1, 2, 2, 2"
    })
    void anyOverlapGivesTheResultOfTheSource(int loadAlign, int storeAlign, int loadStep, int storeStep, int copies) {
        Source source = loop(loadAlign, storeAlign, loadStep, storeStep, copies);
        Machine reference = Machine.of(source);
        Machine compiled = Machine.of(compileTested(source));
        LongSummaryStatistics packets = new LongSummaryStatistics();
        for (int vectors = -FARTHEST; vectors <= FARTHEST; vectors += VECTOR) {
            for (int distance = vectors - 1; distance <= vectors + 1; distance++) {
                if (distance % Math.min(loadAlign, storeAlign) == 0) {
                    int out = MIDDLE + (storeAlign == 1 ? distance : 0);
                    int in = out - distance;
                    assertThat(Arrays.mismatch(compiled.run(out, in), reference.run(out, in)))
                            .as("first wrong byte at a distance of %d", distance)
                            .isNegative();
                    packets.accept(compiled.simulator().packets());
                }
            }
        }
        assertThat(packets.getMin()).as("the packets of the fast version").isLessThan(packets.getMax());
    }

    @Test
    void aLoopInPlaceIsAsFastAsOneBetweenBuffers() {
        Machine compiled = Machine.of(compileTested(loop(VECTOR, VECTOR, 1, 1, 1)));
        assertThat(compiled.packets(MIDDLE, MIDDLE))
                .isEqualTo(compiled.packets(MIDDLE, 0))
                .isLessThan(compiled.packets(MIDDLE + VECTOR, MIDDLE));
    }

    private static Source loop(int loadAlign, int storeAlign, int loadStep, int storeStep, int copies) {
        StringBuilder body = new StringBuilder();
        for (int copy = 0; copy < copies; copy++) {
            body.append(STEP.formatted(copy, loadAlign, storeAlign));
        }
        return new Source("loop.ll", LOOP.formatted(body, loadStep, storeStep));
    }

    private static Source compileTested(Source source) {
        StringJoiner remarks = new StringJoiner("\n");
        String code = Compiler.standard()
                .withPasses(List.of("align"))
                .withRemarks(remark -> remarks.add(remark.text()))
                .toAssembly(source);
        assertThat(remarks.toString()).containsPattern("(versioned|realigned) loop");
        return new Source("loop.s", code);
    }

    private record Machine(Simulator simulator, Buffer memory) {
        static Machine of(Source program) {
            Simulator simulator = new Setup().add(program).load();
            return new Machine(simulator, simulator.buffer("memory", new byte[BYTES], 0));
        }

        byte[] run(int out, int in) {
            byte[] contents = new byte[BYTES];
            new Random(1).nextBytes(contents);
            memory.write(contents);
            simulator.call("f", memory.address() + out, memory.address() + in, TRIPS);
            return memory.bytes();
        }

        long packets(int out, int in) {

            run(out, in);
            return simulator.packets();
        }
    }
}
