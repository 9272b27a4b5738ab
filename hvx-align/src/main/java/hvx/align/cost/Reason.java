package hvx.align.cost;

import java.util.Arrays;
import java.util.Locale;

/** Why accesses were realigned, or left alone. */
public enum Reason {
    FASTER(true, "realigning pays"),
    FEWER_ACCESSES(true, "realigning touches memory less often"),
    FORCED(true, "realigned on request, although it does not pay"),
    UNSAFE_IN_LLC(true, "llc would touch stray blocks for a masked or partial vector"),
    PROVEN_ALIGNED(true, "the address is aligned, though the input does not say so"),

    TESTED(true, "a copy with aligned accesses runs if a test finds them aligned"),
    NO_GAIN(false, "realigning would not pay"),
    FEW_TRIPS(false, "the loop only does the few iterations that an unrolled or wider one leaves over"),
    FALLBACK(false, "a faster loop stands beside it already"),
    NO_HVX(false, "the function's target features lack HVX"),
    VOLATILE(false, "a volatile or atomic access stays as it is"),
    ODD_LANES(false, "the lanes are not 1, 2, 4 or 8 bytes wide"),
    QFLOAT(false, "a qfloat value must not be shifted"),
    OUTER_LOOP(false, "the loop holds another loop"),
    SEVERAL_BLOCKS(false, "the loop's body has branches"),
    TOO_LARGE(false, "the loop's body is too large"),
    UNCOUNTED(false, "the trip count is not known on entry"),
    BARRIER(false, "the loop holds a call, or a volatile or atomic access"),
    NOT_AFFINE(false, "the address does not move by a fixed step"),
    RUN_TIME_STEP(false, "the step is known only at run time"),
    PARTIAL_STEP(false, "the step is not a whole number of vectors"),
    PARTIAL_VECTOR(false, "the access is not a whole number of vectors"),
    DATA_MASK(false, "the mask decides which blocks are touched"),
    GAPS(false, "the accesses skip blocks from one iteration to the next"),
    UNEVEN_STORES(false, "the stores overlap or leave gaps"),
    MAY_ALIAS(false, "another access may overlap it, at an address that cannot be tested beforehand"),
    DEPENDENCE(false, "an iteration reads or overwrites what a nearby one stores"),
    TOO_MANY_TESTS(false, "too many pairs of buffers may overlap");

    private final boolean realigns;
    private final String text;

    Reason(boolean realigns, String text) {
        this.realigns = realigns;
        this.text = text;
    }

    public boolean realigns() {
        return realigns;
    }

    public String text() {
        return text;
    }

    /** What a remark says was done, given the code of any decision, the vectorizer's too. */
    public static String verb(String code) {
        return Arrays.stream(values())
                .filter(reason -> reason.code().equals(code))
                .findFirst()
                .map(reason -> reason.realigns ? "realigned" : "left")
                .orElse(code.startsWith("scalar-") ? "left scalar" : code);
    }

    /** A name for programs to match, such as {@code no-gain}. */
    public String code() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
