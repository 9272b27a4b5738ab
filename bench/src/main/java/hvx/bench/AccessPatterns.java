package hvx.bench;

import hvx.cli.sweep.AccessPattern;
import hvx.codegen.api.Compiler;
import hvx.core.api.Target;
import hvx.core.api.TimingModel;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The host's time to profile one call of each built-in pattern of {@code hvx sweep}, on misaligned buffers. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@State(Scope.Benchmark)
public class AccessPatterns extends Timed {
    private static final int USUAL_BYTES = 8192;

    @Param
    public AccessPattern pattern = AccessPattern.COPY;

    @Param({"1", "10"})
    public int scale;

    private Simulator simulator;
    private Object[] arguments;

    @org.openjdk.jmh.annotations.Setup
    public void compile() {
        int bytes = USUAL_BYTES * scale;
        byte[] object = Compiler.standard().toObject(pattern.ir(Target.DEFAULT.vectorBytes()));
        simulator = new Setup().add("pattern.o", object).load().startProfile(TimingModel.standard());
        arguments = new Object[] {
            simulator.buffer("out", new byte[bytes], 20),
            simulator.buffer("a", new byte[2 * bytes + 2], 45),
            simulator.buffer("b", new byte[bytes], 98),
            bytes
        };
    }

    @Benchmark
    public int profile() {
        return simulator.call("kernel", arguments).asInt();
    }
}
