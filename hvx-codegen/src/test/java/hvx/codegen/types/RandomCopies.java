package hvx.codegen.types;

import java.util.List;
import java.util.Random;

/** One computation on neighbouring vectors, as unrolling leaves it, with accesses that may or may not be reordered. */
record RandomCopies(RandomBody body) {
    String function() {
        Random random = body.random;
        String element = body.pick("i8 i16 i32");
        int size = Math.max(1, body.lanes) * new RandomBody.Named("", element).bits() / 8;
        String source = body.pick("%in %in %out");
        int lead = body.pick(List.of(0, 0, 1, -1, size, -size));
        String operation = body.pick("add mul xor");
        boolean hasOneOdd = random.nextInt(4) == 0;
        for (int copy = 0, count = 2 + random.nextInt(8); copy < count; copy++) {
            int slip = hasOneOdd && copy == 2 ? random.nextInt(3) : 0;
            RandomBody.Named loaded =
                    body.let(element, "load " + body.type(element) + ", " + at(source, copy * size + lead + slip % 2));
            RandomBody.Named result =
                    body.binary(slip == 2 ? "sub" : operation, loaded, body.constant(element, copy + 3));
            body.line("  store " + body.typed(body.intrinsic("umax", result, loaded)) + ", " + at("%out", copy * size));
        }
        return body.function();
    }

    private String at(String base, int offset) {
        return "ptr "
                + body.let("", "getelementptr i8, ptr " + base + ", i32 " + offset)
                        .name() + ", align 1";
    }
}
