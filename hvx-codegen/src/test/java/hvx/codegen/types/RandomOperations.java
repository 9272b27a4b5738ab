package hvx.codegen.types;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Functions of random operations on random types, none of which gives poison. */
final class RandomOperations {
    private static final List<Integer> LANES =
            List.of(0, 0, 1, 2, 3, 4, 5, 8, 13, 16, 32, 33, 48, 64, 64, 96, 128, 128, 130, 256);
    private static final String USUAL = "i8 i16 i32";
    private static final String ANY = "i1 i1 i8 i8 i16 i16 i32 i32 i64 i64 i2 i5 i12 i24 i33 i48 i65 i128";
    private static final String FLOATS = "half half float float float double bfloat";

    private final RandomBody body;
    private final Random random;
    private final String widths;
    private final List<RandomBody.Named> pool = new ArrayList<>();

    private RandomOperations(long seed) {
        this.random = new Random(seed * 0x9E3779B97F4A7C15L);
        this.body = new RandomBody(random, LANES.get(random.nextInt(LANES.size())));
        this.widths = random.nextBoolean() ? USUAL : ANY;
    }

    static String function(long seed) {
        RandomOperations maker = new RandomOperations(seed);
        if (seed % 10 == 9) {
            return new RandomCopies(maker.body).function();
        }
        maker.steps();
        if (maker.random.nextInt(4) == 0) {
            maker.loop();
        }
        maker.pool.stream()
                .filter(value -> value.equals(maker.last()) || maker.random.nextInt(4) == 0)
                .forEach(maker::observe);
        return maker.body.function();
    }

    private RandomBody.Named last() {
        return pool.get(pool.size() - 1);
    }

    private void steps() {
        for (int count = 1 + random.nextInt(5); count > 0; count--) {
            pool.add(step(pool.isEmpty() || random.nextInt(4) == 0 ? body.load(body.pick(widths)) : last()));
        }
    }

    private void loop() {
        RandomBody.Named start = last();
        RandomBody.Named carried = new RandomBody.Named("%carried", start.element());
        String type = body.type(start.element());
        body.line("  br label %loop\nloop:\n  %i = phi i32 [ 0, %entry ], [ %next, %loop ]");
        body.line("  %carried = phi " + type + " [ " + start.name() + ", %entry ], [ %again, %loop ]");
        pool.add(carried);
        steps();
        body.line("  %again = " + body.pick("add xor or") + " " + body.typed(resized(last(), start.element()))
                + ", %carried");
        body.line(
                "  %next = add i32 %i, 1\n  %done = icmp eq i32 %next, 3\n  br i1 %done, label %exit, label %loop\nexit:");
        pool.add(new RandomBody.Named("%again", start.element()));
    }

    private RandomBody.Named step(RandomBody.Named value) {
        String element = value.element();
        return switch (random.nextInt(16)) {
            case 0, 1, 2 -> body.binary(body.pick("add sub mul and or xor"), value, operand(element));
            case 3 -> body.binary(body.pick("shl lshr ashr"), value, amount(element));
            case 4, 5 -> resized(value, body.pick(widths));
            case 6 -> body.select(mask(value), operand(element), value);
            case 7, 8 -> intrinsic(value);
            case 9 -> body.lanes == 0 || random.nextInt(3) == 0 ? divided(value) : moved(value);
            case 10 -> throughFloats(value);
            case 11 -> body.lanes == 0 ? mask(value) : masked(value);
            case 12 -> recast(value);
            default -> new RandomIdioms(body).next();
        };
    }

    private RandomBody.Named resized(RandomBody.Named value, String element) {
        return body.cast(
                new RandomBody.Named("", element).bits() < value.bits() ? "trunc" : body.pick("zext sext"),
                value,
                element);
    }

    private RandomBody.Named operand(String element) {
        int bits = new RandomBody.Named("", element).bits();
        Supplier<BigInteger> number = () -> Numbers.signed(
                new BigInteger(random.nextInt(bits + 1), random)
                        .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1)),
                bits);
        return switch (random.nextInt(7)) {
            case 0, 1 -> body.constant(element, number.get());
            case 2 ->
                body.lanes == 0
                        ? body.load(element)
                        : new RandomBody.Named(body.list(body.lanes, lane -> element + " " + number.get()), element);
            case 3 -> body.lanes == 0 ? body.load(element) : splat(element);
            case 4 -> resized(pool.isEmpty() ? body.load(body.pick(widths)) : body.pick(pool), element);
            default -> resized(body.load(body.pick(widths)), element);
        };
    }

    private String scalar(String element) {
        return element + " "
                + body.let(element, "load " + element + ", ptr " + body.source())
                        .name();
    }

    private RandomBody.Named splat(String element) {
        RandomBody.Named one =
                body.let(element, "insertelement " + body.type(element) + " poison, " + scalar(element) + ", i32 0");
        return body.let(
                element,
                "shufflevector " + body.typed(one) + ", " + body.type(element) + " poison, " + body.type("i32")
                        + " zeroinitializer");
    }

    private RandomBody.Named amount(String element) {
        int bits = new RandomBody.Named("", element).bits();
        return random.nextBoolean()
                ? body.constant(element, random.nextInt(bits))
                : body.binary("and", operand(element), body.constant(element, Integer.highestOneBit(bits) - 1));
    }

    private RandomBody.Named mask(RandomBody.Named near) {
        RandomBody.Named left = random.nextBoolean() ? near : body.load(body.pick(widths));
        RandomBody.Named mask = body.binary(
                "icmp " + body.pick("eq ne sgt sge slt sle ugt uge ult ule"), left, operand(left.element()));
        return random.nextInt(4) == 0 ? body.binary(body.pick("and or xor"), mask, mask(near)) : mask;
    }

    private RandomBody.Named intrinsic(RandomBody.Named value) {
        String element = value.element();
        String type = body.type(element);
        return switch (random.nextInt(9)) {
            case 0 ->
                body.intrinsic(
                        body.pick(value.bits() % 16 == 0 ? "ctpop bitreverse bswap" : "ctpop bitreverse"), value);
            case 1 ->
                body.let(
                        element,
                        body.call(
                                type,
                                body.pick("abs ctlz cttz") + body.suffix(element),
                                body.typed(value),
                                "i1 false"));
            case 2 -> body.intrinsic(body.pick("fshl fshr"), value, operand(element), operand(element));
            case 3 -> body.intrinsic(body.pick("sshl.sat ushl.sat"), value, amount(element));
            case 4 ->
                body.let(
                        "i8",
                        body.call(
                                body.type("i8"),
                                body.pick("scmp ucmp") + body.suffix("i8") + body.suffix(element),
                                body.typed(value),
                                body.typed(operand(element))));
            case 5 -> {
                String struct = "{ " + type + ", " + body.type("i1") + " }";
                String name = body.pick("sadd uadd ssub usub smul umul") + ".with.overflow" + body.suffix(element);
                String both = struct + " "
                        + body.let("", body.call(struct, name, body.typed(value), body.typed(operand(element))))
                                .name();
                yield body.select(
                        body.let("i1", "extractvalue " + both + ", 1"),
                        value,
                        body.let(element, "extractvalue " + both + ", 0"));
            }
            default ->
                body.intrinsic(
                        body.pick("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat"), value, operand(element));
        };
    }

    private RandomBody.Named divided(RandomBody.Named value) {
        if (value.bits() < 3 || value.bits() * body.lanes > 2048) {
            return value;
        }
        RandomBody.Named other = operand(value.element());
        RandomBody.Named isUnsafe = body.binary(
                "icmp ult",
                body.binary("add", other, body.constant(value.element(), 1)),
                body.constant(value.element(), 2));
        return body.binary(
                body.pick("udiv sdiv urem srem"),
                value,
                body.select(isUnsafe, body.constant(value.element(), 1), other));
    }

    private String index() {
        return "i32 "
                + (random.nextBoolean()
                        ? random.nextInt(body.lanes)
                        : body.let("", "urem i32 %x, " + body.lanes).name());
    }

    private RandomBody.Named moved(RandomBody.Named value) {
        String element = value.element();
        int lanes = body.lanes;
        int start = random.nextInt(lanes);
        if (random.nextInt(3) == 0) {
            RandomBody.Named current = value;
            for (int count = 1 + random.nextInt(6); count > 0; count--) {
                current = body.let(
                        element, "insertelement " + body.typed(current) + ", " + scalar(element) + ", " + index());
            }
            return current;
        }
        boolean slides = random.nextBoolean();
        return body.let(
                element,
                "shufflevector " + body.typed(value) + ", " + body.typed(operand(element)) + ", " + body.type("i32")
                        + " " + body.list(lanes, lane -> "i32 " + (slides ? start + lane : random.nextInt(2 * lanes))));
    }

    /** Through a type of the same size, where an addition shows which bits went where. */
    private RandomBody.Named recast(RandomBody.Named value) {
        int size = value.bits() * Math.max(1, body.lanes);
        int bits = body.pick(Stream.of(1, 3, 8, 16, 24, 32, 64, size)
                .filter(each -> size % each == 0 && (each == 1 || each <= 512))
                .toList());
        String other = bits == size && random.nextBoolean() ? "i" + bits : "<" + size / bits + " x i" + bits + ">";
        String there =
                body.let("", "bitcast " + body.typed(value) + " to " + other).name();
        String changed =
                body.let("", "sub " + other + " zeroinitializer, " + there).name();
        return body.let(value.element(), "bitcast " + other + " " + changed + " to " + body.type(value.element()));
    }

    private RandomBody.Named masked(RandomBody.Named value) {
        String element = value.element();
        if (Integer.bitCount(value.bits()) != 1 || value.bits() < 8) {
            return value;
        }
        String mask = body.typed(mask(value));
        String suffix = body.suffix(element);
        int kind = random.nextInt(body.lanes > 33 ? 2 : 5);
        if (kind == 0) {
            body.line("  "
                    + body.call(
                            "void",
                            "masked.store" + suffix + ".p0",
                            body.typed(value),
                            "ptr align 1 " + body.destination(),
                            mask));
            return value;
        } else if (kind == 1) {
            return body.let(
                    element,
                    body.call(
                            body.type(element),
                            "masked.load" + suffix + ".p0",
                            "ptr align 1 %in",
                            mask,
                            body.typed(value)));
        } else if (kind == 2) {
            return body.let(
                    element,
                    body.call(body.type(element), "masked.expandload" + suffix, "ptr %in", mask, body.typed(value)));
        }
        String base = kind == 3
                ? "%in"
                : body.let("", "getelementptr i8, ptr " + body.destination() + ", i32 128")
                        .name();
        String pointers = body.type("ptr") + " align 1 "
                + body.let("", "getelementptr i8, ptr " + base + ", " + body.typed(body.load("i8")))
                        .name();
        suffix += ".v" + body.lanes + "p0";
        if (kind == 3) {
            return body.let(
                    element,
                    body.call(body.type(element), "masked.gather" + suffix, pointers, mask, body.typed(value)));
        }
        body.line("  " + body.call("void", "masked.scatter" + suffix, body.typed(value), pointers, mask));
        return value;
    }

    /** Only operations that are exact, since what follows looks at every bit. */
    private RandomBody.Named throughFloats(RandomBody.Named value) {
        String format = body.pick(FLOATS);
        RandomBody.Named number =
                random.nextBoolean() ? body.cast(body.pick("sitofp uitofp"), value, format) : body.load(format);
        RandomBody.Named other = body.load(body.pick(FLOATS));
        if (other.bits() != number.bits() || other.element().equals(format)) {
            other = body.cast(other.bits() < number.bits() ? "fpext" : "fptrunc", other, format);
        } else {
            other = number;
        }
        return switch (random.nextInt(5)) {
            case 0 ->
                body.binary(
                        "fcmp " + body.pick("oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true false"),
                        number,
                        other);
            case 1 ->
                body.let(
                        "i1",
                        body.call(
                                body.type("i1"),
                                "is.fpclass" + body.suffix(format),
                                body.typed(number),
                                "i32 " + random.nextInt(1024)));
            case 2 ->
                body.let(
                        value.element(),
                        body.call(
                                body.type(value.element()),
                                body.pick("fptosi.sat fptoui.sat") + body.suffix(value.element()) + body.suffix(format),
                                body.typed(number)));
            case 3 -> bitsOf(body.intrinsic(body.pick("minimum maximum minimumnum maximumnum"), number, other));
            default -> bitsOf(body.intrinsic("copysign", other, body.let(format, "fneg " + body.typed(number))));
        };
    }

    private RandomBody.Named bitsOf(RandomBody.Named number) {
        String element = "i" + number.bits();
        return body.select(
                body.binary("fcmp uno", number, number),
                body.constant(element, 1),
                body.binary("xor", body.cast("bitcast", number, element), body.constant(element, 1)));
    }

    /** On small positive numbers, so that no result is a NaN. */
    private RandomBody.Named floatArithmetic(RandomBody.Named value) {
        String format = body.pick(FLOATS);
        UnaryOperator<RandomBody.Named> small = bytes -> body.cast(
                "uitofp",
                body.binary("or", body.binary("and", bytes, body.constant("i8", 7)), body.constant("i8", 1)),
                format);
        RandomBody.Named current = small.apply(resized(value, "i8"));
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            RandomBody.Named other = small.apply(body.load("i8"));
            current = switch (random.nextInt(5)) {
                case 0 -> body.intrinsic("fmuladd", current, other, other);
                case 1 -> body.intrinsic(body.pick("minnum maxnum"), current, other);
                case 2 ->
                    body.lanes == 0
                            ? current
                            : body.let(
                                    format,
                                    "shufflevector " + body.typed(current) + ", " + body.typed(other) + ", "
                                            + body.type("i32") + " "
                                            + body.list(body.lanes, lane -> "i32 " + (lane + 1)));
                default -> body.binary(body.pick(body.lanes > 33 ? "fadd fmul" : "fadd fmul fdiv"), current, other);
            };
        }
        return current;
    }

    private void observe(RandomBody.Named value) {
        String element = value.element();
        int kind = body.lanes == 0 ? 0 : random.nextInt(8);
        if (random.nextInt(8) == 0) {
            body.store(body.typed(floatArithmetic(value)));
        } else if (kind == 7) {
            String operation = body.pick("add mul and or xor smin smax umin umax");
            store(
                    element,
                    body.let(
                            "",
                            body.call(element, "vector.reduce." + operation + body.suffix(element), body.typed(value))),
                    value.bits());
        } else if (kind == 6) {
            store(element, body.let("", "extractelement " + body.typed(value) + ", " + index()), value.bits());
        } else if (value.bits() * Math.max(1, body.lanes) % 8 == 0) {
            body.store(body.typed(value));
        } else {
            body.store(body.typed(body.cast("zext", value, "i" + (value.bits() + 7) / 8 * 8)));
        }
    }

    /** Padded, since nothing says what a store leaves in the spare bits of a byte. */
    private void store(String element, RandomBody.Named scalar, int bits) {
        String wide = "i" + (bits / 8 + 1) * 8;
        body.store(wide + " "
                + body.let("", "zext " + element + " " + scalar.name() + " to " + wide)
                        .name());
    }
}
