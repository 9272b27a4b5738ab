package hvx.sim.verify.trial;

import hvx.core.ir.Argument;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.sim.verify.feedback.NumberType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.MutableList;

/** The types that a function takes its data for. HVX intrinsics pass all vectors as words, so a vector's own may not tell. */
public final class DataTypes {

    private final List<NumberType> all;
    private final Map<Local, List<NumberType>> likely = new ConcurrentHashMap<>();

    DataTypes(Function function) {
        List<NumberType> found = CallGraph.closure(function).flatCollect(Function::instructions).stream()
                .flatMap(DataTypes::computedOn)
                .distinct()
                .toList();
        this.all = found.isEmpty() ? List.of(NumberType.of(Type.I32)) : found;
    }

    /** Every type that the function loads or computes on. */
    public List<NumberType> all() {
        return all;
    }

    boolean hasFloats() {
        return all.stream().anyMatch(NumberType::isFloat);
    }

    /** What an argument, a load or a call may be taken for. */
    List<NumberType> likely(Local value) {
        return likely.computeIfAbsent(value, key -> {
            if (!(value.type() instanceof Type.Vector)) {
                return List.of(of(value));
            }
            List<NumberType> used =
                    value.users().stream().flatMap(DataTypes::computedOn).toList();
            return used.isEmpty() ? all : used;
        });
    }

    /** The type in which to change one number of it. */
    static NumberType of(Local value) {
        MutableList<Instruction> users = value.users();
        NumberType lane = NumberType.of(users.detectOptional(user -> user.is(Opcode.BITCAST)
                        && value.type() instanceof Type.Vector == user.type() instanceof Type.Vector)
                .map(Local::type)
                .orElse(value.type()));
        boolean isUnsigned = lane.isUnsigned()
                || (value instanceof Argument argument && argument.attributes().has("zeroext"))
                || users.anySatisfy(user -> user.is(Opcode.ZEXT) && !user.has(Flag.NNEG));
        return new NumberType(lane.type(), isUnsigned && !lane.isFloat());
    }

    private static Stream<NumberType> computedOn(Instruction instruction) {
        Stream<Type> types;
        if (instruction.callsHexagon()) {
            types = instruction.hexagonOp().flatMap(HexagonOp::findForm).stream()
                    .flatMap(form -> form.arguments().stream())
                    .filter(operand -> operand.kind().holdsVectors() && operand.role() == Operand.Role.READ)
                    .flatMap(operand -> Type.ofLanes(operand.lanes()).stream());
        } else if (instruction.is(Opcode.BITCAST)
                || (instruction.is(Opcode.LOAD) && NumberType.isNumber(instruction.type()))) {
            types = Stream.of(instruction.type());
        } else if (instruction.is(Opcode.STORE) || instruction.is(Opcode.PHI)) {
            types = Stream.empty();
        } else {
            types = instruction.operands().stream()
                    .map(operand -> operand.type())
                    .filter(type -> type instanceof Type.Vector || type instanceof Type.Floating);
        }
        return types.filter(type -> !(Type.scalarOf(type) instanceof Type.Pointer))
                .filter(type -> NumberType.of(type).type().equals(Type.scalarOf(type)))
                .map(NumberType::of);
    }
}
