package hvx.sim.state;

import hvx.sim.operand.Status;
import hvx.sim.operand.Vector;
import hvx.sim.operand.VectorPredicate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** The registers of one thread. The objects never change identity, so translated packets refer to them directly. */
public final class RegisterFile {
    public static final int SCALARS = 32;
    public static final int VECTORS = 32;
    public static final int PREDICATES = 4;

    private static final int PROLOGUE_SHIFT = 8;

    /** A full set of vectors and vector predicates. */
    public static final class Bank {
        public final Vector[] vectors = new Vector[VECTORS];
        public final VectorPredicate[] predicates = new VectorPredicate[PREDICATES];

        private Bank(int vectorBytes) {
            for (int i = 0; i < VECTORS; i++) {
                vectors[i] = new Vector(vectorBytes);
            }
            for (int i = 0; i < PREDICATES; i++) {
                predicates[i] = new VectorPredicate(vectorBytes);
            }
        }

        /** The vectors, and then the predicates' masks. */
        public List<Vector> all() {
            List<Vector> all = new ArrayList<>(Arrays.asList(vectors));
            for (VectorPredicate predicate : predicates) {
                all.add(predicate.mask());
            }
            return all;
        }
    }

    public final int[] words = new int[Slot.WORDS];
    public final Status status = new Status();
    public final Bank committed;
    /** New values, until their packet commits. */
    public final Bank staged;
    /** The results of {@code .tmp}, which never commit. */
    public final Bank forwarded;

    public final Vector gathered;
    public final VectorPredicate gatheredBytes;
    /** What packets check if they are translated now. */
    public HiddenBitsCheck hiddenBitsCheck = HiddenBitsCheck.NONE;

    private final int vectorBytes;

    public RegisterFile(int vectorBytes) {
        this.vectorBytes = vectorBytes;
        committed = new Bank(vectorBytes);
        staged = new Bank(vectorBytes);
        forwarded = new Bank(vectorBytes);
        gathered = new Vector(vectorBytes);
        gatheredBytes = new VectorPredicate(vectorBytes);
    }

    public int vectorBytes() {
        return vectorBytes;
    }

    /** A scalar, predicate or control register, by its number in {@link Slot}. */
    public int word(int slot) {
        return slot == Slot.USR ? status.usr() | words[Slot.PROLOGUE] << PROLOGUE_SHIFT : words[slot];
    }

    public void setWord(int slot, int value) {
        if (slot == Slot.USR) {
            status.setUsr(value & ~(3 << PROLOGUE_SHIFT));
            words[Slot.PROLOGUE] = value >> PROLOGUE_SHIFT & 3;
        }
        words[slot] = Slot.isPredicate(slot) ? value & 0xff : value;
    }

    public static long join(int high, int low) {
        return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
    }

    public long pair(int low) {
        return join(words[low + 1], words[low]);
    }

    public void setPair(int low, long value) {
        words[low] = (int) value;
        words[low + 1] = (int) (value >>> Integer.SIZE);
    }

    public Vector vector(int number) {
        return committed.vectors[number];
    }

    public VectorPredicate vectorPredicate(int number) {
        return committed.predicates[number];
    }

    public void resetHiddenBits() {
        for (Vector vector : committed.vectors) {
            vector.hiddenBits().reset();
        }
    }

    /** Takes on another's state between two packets. */
    public void copyFrom(RegisterFile other) {
        System.arraycopy(other.words, 0, words, 0, words.length);
        status.setUsr(other.status.usr());
        for (int i = 0; i < VECTORS; i++) {
            vector(i).copyFrom(other.vector(i));
            vector(i).hiddenBits().copyFrom(other.vector(i).hiddenBits());
        }
        for (int i = 0; i < PREDICATES; i++) {
            vectorPredicate(i).mask().copyFrom(other.vectorPredicate(i).mask());
        }
    }

    public void clear() {
        Arrays.fill(words, 0);
        status.setUsr(0);
        resetHiddenBits();
        for (Vector vector : committed.all()) {
            Arrays.fill(vector.array(), (byte) 0);
        }
    }

    /** Fills all but the stack pointer and the control registers with noise. */
    public void scramble(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        resetHiddenBits();
        for (int slot = 0; slot < Slot.C0; slot++) {
            setWord(slot, slot == Slot.SP ? words[slot] : random.nextInt());
        }
        for (Vector vector : committed.vectors) {
            random.nextBytes(vector.array());
        }
        for (VectorPredicate predicate : committed.predicates) {
            predicate.fill(random::nextLong);
        }
    }
}
