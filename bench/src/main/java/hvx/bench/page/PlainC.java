package hvx.bench.page;

import static hvx.bench.page.Table.figure;

import hvx.core.api.TimingModel;
import hvx.testkit.Kernel;
import hvx.testkit.Kernels;
import hvx.testkit.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The modelled cycles of kernels in plain C, as clang vectorizes them and as {@code hvx cc} does. */
final class PlainC {
    private static final Path SOURCES = Path.of("hvx-testkit/src/main/resources/hvx/testkit/kernels");
    private static final List<String> FLAGS = List.of(
            "--target=hexagon-unknown-linux-musl",
            "-mv66",
            "-mhvx",
            "-mhvx-length=128b",
            "-O2",
            "-fvectorize",
            "-ffreestanding",
            "-fno-pic",
            "-fno-stack-protector",
            "-G0",
            "-I" + SOURCES,
            "-c");
    private static final List<String> SIMPLE_LOOPS = List.of(
            "accumulate_i32",
            "add_u8",
            "blur3_u8",
            "checksum_i32",
            "dilate_rows",
            "fir5_i16",
            "max_may_alias",
            "narrow_i16_u8",
            "widen_u8_i16");

    private final Tools tools;

    PlainC(Tools tools) {
        this.tools = tools;
    }

    Table ofRaggedSizes() throws IOException {
        return measure("align", SIMPLE_LOOPS.stream().map(Kernels::named).toList(), 100, 1000);
    }

    Table ofPlainKernels() throws IOException {
        return measure("plain", Kernels.plain(), 1000, 8000);
    }

    private Table measure(String folder, List<Kernel> kernels, int few, int many) throws IOException {
        Table table = new Table(
                "Kernel", "LLVM, n = " + figure(few, 0), "`hvx cc`", "LLVM, n = " + figure(many, 0), "`hvx cc`");
        if (!tools.has(Tools.CLANG)) {
            table.row("This needs clang.", "-", "-", "-", "-");
            return table;
        }
        List<Double> onFew = new ArrayList<>();
        List<Double> onMany = new ArrayList<>();
        for (Kernel kernel : kernels) {
            Path source = SOURCES.resolve(folder).resolve(kernel.name() + ".c");
            List<byte[]> builds =
                    List.of(build(source, Tools.CLANG), build(source, Tools.HVX, "cc", "--strict", Tools.CLANG));
            List<Double> cycles = Stream.of(few, many)
                    .flatMap(size -> builds.stream()
                            .map(object -> Cycles.fewest(
                                    List.of(object), new Workload(kernel, size, true), TimingModel.documented())))
                    .toList();
            table.row(Stream.concat(Stream.of(kernel.name()), cycles.stream().map(each -> figure(each, 0)))
                    .toArray());
            onFew.add(cycles.get(0) / cycles.get(1));
            onMany.add(cycles.get(2) / cycles.get(3));
        }
        table.row(
                "**Speed over LLVM, geometric mean**",
                "",
                Cycles.times(Table.geometricMean(onFew)),
                "",
                Cycles.times(Table.geometricMean(onMany)));
        return table;
    }

    private byte[] build(Path source, String... compiler) throws IOException {
        Path object = tools.folder().resolve("plain.o");
        tools.time(Stream.of(List.of(compiler), FLAGS, List.of(source, "-o", object))
                .flatMap(List::stream)
                .toArray());
        return Files.readAllBytes(object);
    }
}
