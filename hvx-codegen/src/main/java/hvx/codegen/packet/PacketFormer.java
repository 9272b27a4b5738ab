package hvx.codegen.packet;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Form;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Unit;
import hvx.core.isa.Variant;
import hvx.core.packet.Packet;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the forms in which some ops do at once what they would do one after another. It looks at registers and
 * resources; whether the accesses to memory may share a packet is for the caller to know.
 */
public final class PacketFormer {
    private static final Form STORE_GATHERED =
            Forms.store(Element.VECTOR).with(Variant.NEW_VALUE).form();

    private final Bypasses bypasses;
    private final IssueRules rules;

    public PacketFormer(Bypasses bypasses) {
        this.bypasses = bypasses;
        this.rules = bypasses.rules();
    }

    /**
     * The ops that take a slot, in their new forms and their old order; or null if they cannot share a packet.
     *
     * @param loadDies whether nothing after the packet reads the vector that it loads
     */
    public @Nullable List<Op> form(List<Op> ops, boolean loadDies) {
        List<Op> formed = new ArrayList<>(ops.size() + 1);
        List<Op> plain = new ArrayList<>(ops.size());
        boolean endsLoop = false;
        for (Op op : ops) {
            endsLoop |= op.isLoopEnd();
            if (!Bypasses.isFree(op)) {
                plain.add(op);
                formed.add(op);
            }
        }
        if (plain.size() > Packet.MAX_WORDS + 2 || !forwardAll(plain, formed)) {
            return null;
        }
        for (int i = 0; i < plain.size(); i++) {
            Op op = plain.get(i);
            if (loadDies && !formed.get(i).is(op.form()) && canBeTemporary(plain, i)) {
                formed.set(
                        i,
                        formed.get(i).as(requireNonNull(rules.traits(op.form()).temporary())));
            } else if (op.form().isGather()) {
                formed.add(Op.of(STORE_GATHERED, op.implicitUses().get(0), Arg.imm(0), Reg.GATHERED)
                        .from(op.origin()));
            }
        }
        return (fit(formed, endsLoop) || (compound(formed) && fit(formed, endsLoop))) ? formed : null;
    }

    /** Makes room by putting compares and their jumps in one word each. */
    private static boolean compound(List<Op> formed) {
        int size = formed.size();
        for (int jump = formed.size() - 1; jump > 0; jump--) {
            for (int compare = 0; compare < jump; compare++) {
                Optional<Op> both = Jumps.tests(formed.get(jump), formed.get(compare))
                        ? Jumps.compound(formed.get(compare), formed.get(jump))
                        : Optional.empty();
                if (both.isPresent()) {
                    formed.set(jump, both.get());
                    formed.remove(compare);
                    break;
                }
            }
        }
        return formed.size() < size;
    }

    /** Whether ops that are already in their final forms have room in one packet. */
    public boolean fit(List<Op> ops, boolean endsLoop) {
        Form[] forms = new Form[ops.size()];
        int words = 0;
        boolean startsLoop = false;
        boolean leavesOddly = false;
        for (int i = 0; i < forms.length; i++) {
            Op op = ops.get(i);
            forms[i] = op.form();
            words += op.words();
            startsLoop |= op.isLoopStart();
            leavesOddly |= forms[i].isBranch() && (forms[i].unit() != Unit.J || op.isCall());
            if (endsLoop && !canEndLoop(op)) {
                return false;
            }
        }
        return words <= Packet.MAX_WORDS && !(startsLoop && leavesOddly) && rules.fit(forms, forms.length);
    }

    /** The last packet of a loop may need padding, which the solitary instructions do not allow. */
    private static boolean canEndLoop(Op op) {
        Unit unit = op.form().unit();
        return !op.form().isBranch()
                && unit != Unit.JR
                && !op.isLoopStart()
                && unit != Unit.SOLO
                && unit != Unit.VEXTRACT;
    }

    private boolean forwardAll(List<Op> plain, List<Op> formed) {
        for (int later = 1; later < plain.size(); later++) {
            for (int earlier = 0; earlier < later; earlier++) {
                Op producer = plain.get(earlier);
                Op consumer = plain.get(later);
                if (writeTheSame(producer, consumer)
                        || (Bypasses.overlaps(producer.defs(), consumer.uses())
                                && !forward(plain, formed, earlier, later))) {
                    return false;
                }
            }
        }
        return true;
    }

    private static boolean writeTheSame(Op earlier, Op later) {
        return later.isCall()
                ? Bypasses.overlaps(earlier.defs(), Reg.LR)
                : Bypasses.overlaps(earlier.defs(), later.defs());
    }

    private boolean forward(List<Op> plain, List<Op> formed, int from, int to) {
        Op producer = plain.get(from);
        Op consumer = formed.get(to);
        FormTraits traits = rules.traits(consumer.form());
        return switch (bypasses.link(producer, plain.get(to)).forward()) {
            case NONE -> false;
            case FREE -> true;
            case NEW_PREDICATE -> reform(formed, to, traits.newPredicate());
            case NEW_VALUE -> reform(formed, to, traits.newValue());
            case CURRENT ->
                !isReadBefore(plain, from)
                        && reform(formed, from, rules.traits(producer.form()).current());
            case OFFSET -> {
                Pointers pointers = bypasses.pointers();
                Reg base = requireNonNull(pointers.offsetAddress(consumer)).base();
                formed.set(to, requireNonNull(pointers.rebased(consumer, -pointers.increment(producer, base))));
                yield true;
            }
        };
    }

    private static boolean reform(List<Op> formed, int index, @Nullable Form variant) {
        if (variant != null) {
            formed.set(index, formed.get(index).as(variant));
        }
        return variant != null;
    }

    /** Whether an op wants the old value of a load's result, which {@code .cur} would hide. */
    private static boolean isReadBefore(List<Op> plain, int load) {
        Reg loaded = plain.get(load).defs().get(0);
        for (int i = 0; i < load; i++) {
            if (Bypasses.overlaps(plain.get(i).uses(), loaded)) {
                return true;
            }
        }
        return false;
    }

    /** Only arithmetic on single vectors reads a temporary. */
    private boolean canBeTemporary(List<Op> plain, int load) {
        if (rules.traits(plain.get(load).form()).temporary() == null) {
            return false;
        }
        Reg loaded = plain.get(load).defs().get(0);
        for (Op op : plain.subList(load + 1, plain.size())) {
            for (Reg use : op.uses()) {
                if (use.overlaps(loaded)
                        && (use.units() == 2
                                || op.form().memory().isPresent()
                                || op.form().isBranch())) {
                    return false;
                }
            }
        }
        return true;
    }
}
