package hvx.sim.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.isa.HexagonOp;
import hvx.core.meaning.ValueKind;
import hvx.sim.operand.Datum;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.IntSupplier;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/** Makes operands for tests, and runs meanings on them. */
public final class Samples {
    private static final int[] WORDS = {
        0, 1, -1, 0x7fff_ffff, 0x8000_0000, 0x7fff_7fff, 0x8000_8000, 0x7fff_8000, 0x7f7f_7f7f, 0x8080_8080, 0x80ff_017f
    };

    private Samples() {}

    public static Stream<Computation> all(int vectorBytes) {
        return Stream.of(HexagonOp.values())
                .filter(op -> op != HexagonOp.compound)
                .flatMap(op -> Computation.find(op, vectorBytes).stream());
    }

    static Computation named(String name, int vectorBytes) {
        return Computation.find(HexagonOp.valueOf(name), vectorBytes).orElseThrow();
    }

    public static List<Datum> results(Computation computation, int vectorBytes, Status status, List<Datum> values) {
        assertThat(values).hasSameSizeAs(computation.arguments());
        List<Datum> results = computation.results().stream()
                .map(kind -> Datum.zero(kind, vectorBytes))
                .toList();
        VectorDatum[] vectors = Stream.concat(results.stream(), values.stream())
                .filter(VectorDatum.class::isInstance)
                .toArray(VectorDatum[]::new);
        long[] scalars = Arrays.copyOf(
                values.stream()
                        .filter(Datum.Scalar.class::isInstance)
                        .mapToLong(value -> ((Datum.Scalar) value).bits())
                        .toArray(),
                OperationCode.SCALARS);
        long returned = computation.operation().apply(status, vectors, scalars[0], scalars[1], scalars[2], scalars[3]);
        return results.get(0) instanceof VectorDatum
                ? results
                : List.<Datum>of(new Datum.Scalar(returned), new Datum.Scalar(status.predicate()))
                        .subList(0, results.size());
    }

    static List<Datum> results(String name, int vectorBytes, List<Datum> values) {
        return results(named(name, vectorBytes), vectorBytes, new Status(), values);
    }

    static Datum run(String name, int vectorBytes, Datum... arguments) {
        return results(name, vectorBytes, List.of(arguments)).get(0);
    }

    /** Made of the bytes at which sums carry and saturate, and of few others. */
    public static Datum edges(Random random, ValueKind kind, int vectorBytes) {
        IntSupplier word =
                () -> WORDS[random.nextInt(WORDS.length)] ^ (random.nextInt(8) == 0 ? random.nextInt(128) : 0);
        return switch (kind) {
            case WORD -> new Datum.Scalar(word.getAsInt());
            case DOUBLE_WORD ->
                new Datum.Scalar((long) word.getAsInt() << 32 | Integer.toUnsignedLong(word.getAsInt()));
            case VECTOR -> lanes(Lane.W, vectorBytes, i -> word.getAsInt());
            case VECTOR_PAIR ->
                new VectorPair(
                        lanes(Lane.W, vectorBytes, i -> word.getAsInt()),
                        lanes(Lane.W, vectorBytes, i -> word.getAsInt()));
            case VECTOR_PREDICATE -> noise(random, kind, vectorBytes);
        };
    }

    static Vector vector(String name, Vector first, Datum... more) {
        Datum[] arguments = new Datum[more.length + 1];
        arguments[0] = first;
        System.arraycopy(more, 0, arguments, 1, more.length);
        return (Vector) run(name, first.bytes(), arguments);
    }

    static Vector lanes(Lane lane, int vectorBytes, IntUnaryOperator valueOfLane) {
        Vector vector = new Vector(vectorBytes);
        for (int i = 0; i < lane.count(vector); i++) {
            lane.set(vector, i, valueOfLane.applyAsInt(i));
        }
        return vector;
    }

    static Vector noise(Random random, int vectorBytes) {
        return lanes(Lane.W, vectorBytes, i -> random.nextInt());
    }

    public static Datum noise(Random random, ValueKind shape, int vectorBytes) {
        return switch (shape) {
            case WORD -> new Datum.Scalar(random.nextInt());
            case DOUBLE_WORD -> new Datum.Scalar(random.nextLong());
            case VECTOR -> noise(random, vectorBytes);
            case VECTOR_PAIR -> new VectorPair(noise(random, vectorBytes), noise(random, vectorBytes));
            case VECTOR_PREDICATE -> {
                VectorPredicate predicate = new VectorPredicate(vectorBytes);
                predicate.fill(random::nextLong);
                yield predicate;
            }
        };
    }

    /** The value of a binary16 number, straight from its definition. */
    static double halfValue(int bits) {
        int exponent = bits >> 10 & 31;
        int fraction = bits & 1023;
        double size = exponent == 31
                ? (fraction == 0 ? Double.POSITIVE_INFINITY : Double.NaN)
                : exponent == 0 ? Math.scalb((double) fraction, -24) : Math.scalb(1024.0 + fraction, exponent - 25);
        return (bits & 0x8000) == 0 ? size : -size;
    }

    /** The binary16 value nearest to a number, with ties to even. */
    static double nearestHalf(double value) {
        int unit = Math.max(Math.getExponent(value), -14) - 10;
        double rounded = Math.scalb(Math.rint(Math.scalb(value, -unit)), unit);
        return Math.abs(rounded) > 65504 ? rounded * Double.POSITIVE_INFINITY : rounded;
    }
}
