package hvx.testkit;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.ToIntBiFunction;

/**
 * A call of a sample kernel that is measured.
 *
 * @param misaligned whether each buffer, and each row, is as misaligned as the kernel allows
 */
public record Workload(Kernel kernel, int elements, boolean misaligned) {
    private static final int LONG = 8192;
    private static final int SHORT = 512;

    /** Room for the sixteen rows of the tallest kernel, and for the stray blocks that some of LLVM's builds touch. */
    public static final int BUFFER_BYTES = 17 * LONG;

    private static final int MARGIN = 1024;
    private static final List<String> BUFFERS = List.of("out", "a", "b");
    private static final List<Integer> MISALIGNMENTS = List.of(20, 45, 98);

    public static Workload longCall(Kernel kernel) {
        return new Workload(kernel, LONG, true);
    }

    public static Workload shortCall(Kernel kernel) {
        return new Workload(kernel, SHORT, true);
    }

    public static Workload alignedCall(Kernel kernel) {
        return new Workload(kernel, LONG, false);
    }

    /** The arguments, given a way to allocate an aligned buffer with a name and contents. */
    public Object[] arguments(ToIntBiFunction<String, byte[]> allocate) {
        Random random = new Random(1);
        List<Integer> arguments = new ArrayList<>();
        for (String name : BUFFERS) {
            byte[] contents = new byte[BUFFER_BYTES];
            random.nextBytes(contents);
            arguments.add(allocate.applyAsInt(name, contents) + offset(name));
        }
        arguments.addAll(List.of(n(), stride()));
        return arguments.toArray();
    }

    public int n() {
        return kernel.footprint("n")
                .map(sizes -> Arrays.stream(sizes.split(","))
                        .mapToInt(Integer::parseInt)
                        .max()
                        .orElseThrow())
                .orElse(elements);
    }

    public int stride() {
        return n() + (misaligned ? 37 : 128);
    }

    /** Where the argument points within its buffer. */
    public int offset(String buffer) {
        int promised = Arrays.stream(kernel.footprint("align").orElse("").split(","))
                .filter(promise -> promise.startsWith(buffer + ":"))
                .mapToInt(promise -> Integer.parseInt(promise.substring(buffer.length() + 1)))
                .findFirst()
                .orElse(1);
        return MARGIN + (misaligned ? MISALIGNMENTS.get(BUFFERS.indexOf(buffer)) & -promised : 0);
    }
}
