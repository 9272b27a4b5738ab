package hvx.core.packet;

import static hvx.core.isa.Unit.HALF_A;
import static hvx.core.isa.Unit.HALF_L1;
import static hvx.core.isa.Unit.HALF_L2;
import static hvx.core.isa.Unit.HALF_S1;
import static hvx.core.isa.Unit.HALF_S2;

import hvx.core.isa.Field;
import hvx.core.isa.Form;
import hvx.core.isa.InstructionTable;
import hvx.core.isa.Operand;
import hvx.core.isa.Unit;
import java.util.List;
import java.util.Optional;

/** What all instruction words have in common: parse bits, constant extenders and the frame of a duplex. */
public final class Words {
    /** The bits of an extender that hold bits 31:6 of the value. */
    public static final int EXTENDER_BITS = 0x0fff3fff;

    // The parse bits.
    static final int PARSE = 0xc000;
    static final int DUPLEX = 0x0000;
    static final int MORE = 0x4000;
    static final int END_OF_LOOP = 0x8000;
    static final int LAST = 0xc000;

    static final int HALF_BITS = 0x1fff;
    static final Field EXTENDER = new Field(EXTENDER_BITS, false, 6, false, 0);
    static final Field DUPLEX_CLASS = new Field(0xe0002000, false, 0, false, 0);

    /** For each class of duplex, the groups of its halves: the high one (slot 1), then the low one. */
    static final List<List<Unit>> DUPLEX_GROUPS = List.of(
            List.of(HALF_L1, HALF_L1),
            List.of(HALF_L1, HALF_L2),
            List.of(HALF_L2, HALF_L2),
            List.of(HALF_A, HALF_A),
            List.of(HALF_A, HALF_L1),
            List.of(HALF_A, HALF_L2),
            List.of(HALF_A, HALF_S1),
            List.of(HALF_A, HALF_S2),
            List.of(HALF_L1, HALF_S1),
            List.of(HALF_L2, HALF_S1),
            List.of(HALF_S1, HALF_S1),
            List.of(HALF_S1, HALF_S2),
            List.of(HALF_L1, HALF_S2),
            List.of(HALF_L2, HALF_S2),
            List.of(HALF_S2, HALF_S2));

    private Words() {}

    static boolean isDuplex(int word) {
        return (word & PARSE) == DUPLEX;
    }

    static boolean endsPacket(int word) {
        return isDuplex(word) || (word & PARSE) == LAST;
    }

    /** Where a relocation goes in an instruction word. */
    public static Optional<Field> relocatedField(int word) {

        int kind = DUPLEX_CLASS.extract(word);
        if (!isDuplex(word)) {
            return InstructionTable.formOf(word).flatMap(Form::relocated).map(Operand::field);
        } else if (kind >= DUPLEX_GROUPS.size()) {
            return Optional.empty();
        }
        return InstructionTable.formOfHalf(DUPLEX_GROUPS.get(kind).get(0), word >>> 16 & HALF_BITS)
                .flatMap(Form::extendable)
                .map(Operand::field)
                .map(low -> new Field(low.mask() << 16, low.signed(), low.scale(), true, 0));
    }

    static boolean isExtender(int word) {
        return word >>> 28 == 0 && !isDuplex(word);
    }
}
