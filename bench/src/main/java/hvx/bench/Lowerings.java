package hvx.bench;

import hvx.cli.api.Lowerer;
import hvx.cli.api.Lowering;
import hvx.core.api.Source;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** {@code hvx lower} from text to text, on work that fills 16 registers for each unit of scale. */
@State(Scope.Benchmark)
public class Lowerings extends Timed {
    /** What is done to a vector of words between its load and its store. */
    public enum Work {
        TRANSPOSE,
        /** The worst case: every register of the result takes lanes from as many registers as it can. */
        RANDOM_SHUFFLE
    }

    private static final int WORDS = 32;

    @Param
    public Work work = Work.TRANSPOSE;

    @Param({"1", "10"})
    public int scale;

    private Source source;

    @Setup
    public void write() {
        int registers = 16 * scale;
        int lanes = WORDS * registers;
        Random random = new Random(1);
        String operation =
                switch (work) {
                    case TRANSPOSE -> shuffle(lanes, lane -> lane % registers * WORDS + lane / registers);
                    case RANDOM_SHUFFLE -> shuffle(lanes, lane -> random.nextInt(lanes));
                };
        source = new Source(work.name(), """
                define void @f(ptr noalias %out, ptr %b) {
                  %in = load TYPE, ptr %b, align 8
                  %result = OPERATION
                  store TYPE %result, ptr %out, align 8
                  ret void
                }
                """.replace("OPERATION", operation).replace("TYPE", "<" + lanes + " x i32>"));
    }

    @Benchmark
    public Lowering lower() {
        return Lowerer.standard().lower(source);
    }

    private static String shuffle(int lanes, IntUnaryOperator mask) {
        return IntStream.range(0, lanes)
                .mapToObj(lane -> "i32 " + mask.applyAsInt(lane))
                .collect(Collectors.joining(", ", "shufflevector TYPE %in, TYPE poison, TYPE <", ">"));
    }
}
