package hvx.cli.random;

import hvx.testkit.random.Dice;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/**
 * A generator, and the way to compare our code for its programs with a reference. The target and the flags follow from the
 * seed and not from the dice, so they stay as they are while a program is reduced.
 */
interface Comparison<P> {
    /** The seeds from each multiple of this number to the next have the same flags, and are built together. */
    int batchSize();

    P generate(Dice dice, long seed);

    /**
     * Empty if all agree.
     *
     * @param seed of any of the programs
     * @param folder for scratch files
     */
    Optional<Finding> compare(List<P> programs, long seed, Path folder);
}
