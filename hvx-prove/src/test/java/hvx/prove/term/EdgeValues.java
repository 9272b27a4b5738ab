package hvx.prove.term;

import hvx.core.ir.Numbers;
import java.math.BigInteger;
import java.util.Random;

/** Draws numbers at which sums carry, saturate or change sign, and some others. */
public final class EdgeValues {
    private EdgeValues() {}

    /** Unsigned. */
    public static BigInteger draw(Random random, int width) {
        BigInteger near =
                switch (random.nextInt(7)) {
                    case 0 -> BigInteger.ZERO;
                    case 1 -> Numbers.power(width - 1);
                    case 2 -> Numbers.power(random.nextInt(width));
                    case 3 -> Numbers.power(random.nextInt(width)).negate();
                    case 4 -> BigInteger.valueOf(random.nextInt(width + 1));
                    default -> new BigInteger(width, random);
                };
        return near.add(BigInteger.valueOf(random.nextBoolean() ? 0 : random.nextInt(3) - 1))
                .and(Numbers.ones(width));
    }
}
