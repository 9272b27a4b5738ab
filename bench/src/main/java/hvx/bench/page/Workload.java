package hvx.bench.page;

import hvx.testkit.Kernel;
import java.util.Arrays;
import java.util.List;

/** The call of a sample kernel that is measured: each buffer as misaligned as the kernel allows, and rows apart. */
record Workload(Kernel kernel, int elements) {
    static final int LONG = 8192;
    static final int SHORT = 512;
    static final List<String> BUFFERS = List.of("out", "a", "b");

    /** Room for any kernel's buffer, and for the stray blocks that some of LLVM's builds touch. */
    static final int BUFFER_BYTES = 8 * LONG;

    private static final int MARGIN = 1024;
    private static final List<Integer> MISALIGNMENTS = List.of(20, 45, 98);

    int n() {
        return kernel.footprint("n")
                .map(sizes -> Arrays.stream(sizes.split(","))
                        .mapToInt(Integer::parseInt)
                        .max()
                        .orElseThrow())
                .orElse(elements);
    }

    int stride() {
        return n() + 37;
    }

    /** Where the argument points within its buffer. */
    int offset(String buffer) {
        int promised = Arrays.stream(kernel.footprint("align").orElse("").split(","))
                .filter(promise -> promise.startsWith(buffer + ":"))
                .mapToInt(promise -> Integer.parseInt(promise.substring(buffer.length() + 1)))
                .findFirst()
                .orElse(1);
        return MARGIN + (MISALIGNMENTS.get(BUFFERS.indexOf(buffer)) & -promised);
    }
}
