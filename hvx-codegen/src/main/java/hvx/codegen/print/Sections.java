package hvx.codegen.print;

import hvx.codegen.select.value.SmallData;

/**
 * How a build wants its sections.
 *
 * @param forFunctions whether each function gets its own, so that a linker can drop those that nothing uses
 * @param forData the same for variables
 * @param zeroesInBss whether variables that start as zeroes stay out of the file
 * @param usesInitArray whether constructors are listed in {@code .init_array}, and not in the older {@code .ctors}
 */
public record Sections(
        boolean forFunctions, boolean forData, boolean zeroesInBss, boolean usesInitArray, SmallData smallData) {
    public static final Sections SHARED = new Sections(false, false, true, true, SmallData.NONE);
}
