package hvx.cli.run;

import hvx.sim.api.Lanes;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.Random;
import java.util.function.Function;
import java.util.function.IntToLongFunction;

/**
 * Makes the contents of a buffer or a register from a list, a ramp, a seed or a file.
 *
 * @param owner seeds {@code random}, so that two buffers differ unless the user says otherwise
 * @param addresses the address that a word such as {@code out+4} stands for, if it does
 */
record InitialBytes(Lanes lanes, String owner, Function<String, OptionalInt> addresses, FillFiles files) {
    /** The bytes of this many lanes or, without a count, of as many as the list or the file has. */
    byte[] bytes(String text, OptionalInt count) {
        if (text.startsWith("@")) {
            return fromFile(files.of(text).orElseThrow(), count);
        }
        List<String> parts = List.of(text.split(":", -1));
        boolean isPattern = parts.get(0).equals("ramp") || parts.get(0).equals("random");
        if (isPattern) {
            return generate(
                    count.orElseThrow(() -> new IllegalArgumentException("a pattern needs a count, as in a:256=ramp")),
                    parts.get(0).equals("ramp") ? ramp(parts) : random(parts));
        }
        long[] list = Arrays.stream(text.split(",", -1)).mapToLong(this::lane).toArray();
        if (list.length > count.orElse(list.length)) {
            throw new IllegalArgumentException(list.length + " values do not fit in " + count.getAsInt() + " lanes");
        }
        return generate(count.orElse(list.length), lane -> list[lane % list.length]);
    }

    private byte[] generate(int count, IntToLongFunction bits) {
        byte[] bytes = new byte[count * lanes.bytes()];
        for (int lane = 0; lane < count; lane++) {
            lanes.setBits(bytes, lane, bits.applyAsLong(lane));
        }
        return bytes;
    }

    private byte[] fromFile(FillFiles.Filling file, OptionalInt count) {
        if (file.array().isPresent()) {
            file.array().get().requireMatch(file.name(), lanes, count);
            return file.array().get().bytes();
        }
        byte[] bytes = file.bytes();
        int wanted = count.isPresent() ? count.getAsInt() * lanes.bytes() : bytes.length;
        if (bytes.length < wanted) {
            throw new IllegalArgumentException(
                    file.name() + " has " + bytes.length + " bytes, and " + wanted + " are needed");
        }
        return Arrays.copyOf(bytes, wanted);
    }

    /** In a float lane, a hexadecimal number gives the bits. In a word, so does a float such as 1.5f. */
    private long lane(String text) {
        OptionalInt address = lanes.bytes() >= Integer.BYTES ? addresses.apply(text) : OptionalInt.empty();
        if (address.isPresent()) {
            return Integer.toUnsignedLong(address.getAsInt());
        } else if (lanes.isFloat() && RunSyntax.isReal(text)) {
            return lanes.bitsOf(RunSyntax.real(text));
        } else if (lanes.bytes() == Float.BYTES && lanes != Lanes.QF32 && RunSyntax.isRealWith(text, 'f')) {
            return Lanes.SF.bitsOf(RunSyntax.real(RunSyntax.stem(text)));
        } else if (lanes.bytes() == Double.BYTES && RunSyntax.isRealWith(text, 'd')) {
            return Lanes.DF.bitsOf(RunSyntax.real(RunSyntax.stem(text)));
        }
        return RunSyntax.integer(text, lanes.bytes());
    }

    private IntToLongFunction ramp(List<String> parts) {
        if (parts.size() > 3) {
            throw new IllegalArgumentException("a ramp is ramp[:START[:STEP]]");
        }
        String start = parts.size() > 1 ? parts.get(1) : "0";
        String step = parts.size() > 2 ? parts.get(2) : "1";
        if (lanes.isFloat()) {
            double first = RunSyntax.real(start);
            double increment = RunSyntax.real(step);
            return lane -> lanes.bitsOf(first + lane * increment);
        }
        long first = lane(start);
        long increment = RunSyntax.integer(step, Long.BYTES);
        return lane -> first + lane * increment;
    }

    /** Any bits for integers, and floats from -1 to 1, unless bounds are given. */
    private IntToLongFunction random(List<String> parts) {
        if (parts.size() == 3 || parts.size() > 4) {
            throw new IllegalArgumentException("random values are random[:SEED[:MIN:MAX]]");
        }
        long seed = parts.size() > 1 ? RunSyntax.integer(parts.get(1), Long.BYTES) : owner.hashCode();
        Random random = new Random(seed);
        boolean isBounded = parts.size() == 4;
        if (!isBounded && !lanes.isFloat()) {
            return lane -> random.nextLong();
        }
        double min = isBounded ? RunSyntax.real(parts.get(2)) : -1;
        double max = isBounded ? RunSyntax.real(parts.get(3)) : 1;
        if (min > max || !Double.isFinite(max - min)) {
            throw new IllegalArgumentException("the bounds must be finite, the lower first");
        }
        return lanes.isFloat()
                ? lane -> lanes.bitsOf(min + random.nextDouble() * (max - min))
                : lane -> (long) Math.floor(min + random.nextDouble() * (max - min + 1));
    }
}
