package hvx.core.api;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** A version of the Hexagon architecture and of its vector extension. */
public enum Cpu {
    V60,
    V62,
    V65,
    V66,
    V67,
    V68,
    V69,
    V71,
    V73,
    V75,
    V79,
    V81;

    /** The version with this number, such as 68. */
    public static Optional<Cpu> numbered(int number) {
        return Arrays.stream(values()).filter(cpu -> cpu.number() == number).findFirst();
    }

    public int number() {
        return Integer.parseInt(name().substring(1));
    }

    public boolean isAtLeast(Cpu other) {
        return compareTo(other) >= 0;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
