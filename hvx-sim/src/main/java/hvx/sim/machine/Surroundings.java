package hvx.sim.machine;

import hvx.sim.linux.Folders;
import hvx.sim.runtime.Console;

/**
 * What a guest finds around it.
 *
 * @param unnamedOnStack whether variadic calls follow {@code hexagon-unknown-elf}
 */
public record Surroundings(Console console, Folders folders, boolean unnamedOnStack) {
    /** No input, no output and no files. */
    public static Surroundings closed(boolean unnamedOnStack) {
        return new Surroundings(Console.silent(), new Folders(), unnamedOnStack);
    }
}
