package hvx.sim.interpreter.compute;

import hvx.core.ir.Type;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.operand.Datum;
import hvx.sim.operand.HiddenBits;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;

/** Carries values between cells and the registers that the instructions' meanings work on. */
public final class HexagonOperands {
    private static final long WORD_MASK = 0xffff_ffffL;

    private HexagonOperands() {}

    public static Type vectorType(int bytes) {
        return new Type.Vector(bytes / Integer.BYTES, Type.I32);
    }

    /** Whether IR has this type for such a register. */
    public static boolean suits(Type type, Datum register) {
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

    /** Fills a register with a cell's words or marks. */
    public static void load(long[] words, VectorDatum register) {
        if (register instanceof Vector vector) {
            load(words, 0, vector);
        } else if (register instanceof VectorPair pair) {
            load(words, 0, pair.lo());
            load(words, pair.lo().words(), pair.hi());
        } else {
            for (int lane = 0; lane < words.length; lane++) {
                ((VectorPredicate) register).set(lane, words[lane] != 0);
            }
        }
    }

    /** Puts a register into words from {@code first} on, and returns where it ends. */
    public static int store(VectorDatum register, long[] words, int first) {
        if (register instanceof Vector vector) {
            for (int lane = 0; lane < vector.words(); lane++) {
                words[first + lane] = vector.word(lane) & WORD_MASK;
            }
            return first + vector.words();
        } else if (register instanceof VectorPair pair) {
            return store(pair.hi(), words, store(pair.lo(), words, first));
        }
        VectorPredicate predicate = (VectorPredicate) register;
        for (int lane = 0; lane < predicate.bytes(); lane++) {
            words[first + lane] = predicate.get(lane) ? 1 : 0;
        }
        return first + predicate.bytes();
    }

    /** Gives a register the hidden bits that a cell's marks stand for. */
    public static void loadHiddenBits(long[] marks, VectorDatum register) {
        for (int word = 0; !(register instanceof VectorPredicate) && word < marks.length; word++) {
            int words = register.part(0).words();
            HiddenBits bits = register.part(word / words).hiddenBits();
            for (int at = 0; at < Integer.BYTES; at++) {
                int flip = (marks[word] >> (Byte.SIZE * at) & Marks.HIDDEN_BIT) == 0 ? 0 : 1;
                bits.set(1, Integer.BYTES * (word % words) + at, HiddenBits.afterReset(at) ^ flip);
            }
        }
    }

    public static void markHiddenBits(VectorDatum register, long[] marks) {
        for (int word = 0; !(register instanceof VectorPredicate) && word < marks.length; word++) {
            int words = register.part(0).words();
            HiddenBits bits = register.part(word / words).hiddenBits();
            for (int at = 0; at < Integer.BYTES; at++) {
                long flip = bits.get(1, Integer.BYTES * (word % words) + at) ^ HiddenBits.afterReset(at);
                marks[word] |= (flip * Marks.HIDDEN_BIT) << (Byte.SIZE * at);
            }
        }
    }

    private static void load(long[] words, int first, Vector vector) {
        for (int lane = 0; lane < vector.words(); lane++) {
            vector.setWord(lane, (int) words[first + lane]);
        }
    }
}
