package hvx.codegen.types;

import java.util.List;
import java.util.Random;

/** Fixed-point expressions that have instructions of their own, and near misses of them. */
record RandomIdioms(RandomBody body) {
    private static final List<Integer> WEIGHTS =
            List.of(1, 1, 1, 1, 1, -1, -1, 2, 3, 4, 77, -128, 150, 255, 256, -300, 32767);

    RandomBody.Named next() {
        Random random = body.random;
        int narrow = random.nextBoolean() ? 8 : 16;
        String wide = narrow == 16 || random.nextInt(3) == 0 ? "i32" : "i16";
        String extension = body.pick("zext sext");
        RandomBody.Named value = term(narrow, wide, extension);
        for (int count = body.pick(List.of(0, 1, 1, 1, 2, 4, 9)); count > 0; count--) {
            value = body.binary(
                    body.pick("add add sub"),
                    value,
                    term(narrow, wide, random.nextInt(6) == 0 ? body.pick("zext sext") : extension));
        }
        int shift = body.pick(List.of(0, 0, 1, 1, 2, narrow - 1, narrow, Math.min(narrow + 1, 15)));
        if (shift > 0 && random.nextBoolean()) {
            value = body.binary(
                    "add", value, body.constant(wide, (1 << (shift - 1)) + (random.nextInt(8) == 0 ? 1 : 0)));
        }
        value = shift == 0 ? value : body.binary(body.pick("lshr ashr"), value, body.constant(wide, shift));
        if (random.nextInt(10) == 0) {
            value = body.let(
                    wide, body.call(body.type(wide), "abs" + body.suffix(wide), body.typed(value), "i1 false"));
        }
        value = random.nextBoolean() ? clamped(value, narrow) : value;
        return random.nextInt(5) == 0 ? value : body.cast("trunc", value, "i" + narrow);
    }

    private RandomBody.Named term(int narrow, String wide, String extension) {
        RandomBody.Named value =
                body.random.nextInt(8) == 0 ? body.load(wide) : body.cast(extension, body.load("i" + narrow), wide);
        int weight = body.pick(WEIGHTS);
        return switch (body.random.nextInt(8)) {
            case 0 ->
                body.binary(
                        "mul",
                        value,
                        body.cast(
                                body.pick(List.of(extension, extension, "zext", "sext")),
                                body.load("i" + narrow),
                                wide));
            case 1 -> body.binary("shl", value, body.constant(wide, body.random.nextInt(narrow)));
            case 2, 3, 4 -> body.binary("mul", value, body.constant(wide, weight));
            default -> value;
        };
    }

    private RandomBody.Named clamped(RandomBody.Named value, int bits) {
        Random random = body.random;
        long low = (random.nextBoolean() ? 0 : -(1L << (bits - 1)));
        long high = low + (1L << bits) - 1 + (random.nextInt(4) == 0 ? random.nextInt(3) - 1 : 0);
        RandomBody.Named floor =
                body.constant(value.element(), low + (random.nextInt(4) == 0 ? random.nextInt(3) - 1 : 0));
        RandomBody.Named ceiling = body.constant(value.element(), high);
        return switch (random.nextInt(6)) {
            case 0 -> body.intrinsic(body.pick("smin umin"), value, ceiling);
            case 1 -> body.intrinsic("smax", value, floor);
            case 2, 3 -> body.intrinsic("smax", body.intrinsic(body.pick("smin smin umin"), value, ceiling), floor);
            default -> body.intrinsic(body.pick("smin umin"), body.intrinsic("smax", value, floor), ceiling);
        };
    }
}
