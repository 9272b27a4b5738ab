package hvx.sim.semantics;

import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;

/** Makes operands for tests, and runs meanings on them. */
final class Samples {
    private Samples() {}

    static Datum run(String name, int vectorBytes, Datum... arguments) {
        return Evaluation.of(Meanings.find(name).orElseThrow(), vectorBytes, List.of(arguments))
                .get(0);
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

    static Datum noise(Random random, Shape shape, int vectorBytes) {
        return switch (shape) {
            case WORD -> new Datum.Scalar(random.nextInt());
            case DOUBLE_WORD -> new Datum.Scalar(random.nextLong());
            case VECTOR -> noise(random, vectorBytes);
            case VECTOR_PAIR -> new VectorPair(noise(random, vectorBytes), noise(random, vectorBytes));
            case VECTOR_PREDICATE -> {
                VectorPredicate predicate = new VectorPredicate(vectorBytes);
                for (int k = 0; k < predicate.chunks(); k++) {
                    predicate.setChunk(k, random.nextLong());
                }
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
