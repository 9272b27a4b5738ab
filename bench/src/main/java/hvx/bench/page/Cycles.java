package hvx.bench.page;

import static hvx.bench.page.Table.figure;
import static hvx.bench.page.Table.geometricMean;

import hvx.align.api.Aligner;
import hvx.cli.api.Lowerer;
import hvx.core.api.Cpu;
import hvx.core.api.Source;
import hvx.core.api.Target;
import hvx.core.api.TargetOverride;
import hvx.core.api.TimingModel;
import hvx.sim.api.Profile;
import hvx.sim.api.Setup;
import hvx.sim.api.Simulator;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import hvx.testkit.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The modelled cycles of the sample kernels, as LLVM and we build them. */
final class Cycles {
    private static final TargetOverride TARGET = TargetOverride.of(new Target(Cpu.V66, 128));
    private static final Lowerer LOWERER = Lowerer.standard().withTarget(TARGET);
    private static final String AS_SHIPPED = "-hexagon-vector-combine=true";
    private static final List<String> LLVM_BUILDS =
            List.of(AS_SHIPPED, "-hexagon-vector-combine=false", "-hvc-va-full-stores");

    private final Tools tools;

    Cycles(Tools tools) {
        this.tools = tools;
    }

    Table ofAlignKernels() throws IOException {
        Table table = tableOf("`align`, `llc`", "Short call", "Default model");
        List<List<Double>> speedups = new ArrayList<>();
        for (Kernel kernel : Kernels.align()) {
            Source source = new Source(kernel.name(), kernel.ir());
            List<byte[]> llvm = llc(kernel.ir(), LLVM_BUILDS);
            List<byte[]> aligned = throughLlc(
                    Aligner.standard().withTarget(TARGET).align(source).ir());
            List<byte[]> ours = List.of(LOWERER.compileToObject(source));
            Workload work = Workload.longCall(kernel);
            double theirs = fewest(llvm, work, TimingModel.documented());
            double viaLlc = fewest(aligned, work, TimingModel.documented());
            Profile compiled = profile(ours.get(0), work, TimingModel.documented());
            double onShort = speedup(llvm, ours, Workload.shortCall(kernel), TimingModel.documented());
            double byDefault = speedup(llvm, ours, work, TimingModel.standard());
            table.row(cells(kernel, theirs, viaLlc, compiled, times(onShort), times(byDefault)));
            speedups.add(List.of(theirs / viaLlc, theirs / compiled.total().cycles(), onShort, byDefault));
        }
        List<String> means = IntStream.range(0, speedups.get(0).size())
                .mapToObj(column -> times(geometricMean(
                        speedups.stream().map(row -> row.get(column)).toList())))
                .toList();
        table.row(
                "**Speed over LLVM, geometric mean**",
                "",
                means.get(0),
                means.get(1),
                "",
                "",
                "",
                means.get(2),
                means.get(3));
        return table;
    }

    Table ofLowerKernels() throws IOException {
        Table table = tableOf("`lower`, `llc`");
        for (Kernel kernel : Kernels.lower()) {
            Source source = new Source(kernel.name(), kernel.ir());
            Workload work = Workload.longCall(kernel);
            table.row(cells(
                    kernel,
                    fewest(llc(kernel.ir(), LLVM_BUILDS), work, TimingModel.documented()),
                    fewest(throughLlc(LOWERER.lower(source).ir()), work, TimingModel.documented()),
                    profile(LOWERER.compileToObject(source), work, TimingModel.documented())));
        }
        return table;
    }

    private static Table tableOf(String throughLlc, String... more) {
        Stream<String> common = Stream.of("Kernel", "LLVM", throughLlc, "`compile`", "Hot loop", "Its bound", "Set by");
        return new Table(Stream.concat(common, Stream.of(more)).toArray(String[]::new));
    }

    private static Object[] cells(Kernel kernel, double theirs, double viaLlc, Profile compiled, String... more) {
        List<Object> cells = new ArrayList<>(List.of(
                kernel.name(),
                figure(theirs, 0),
                figure(viaLlc, 0),
                figure((double) compiled.total().cycles(), 0)));
        cells.addAll(compiled.loops().stream()
                .filter(Profile.Loop::innermost)
                .findFirst()
                .map(loop -> List.of(figure(loop.cyclesPerIteration(), 1), figure(loop.floor(), 1), bound(loop)))
                .orElse(List.of("no loop", "", "")));
        cells.addAll(List.of(more));
        return cells.toArray();
    }

    private static String bound(Profile.Loop loop) {
        return String.join(
                ", ",
                loop.bounds().entrySet().stream()
                        .filter(bound -> bound.getValue() >= loop.floor())
                        .map(bound -> bound.getKey())
                        .toList());
    }

    private List<byte[]> throughLlc(String ir) throws IOException {
        return llc(ir, List.of(AS_SHIPPED));
    }

    /** An object for each flag; none without LLVM. */
    private List<byte[]> llc(String ir, List<String> flags) throws IOException {
        List<byte[]> objects = new ArrayList<>();
        for (String flag : tools.has(Tools.LLC) ? flags : List.<String>of()) {
            objects.add(Files.readAllBytes(tools.llc(ir, flag)));
        }
        return objects;
    }

    private static double speedup(List<byte[]> theirs, List<byte[]> ours, Workload work, TimingModel model) {
        return fewest(theirs, work, model) / fewest(ours, work, model);
    }

    static double fewest(List<byte[]> objects, Workload work, TimingModel model) {
        return objects.stream()
                .mapToDouble(
                        object -> (double) profile(object, work, model).total().cycles())
                .min()
                .orElse(Double.NaN);
    }

    private static Profile profile(byte[] object, Workload work, TimingModel model) {
        Simulator simulator = new Setup()
                .add("kernel.o", object)
                .target(new TargetOverride(Optional.empty(), OptionalInt.of(Target.DEFAULT.vectorBytes())))
                .load()
                .startProfile(model);
        simulator.call(
                "kernel",
                work.arguments((name, bytes) -> simulator.buffer(name, bytes, 0).address()));
        return simulator.profile();
    }

    static String times(double ratio) {
        return Double.isNaN(ratio) ? "-" : figure(ratio, 2) + "x";
    }
}
