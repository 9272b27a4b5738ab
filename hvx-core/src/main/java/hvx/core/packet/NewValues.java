package hvx.core.packet;

import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Operand.Kind;
import hvx.core.isa.Property;
import hvx.core.isa.Register;
import hvx.core.isa.Unit;
import java.util.List;
import java.util.OptionalInt;

/**
 * How a word names a new value: twice the distance back to its producer, plus one for the producer's second vector.
 * A vector's distance counts vector instructions only.
 */
final class NewValues {
    private NewValues() {}

    /** The register that these bits name, given the instructions before the consumer. */
    static OptionalInt resolve(List<PacketInstruction> before, Operand consumer, int bits) {
        int distance = bits >> 1;
        for (int i = before.size() - 1; i >= 0 && distance > 0; i--) {
            PacketInstruction candidate = before.get(i);
            boolean counts =
                    consumer.kind() == Kind.SCALAR || candidate.form().unit().isVector();
            if (counts && --distance == 0) {
                List<Register> offered = offeredBy(candidate);
                boolean exists = (bits & 1) < offered.size() && offered.get(0).kind() == consumer.kind();
                return exists ? OptionalInt.of(offered.get(bits & 1).number()) : OptionalInt.empty();
            }
        }
        return OptionalInt.empty();
    }

    /** The bits with which the instruction at a place in the packet names its new value. */
    static int encode(List<PacketInstruction> packet, int place, Operand operand) {
        PacketInstruction consumer = packet.get(place);
        int distance = 0;
        for (int i = place - 1; i >= 0; i--) {
            PacketInstruction candidate = packet.get(i);
            distance += operand.kind() == Kind.SCALAR || candidate.form().unit().isVector() ? 1 : 0;
            if (feeds(candidate, consumer, operand)) {
                return 2 * distance + offeredBy(candidate).indexOf(consumer.register(operand));
            }
        }
        throw new IllegalArgumentException("nothing before '" + consumer + "' makes its new value");
    }

    /** Whether the producer makes the new value whenever the consumer takes effect. */
    static boolean feeds(PacketInstruction producer, PacketInstruction consumer, Operand operand) {
        GuardCondition condition = GuardCondition.of(producer);
        return offeredBy(producer).contains(consumer.register(operand))
                && !(consumer.form().isBranch() && producer.form().has(Property.FLOAT_UNIT))
                && (condition.isAlways() || condition.agreesWith(GuardCondition.of(consumer)));
    }

    /** The registers that others may take as new values, in the order in which the low bit chooses. */
    static List<Register> offeredBy(PacketInstruction producer) {
        Form form = producer.form();
        if (form.isGather()) {
            return List.of(new Register(Kind.VECTOR, Register.GATHER_RESULT));
        } else if (form.results().isEmpty() || form.is(HexagonOp.allocframe) || form.unit() == Unit.ZLOAD) {
            return List.of();
        }
        Register first = producer.register(form.results().get(0));
        Register last = producer.register(form.results().get(form.results().size() - 1));
        return switch (first.kind()) {
            case SCALAR -> List.of(first);
            case VECTOR ->
                form.results().size() == 2 && last.kind() == Kind.VECTOR ? List.of(last, first) : List.of(first);
            case VECTOR_PAIR -> first.parts();
            default -> List.of();
        };
    }
}
