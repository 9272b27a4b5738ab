package hvx.bench.page;

import static hvx.bench.page.Table.figure;

import hvx.core.api.Assembly;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Calls of each sample kernel in a second, under {@code hvx run} and QEMU, with the start of the process counted. */
final class Race {
    private static final double SECONDS = 3;

    /** The buffers hold zeros, and no kernel's path depends on its data. */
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
            .bss
            .balign 4096
            buffers: .space %d
            """;

    private final Tools tools;

    Race(Tools tools) {
        this.tools = tools;
    }

    Table run() throws IOException {
        Table table = new Table("Kernel", "QEMU, calls a second", "`hvx run`, calls a second", "Ratio");
        if (!Stream.of(Tools.LLC, Tools.LINKER, Tools.QEMU).allMatch(tools::has)) {
            table.row("This needs `llc`, `lld` and QEMU.", "-", "-", "-");
            return table;
        }
        List<Double> ratios = new ArrayList<>();
        for (Kernel kernel : Kernels.align()) {
            Path object = tools.llc(kernel.ir(), "-hexagon-vector-combine=false");
            Workload work = new Workload(kernel, Workload.LONG);
            double theirs = callsPerSecond(object, work, Tools.QEMU);
            double ours = callsPerSecond(object, work, Tools.HVX, "run");
            ratios.add(ours / theirs);
            table.row(kernel.name(), figure(theirs, 0), figure(ours, 0), figure(ours / theirs, 1));
        }
        table.row("**Geometric mean**", "", "", figure(Table.geometricMean(ratios), 1));
        return table;
    }

    private double callsPerSecond(Path object, Workload work, String... simulator) throws IOException {
        int calls = 1000;
        while (true) {
            List<Object> command = new ArrayList<>(List.of(simulator));
            command.add(link(object, work, calls));
            double seconds = tools.time(command.toArray());
            if (seconds >= SECONDS) {
                return calls / seconds;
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
