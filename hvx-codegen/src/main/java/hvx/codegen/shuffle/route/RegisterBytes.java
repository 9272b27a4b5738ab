package hvx.codegen.shuffle.route;

import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.primitive.IntSets;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;
import org.eclipse.collections.api.set.primitive.MutableIntSet;
import org.jspecify.annotations.Nullable;

/**
 * What one register is to hold: an <i>origin</i> for each byte. That is {@link #ANY}, a {@link #constant}, or a byte of
 * a {@link Circuit}'s node, as {@code node * size + position}.
 */
public final class RegisterBytes {
    public static final int ANY = -1;

    /** Stands among the sources for all constant bytes, which can be had at any position. */
    static final int CONSTANTS = -2;

    private final int[] origins;
    private final ImmutableIntList sources;

    private RegisterBytes(int[] origins) {
        this.origins = origins;
        MutableIntSet found = IntSets.mutable.empty();
        for (int position = 0; position < origins.length; position++) {
            found.add(source(position));
        }
        found.remove(ANY);
        this.sources = found.toSortedList().toImmutable();
    }

    public static RegisterBytes of(int size, IntUnaryOperator originAt) {
        int[] origins = new int[size];
        Arrays.setAll(origins, originAt);
        return new RegisterBytes(origins);
    }

    /** The origin of a byte that has this value. */
    public static int constant(int value) {
        return CONSTANTS - (value & 0xff);
    }

    static RegisterBytes empty(int size) {
        return of(size, position -> ANY);
    }

    int size() {
        return origins.length;
    }

    int origin(int position) {
        return origins[position];
    }

    /** A node, {@link #CONSTANTS} or {@link #ANY}. */
    int source(int position) {
        int origin = origins[position];
        return origin >= 0 ? origin / origins.length : Math.max(origin, CONSTANTS);
    }

    /** Where the byte lies in its node; negative if it comes from none. */
    int from(int position) {
        return origins[position] >= 0 ? origins[position] % origins.length : ANY;
    }

    /** The value of a constant byte, and zero for any other. */
    int value(int position) {
        return Math.max(0, CONSTANTS - origins[position]);
    }

    /** In ascending order. */
    ImmutableIntList sources() {
        return sources;
    }

    /** The sources other than constants. */
    ImmutableIntList nodes() {
        return sources.select(source -> source != CONSTANTS);
    }

    /** Orders registers as the data in them is ordered. */
    int firstOrigin() {
        return Arrays.stream(origins).filter(origin -> origin >= 0).min().orElse(0);
    }

    /** The bytes that one source gives, with the others left open. */
    RegisterBytes part(int source) {
        return of(size(), position -> source(position) == source ? origins[position] : ANY);
    }

    /** The positions in a node of the bytes that are wanted from it. */
    BitSet taken(int node) {
        BitSet taken = new BitSet(size());
        for (int position = 0; position < size(); position++) {
            if (source(position) == node) {
                taken.set(from(position));
            }
        }
        return taken;
    }

    /** Whether one register can hold both. */
    boolean agreesWith(RegisterBytes other) {
        for (int position = 0; position < size(); position++) {
            if (origins[position] != ANY
                    && other.origins[position] != ANY
                    && origins[position] != other.origins[position]) {
                return false;
            }
        }
        return true;
    }

    RegisterBytes filledFrom(RegisterBytes other) {
        return of(size(), position -> origins[position] == ANY ? other.origins[position] : origins[position]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RegisterBytes contents && Arrays.equals(origins, contents.origins);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(origins);
    }
}
