package hvx.sim.interpreter;

import hvx.core.ir.Type;
import hvx.sim.semantics.Datum;
import hvx.sim.semantics.Vector;
import hvx.sim.semantics.VectorPair;
import hvx.sim.semantics.VectorPredicate;

/** Carries values between cells and the registers that the instructions' meanings work on. */
final class HexagonOperands {
    private static final long WORD_MASK = 0xffff_ffffL;

    private HexagonOperands() {}

    /** An intrinsic's name tells its vector length. */
    static int vectorBytes(String intrinsic) {
        return intrinsic.endsWith(".128B") ? 128 : 64;
    }

    static Type vectorType(int bytes) {
        return new Type.Vector(bytes / Integer.BYTES, Type.I32);
    }

    /** Whether IR has this type for such a register. */
    static boolean suits(Type type, Datum register) {
        if (register instanceof Vector vector) {
            return type.equals(vectorType(vector.bytes()));
        } else if (register instanceof VectorPair pair) {
            return type.equals(vectorType(2 * pair.lo().bytes()));
        } else if (register instanceof VectorPredicate predicate) {
            return type.equals(new Type.Vector(predicate.bytes(), Type.I1));
        }
        return type.equals(Type.I32)
                || type.equals(Type.I64)
                || type == Type.Floating.FLOAT
                || type == Type.Floating.DOUBLE;
    }

    /** Fills a vector register with a cell's words or marks, and returns it; or returns a new scalar. */
    static Datum load(long[] words, int width, Datum register) {
        if (register instanceof Vector vector) {
            load(words, 0, vector);
        } else if (register instanceof VectorPair pair) {
            load(words, 0, pair.lo());
            load(words, pair.lo().words(), pair.hi());
        } else if (register instanceof VectorPredicate predicate) {
            for (int lane = 0; lane < words.length; lane++) {
                predicate.set(lane, words[lane] != 0);
            }
        } else {
            return new Datum.Scalar(Shape.signExtend(words[0], width));
        }
        return register;
    }

    /** Puts a register into words from {@code first} on, and returns where it ends. A scalar has {@code width} bits. */
    static int store(Datum register, int width, long[] words, int first) {
        if (register instanceof Vector vector) {
            for (int lane = 0; lane < vector.words(); lane++) {
                words[first + lane] = vector.word(lane) & WORD_MASK;
            }
            return first + vector.words();
        } else if (register instanceof VectorPair pair) {
            return store(pair.hi(), width, words, store(pair.lo(), width, words, first));
        } else if (register instanceof VectorPredicate predicate) {
            for (int lane = 0; lane < predicate.bytes(); lane++) {
                words[first + lane] = predicate.get(lane) ? 1 : 0;
            }
            return first + predicate.bytes();
        }
        words[first] = ((Datum.Scalar) register).bits() & Shape.lowBits(width);
        return first + 1;
    }

    private static void load(long[] words, int first, Vector vector) {
        for (int lane = 0; lane < vector.words(); lane++) {
            vector.setWord(lane, (int) words[first + lane]);
        }
    }
}
