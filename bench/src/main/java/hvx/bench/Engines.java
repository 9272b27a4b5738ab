package hvx.bench;

import hvx.sim.api.Simulator;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The host's time for one call of a loop over a misaligned buffer, in the simulator's interpreter and compiled. */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 4, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(
        value = 1,
        jvmArgs = {"-Xms1g", "-Xmx1g", "-XX:+UseSerialGC", "--add-exports=java.base/jdk.internal.module=ALL-UNNAMED"})
public class Engines {
    private static final int USUAL_BYTES = 32_768;

    /** The body of a loop in which r0 walks the buffer. */
    public enum Loop {
        SCALAR(
                4,
                "{ r2 = memw(r0++#4); r3 = xor(r3,r2) }; { r3 += mpyi(r2,r3); p0 = cmp.gt(r3,r2) }; { if (p0) r4 = add(r4,#1) }"),
        SUM(128, "{ v1 = vmemu(r0++#1); v0.w = vadd(v0.w,v1.w) }"),
        DOT(128, "{ v1 = vmemu(r0++#1); v0.w += vrmpy(v1.b,v1.b) }"),
        QFLOAT(128, "{ v1 = vmemu(r0++#1); v2.qf32 = vmpy(v1.sf,v1.sf); v0.qf32 = vadd(v0.qf32,v2.qf32) }");

        private final int bytesPerTrip;
        private final String body;

        Loop(int bytesPerTrip, String body) {
            this.bytesPerTrip = bytesPerTrip;
            this.body = body;
        }
    }

    @State(Scope.Benchmark)
    public static class Guest {
        @Param
        public Loop loop = Loop.SUM;

        @Param({"1", "10"})
        public int scale;

        Simulator simulator;
        Object[] arguments;

        @Setup
        public void assemble() {
            byte[] data = new byte[USUAL_BYTES * scale];
            new Random(1).nextBytes(data);
            simulator = prepare(Simulator.assemble("f: loop0(1f,r1)\n1: " + loop.body + ":endloop0\njumpr r31"));
            arguments = new Object[] {simulator.buffer("data", data, 20), data.length / loop.bytesPerTrip};
        }

        Simulator prepare(Simulator loaded) {
            return loaded;
        }
    }

    @State(Scope.Benchmark)
    public static class InterpretedGuest extends Guest {
        @Override
        Simulator prepare(Simulator loaded) {
            return loaded.interpretOnly();
        }
    }

    @Benchmark
    public int interpreter(InterpretedGuest guest) {
        return guest.simulator.call("f", guest.arguments).asInt();
    }

    @Benchmark
    public int bytecode(Guest guest) {
        return guest.simulator.call("f", guest.arguments).asInt();
    }
}
