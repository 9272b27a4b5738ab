package hvx.sim.dwarf;

import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.map.ImmutableMap;

/**
 * How to find the caller at one address. The canonical frame address, which is the caller's stack pointer, is a
 * register plus an offset.
 *
 * @param saved for each register that lies in memory, its offset from that address
 * @param moved for each register that lies in another, that one
 */
public record UnwindRule(
        int base, int offset, ImmutableMap<Integer, Integer> saved, ImmutableMap<Integer, Integer> moved) {
    static final UnwindRule NONE = new UnwindRule(-1, 0, Maps.immutable.empty(), Maps.immutable.empty());

    public boolean locates(int register) {
        return saved.containsKey(register) || moved.containsKey(register);
    }

    UnwindRule from(long register, long distance) {
        return new UnwindRule((int) register, (int) distance, saved, moved);
    }

    UnwindRule saving(long register, long at) {
        return new UnwindRule(
                base, offset, saved.newWithKeyValue((int) register, (int) at), moved.newWithoutKey((int) register));
    }

    UnwindRule moving(long register, long to) {
        return new UnwindRule(
                base, offset, saved.newWithoutKey((int) register), moved.newWithKeyValue((int) register, (int) to));
    }

    /** The same, but for one register, which is as another rule has it. */
    UnwindRule restoring(long number, UnwindRule other) {
        int register = (int) number;
        UnwindRule without = new UnwindRule(base, offset, saved.newWithoutKey(register), moved.newWithoutKey(register));
        if (other.saved.containsKey(register)) {
            return without.saving(register, other.saved.get(register));
        }
        return other.moved.containsKey(register) ? without.moving(register, other.moved.get(register)) : without;
    }
}
