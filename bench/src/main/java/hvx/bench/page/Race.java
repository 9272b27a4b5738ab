package hvx.bench.page;

import static hvx.bench.page.Table.figure;

import hvx.core.api.Assembly;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import hvx.testkit.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Calls of each sample kernel in a second, under {@code hvx run} and QEMU, with the start of the process counted. */
final class Race {
    private static final double SECONDS = 3;
    private static final String SCALAR_KERNEL = "divide_words";

    /** The buffers hold zeros, and no path depends on the data, even in the routine for remainders. */
    private static final String DRIVER = """
            .globl _start
            _start: r16 = ##%d
            again:  r0 = ##(buffers+%d)
                    r1 = ##(buffers+%d)
                    r2 = ##(buffers+%d)
                    r3 = ##%d
                    r4 = ##%d
                    call kernel
                    r16 = add(r16,#-1)
                    p0 = cmp.eq(r16,#0)
                    if (!p0) jump again
                    r0 = #0
                    r6 = #93
                    trap0(#1)
            .globl __hexagon_modsi3
            __hexagon_modsi3:
                    { r2 = abs(r0); r3 = #0; r4 = abs(r1); r5 = #32 }
            bit:    { r3:2 = asl(r3:2,#1); r5 = add(r5,#-1) }
                    { p0 = cmp.gtu(r4,r3); if (!p0.new) r3 = sub(r3,r4) }
                    { p0 = cmp.eq(r5,#0); if (!p0.new) jump:t bit }
                    { p0 = cmp.gt(r0,#-1); r4 = sub(#0,r3) }
                    { r0 = mux(p0,r3,r4); jumpr r31 }
            .bss
            .balign 4096
            buffers: .space %d
            """;

    private record Run(Path program, int calls, double seconds) {
        double callsPerSecond() {
            return calls / seconds;
        }
    }

    private final Tools tools;

    Race(Tools tools) {
        this.tools = tools;
        // The first command after a build prepares the later ones, and is not timed.
        tools.time(Tools.HVX, "run", "--help");
    }

    Table againstQemu() throws IOException {
        Table table = new Table("Kernel", "QEMU, calls a second", "`hvx run`, calls a second", "Ratio");
        if (!Stream.of(Tools.LLC, Tools.LINKER, Tools.QEMU).allMatch(tools::has)) {
            table.row("This needs `llc`, `lld` and QEMU.", "-", "-", "-");
            return table;
        }
        List<Double> ratios = new ArrayList<>();
        for (Kernel kernel : Kernels.align()) {
            ratios.add(race(kernel, table));
        }
        table.row("**Geometric mean**", "", "", figure(Table.geometricMean(ratios), 1));
        race(Kernels.named(SCALAR_KERNEL), table);
        return table;
    }

    /** Times the same calls with and without a profile. */
    Table againstProfiling() throws IOException {
        Table table = new Table("Kernel", "`hvx run`, seconds", "`hvx profile`, seconds", "Ratio");
        if (!tools.has(Tools.LLC) || !tools.has(Tools.LINKER)) {
            table.row("This needs `llc` and `lld`.", "-", "-", "-");
            return table;
        }
        for (String name : List.of("add_u8", "checksum_i32", "hvx_dot", SCALAR_KERNEL)) {
            Run plain = longRun(Kernels.named(name), Tools.HVX, "run");
            double profiled = tools.time(Tools.HVX, "profile", plain.program());
            table.row(name, figure(plain.seconds(), 1), figure(profiled, 1), figure(profiled / plain.seconds(), 1));
        }
        return table;
    }

    private double race(Kernel kernel, Table table) throws IOException {
        double theirs = longRun(kernel, Tools.QEMU).callsPerSecond();
        double ours = longRun(kernel, Tools.HVX, "run").callsPerSecond();
        table.row(kernel.name(), figure(theirs, 0), figure(ours, 0), figure(ours / theirs, 1));
        return ours / theirs;
    }

    private Run longRun(Kernel kernel, String... simulator) throws IOException {
        Path object = tools.llc(kernel.ir(), "-hexagon-vector-combine=false");
        Workload work = Workload.longCall(kernel);
        int calls = 1000;
        while (true) {
            List<Object> command = new ArrayList<>(List.of(simulator));
            Path program = link(object, work, calls);
            command.add(program);
            double seconds = tools.time(command.toArray());
            if (seconds >= SECONDS) {
                return new Run(program, calls, seconds);
            }
            calls = (int) (calls * Math.min(30, 1.5 * SECONDS / seconds));
        }
    }

    private Path link(Path object, Workload work, int calls) throws IOException {
        int size = Workload.BUFFER_BYTES;
        String text = DRIVER.formatted(
                calls,
                work.offset("out"),
                size + work.offset("a"),
                2 * size + work.offset("b"),
                work.n(),
                work.stride(),
                3 * size);
        Path driver = Files.write(
                tools.folder().resolve("driver.o"),
                Assembly.assemble(new Source("driver.s", text), TargetOverride.of(new Target(Cpu.V66, 128))));
        Path program = tools.folder().resolve("program");
        tools.time(Tools.LINKER, "-static", driver, object, "-o", program);
        return program;
    }
}
