package hvx.codegen.packet;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Unit;
import hvx.core.packet.PacketChecker;
import hvx.core.timing.Latency;
import java.util.List;

/** How a value gets from one op to another: after how many packets, and whether within one. */
public final class Bypasses {
    /** The reader can come {@code latency} packets later or more; or in the same packet, if it has a way to. */
    public record Link(int latency, Forward forward) {
        static final Link FREE = new Link(0, Forward.FREE);
    }

    private final IssueRules rules;
    private final Pointers pointers;

    public Bypasses(IssueRules rules, int vectorBytes) {
        this.rules = rules;
        this.pointers = new Pointers(vectorBytes);
    }

    public Pointers pointers() {
        return pointers;
    }

    IssueRules rules() {
        return rules;
    }

    /**
     * Whether the op is expected to take no slot: a marker, a jump whose target may come next, or a copy that
     * allocation will try to remove.
     */
    public static boolean isFree(Op op) {
        if (op.is(Forms.NOP)) {
            return !op.defs().isEmpty();
        } else if (op.is(Forms.JUMP)) {
            return op.arg(0) instanceof Arg.Imm;
        }
        return op.isCopy() && op.defs().get(0).isVirtual() != op.uses().get(0).isVirtual();
    }

    /** For everything that the consumer reads of the producer's results. */
    public Link link(Op producer, Op consumer) {
        if (isFree(producer)) {
            return Link.FREE;
        }
        Link link = Link.FREE;
        for (Operand read : consumer.form().operands()) {
            Reg reg = consumer.input(read);
            if (reg != null && overlaps(producer.defs(), reg) && !isFree(consumer)) {
                link = both(link, link(producer, consumer, read, reg));
            }
        }
        if (!consumer.form().isBranch()) {
            for (Reg reg : consumer.implicitUses()) {
                link = overlaps(producer.defs(), reg) ? both(link, new Link(1, Forward.NONE)) : link;
            }
        }
        return link;
    }

    private static Link both(Link one, Link other) {
        boolean agree = one.forward() == Forward.FREE || one.forward() == other.forward();
        return new Link(Math.max(one.latency(), other.latency()), agree ? other.forward() : Forward.NONE);
    }

    private Link link(Op producer, Op consumer, Operand read, Reg reg) {
        Link link = Link.FREE;
        for (Operand written : producer.form().operands()) {
            Reg result = producer.output(written);
            if (result != null && result.overlaps(reg)) {
                int latency = Latency.between(producer.form(), written, consumer.form(), read);
                link = both(link, new Link(latency, forward(producer, written, consumer, read)));
            }
        }
        return overlaps(producer.implicitDefs(), reg) ? both(link, new Link(1, Forward.NONE)) : link;
    }

    private Forward forward(Op producer, Operand written, Op consumer, Operand read) {
        Form maker = producer.form();
        Form taker = consumer.form();
        if (read.role().writes() || maker.guard().orElse(null) instanceof Guard.Predicate) {
            return Forward.NONE;
        } else if (taker.guard().orElse(null) instanceof Guard.Predicate guard
                && guard.predicate().equals(read)) {
            return rules.traits(taker).newPredicate() != null && PacketChecker.forwardsPredicate(maker)
                    ? Forward.NEW_PREDICATE
                    : Forward.NONE;
        } else if (written.kind() == Operand.Kind.VECTOR && rules.traits(maker).current() != null) {
            return taker.unit() == Unit.VSTORE && rules.traits(taker).newValue() != null
                    ? Forward.NEW_VALUE
                    : canTakeCurrent(taker) ? Forward.CURRENT : Forward.NONE;
        } else if (rules.traits(taker).newValue() != null
                && taker.memory().orElseThrow().value().equals(read)) {
            return offersNewValue(maker, written) ? Forward.NEW_VALUE : Forward.NONE;
        }
        return rebasedBefore(producer, consumer, read) ? Forward.OFFSET : Forward.NONE;
    }

    private static boolean canTakeCurrent(Form taker) {
        return taker.unit().compareTo(Unit.VA) >= 0 && taker.unit().compareTo(Unit.VCOPY_TMP) < 0;
    }

    private static boolean offersNewValue(Form maker, Operand written) {
        return maker.results().size() == 1
                && maker.results().get(0).equals(written)
                && RegClass.of(written.kind()) != RegClass.PAIR
                && !maker.is(HexagonOp.allocframe);
    }

    private boolean rebasedBefore(Op producer, Op consumer, Operand read) {
        Pointers.Address address = pointers.offsetAddress(consumer);
        if (address == null || !address.baseOperand().equals(read) || consumer.isExtended()) {
            return false;
        }
        int step = pointers.increment(producer, address.base());
        return step != 0 && !address.base().equals(Reg.SP) && pointers.rebased(consumer, -step) != null;
    }

    public static boolean overlaps(List<Reg> regs, Reg reg) {
        for (int i = 0; i < regs.size(); i++) {
            if (regs.get(i).overlaps(reg)) {
                return true;
            }
        }
        return false;
    }

    public static boolean overlaps(List<Reg> regs, List<Reg> others) {
        for (int i = 0; i < others.size(); i++) {
            if (overlaps(regs, others.get(i))) {
                return true;
            }
        }
        return false;
    }
}
