package hvx.prove.path;

import hvx.core.ir.Attributes;
import hvx.prove.meaning.LaneRow;
import hvx.prove.term.BitVector;
import java.math.BigInteger;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the attributes of an argument or a result promise of its value. */
final class Attribution {
    private static final Pattern RANGE = Pattern.compile("(-?\\d+), *(-?\\d+)");

    private Attribution() {}

    /** A value that breaks a promise is poison, which is taken as an error at once. */
    static BitVector kept(Attributes attributes, LaneRow row) {
        BitVector value = row.value();
        BitVector kept =
                attributes.has("noundef") ? row.poison().not() : value.all().truth(true);
        if (attributes.has("nonnull")) {
            kept = kept.and(value.equalTo(0).not());
        }
        Matcher range = RANGE.matcher(attributes.value("range").orElse(""));
        if (range.find()) {
            BitVector least = value.all().constant(value.width(), new BigInteger(range.group(1)));
            kept = kept.and(value.minus(least)
                    .below(value.all()
                            .constant(value.width(), new BigInteger(range.group(2)))
                            .minus(least)));
        }
        return kept.and(isAligned(value, attributes.alignment()));
    }

    static BitVector isAligned(BitVector address, long alignment) {
        return alignment <= 1
                ? address.all().truth(true)
                : address.bits(0, Long.numberOfTrailingZeros(alignment)).equalTo(0);
    }
}
