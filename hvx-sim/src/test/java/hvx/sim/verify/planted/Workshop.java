package hvx.sim.verify.planted;

import hvx.core.api.Source;
import hvx.sim.api.Candidate;
import hvx.testkit.OutsideTool;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Builds many versions of a kernel at once with LLVM, and runs them under QEMU. Version 0 is the right one. */
final class Workshop {
    /** LLVM's own aligner is off, since it breaks the memory contract. QEMU 7.2 runs nothing newer than v66. */
    private static final List<String> FLAGS =
            List.of(("--target=hexagon-unknown-linux-musl -mv66 -mhvx -mhvx-length=128b -O2"
                            + " -ffreestanding -fno-pic -fno-stack-protector -G0 -fenable-matrix -ffp-contract=off -w"
                            + " -ferror-limit=0 -fno-crash-diagnostics -mllvm -hvc-va=0")
                    .split(" "));

    private static final Pattern REFUSED = Pattern.compile("^version(\\d+):.*error", Pattern.MULTILINE);
    private static final Pattern VECTOR_STORE = Pattern.compile("store <(\\d+) x i(\\d+)>");

    /** The statuses of a process that a bad access has ended. */
    private static final Set<Integer> FAULTS = Set.of(128 + 7, 128 + 11);

    private final OutsideTool clang = OutsideTool.named("clang-22");
    private final OutsideTool shell = OutsideTool.named("sh");
    private final OutsideTool linker = OutsideTool.named("ld.lld-22");
    private final OutsideTool qemu = OutsideTool.named("qemu-hexagon");
    private final Path folder;

    Workshop(Path folder) throws IOException {
        this.folder = folder;
        Files.writeString(folder.resolve("harness.c"), Sample.resource(Workshop.class, "harness.c"));
        require(compile("harness.c", "harness.o", "-c"));
    }

    /** The right kernel's IR, under the name {@code kernel}. */
    String input(Sample sample, boolean vectorizes) throws IOException {
        Files.writeString(folder.resolve("input.c"), sample.preamble() + sample.code());
        require(compile("input.c", "input.ll", "-S", "-emit-llvm", vectorizing(vectorizes)));
        return Files.readString(folder.resolve("input.ll"));
    }

    /**
     * All versions, each under the name {@code kernel_NUMBER}. One that does not compile becomes the right one, which no
     * call then confirms as a bug. There is nothing if LLVM's back end crashes or hangs on one.
     */
    Optional<Candidate> build(Sample sample, List<Bug> bugs, boolean vectorizes, boolean asObject) throws IOException {
        List<String> versions = new ArrayList<>(
                Stream.concat(Stream.of(sample.code()), bugs.stream().map(Bug::code))
                        .toList());
        OutsideTool.Outcome outcome = translate(sample, versions, vectorizes);
        if (outcome.status() != 0) {
            REFUSED.matcher(outcome.output())
                    .results()
                    .forEach(found -> versions.set(Integer.parseInt(found.group(1)), sample.code()));
            require(translate(sample, versions, vectorizes));
        }
        if (compile("versions.ll", "versions.o", "-c", "-Xclang", "-disable-llvm-passes")
                        .status()
                != 0) {
            return Optional.empty();
        }
        linker.run(folder.resolve("harness.o"), folder.resolve("versions.o"), "-o", folder.resolve("harness"));
        String ir = Files.readString(folder.resolve("versions.ll"));
        // LLVM's code for a masked access or a short vector store touches one block too many, so it is not right to
        // begin with.
        return Optional.of(
                asObject && !ir.contains("@llvm.masked.") && !storesShortVector(ir)
                        ? Candidate.object("versions.o", Files.readAllBytes(folder.resolve("versions.o")))
                        : Candidate.ir(new Source("versions.ll", ir)));
    }

    /** Whether that version of the last build behaves as the bug says. One that never ends is not confirmed. */
    boolean confirms(Sample sample, Bug bug, int number) throws IOException {
        ByteArrayOutputStream calls = new ByteArrayOutputStream();
        Stream.concat(bug.hiding().stream(), bug.showing().stream())
                .forEach(call -> calls.writeBytes(call.encode(sample)));
        Path file = Files.write(folder.resolve("calls"), calls.toByteArray());
        OutsideTool.Outcome run = qemu.attempt("-cpu", "v67", folder.resolve("harness"), file, number);
        // Each call prints a dot when the right version has returned, and then whether the other did the same.
        String fault = FAULTS.contains(run.status()) ? "|$|qemu" : "";
        return Pattern.compile("(\\.0){%d,}\\.(1%s)".formatted(bug.hiding().size(), fault))
                .matcher(run.output())
                .lookingAt();
    }

    private static boolean storesShortVector(String ir) {
        return VECTOR_STORE
                .matcher(ir)
                .results()
                .mapToInt(store -> Integer.parseInt(store.group(1)) * Integer.parseInt(store.group(2)) / Byte.SIZE)
                .anyMatch(bytes -> bytes > Long.BYTES && bytes % 128 != 0);
    }

    private OutsideTool.Outcome translate(Sample sample, List<String> versions, boolean vectorizes) throws IOException {
        StringBuilder source = new StringBuilder(sample.preamble());
        for (int number = 0; number < versions.size(); number++) {
            source.append("#line 1 \"version%d\"\n".formatted(number))
                    .append(sample.numbered(versions.get(number), number));
        }
        source.append(IntStream.range(0, versions.size())
                .mapToObj(number -> "kernel_" + number)
                .collect(Collectors.joining(", ", "void *const kernels[] = {", "};\n")));
        Files.writeString(folder.resolve("versions.c"), source);
        return compile("versions.c", "versions.ll", "-S", "-emit-llvm", vectorizing(vectorizes));
    }

    private OutsideTool.Outcome compile(String from, String to, String... more) {
        List<?> limited = List.of("-c", "ulimit -c 0; ulimit -t 10; exec \"$0\" \"$@\"", clang.program());
        List<?> files = List.of(folder.resolve(from), "-o", folder.resolve(to));
        return shell.attempt(Stream.of(limited, FLAGS, List.of(more), files)
                .flatMap(List::stream)
                .toArray());
    }

    private static String vectorizing(boolean vectorizes) {
        return vectorizes ? "-fvectorize" : "-fno-vectorize";
    }

    private static void require(OutsideTool.Outcome outcome) {
        if (outcome.status() != 0) {
            throw new IllegalStateException(outcome.output());
        }
    }
}
