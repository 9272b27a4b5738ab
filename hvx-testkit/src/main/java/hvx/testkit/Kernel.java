package hvx.testkit;

import java.util.Arrays;
import java.util.Optional;

/**
 * A module that defines {@code kernel(out, a, b, n, stride)}, or fewer of those parameters.
 *
 * <p>Its first line is a footprint such as {@code bytes: out=n a=n+2 b=0 n=1,2 align=out:128 overlap=yes}. That gives
 * the bytes touched from each pointer, where {@code //} divides and rounds down, and may add the sizes to try, the
 * alignments that the caller promises, and whether {@code out} may overlap {@code a}.
 */
public record Kernel(String name, String ir) {
    /** The first line, without its comment mark. */
    public String footprint() {
        return ir.substring(1, ir.indexOf('\n')).strip();
    }

    /** What follows {@code key=} in the footprint. */
    public Optional<String> footprint(String key) {
        return Arrays.stream(footprint().split(" +"))
                .filter(word -> word.startsWith(key + "="))
                .map(word -> word.substring(key.length() + 1))
                .findFirst();
    }

    @Override
    public String toString() {
        return name;
    }
}
