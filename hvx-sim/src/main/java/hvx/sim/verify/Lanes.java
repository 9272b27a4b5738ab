package hvx.sim.verify;

import hvx.core.ir.Argument;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import hvx.sim.verify.feedback.Lane;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.eclipse.collections.api.list.MutableList;

/** The types that a function takes its data for. HVX intrinsics pass all vectors as words, so a vector's own may not tell. */
final class Lanes {
    private static final Pattern VECTOR_ARGUMENT = Pattern.compile("[(,]V\\w+\\.(u?[bhw]|[shb]f)\\b");
    private static final Map<String, Type> SUFFIXES = Map.of(
            "b", Type.I8,
            "h", Type.I16,
            "w", Type.I32,
            "sf", Type.Floating.FLOAT,
            "hf", Type.Floating.HALF,
            "bf", Type.Floating.BFLOAT);

    private final List<Lane> all;
    private final Map<Local, List<Lane>> likely = new ConcurrentHashMap<>();

    Lanes(Function function) {
        List<Lane> found = CallGraph.closure(function).flatCollect(Function::instructions).stream()
                .flatMap(Lanes::computedOn)
                .distinct()
                .toList();
        this.all = found.isEmpty() ? List.of(Lane.of(Type.I32)) : found;
    }

    /** Every type that the function loads or computes on. */
    List<Lane> all() {
        return all;
    }

    boolean hasFloats() {
        return all.stream().anyMatch(Lane::isFloat);
    }

    /** What an argument, a load or a call may be taken for. */
    List<Lane> likely(Local value) {
        return likely.computeIfAbsent(value, key -> {
            if (!(value.type() instanceof Type.Vector)) {
                return List.of(of(value));
            }
            List<Lane> used = value.users().stream().flatMap(Lanes::computedOn).toList();
            return used.isEmpty() ? all : used;
        });
    }

    /** The type in which to change one number of it. */
    static Lane of(Local value) {
        MutableList<Instruction> users = value.users();
        Lane lane = Lane.of(users.detectOptional(user -> user.is(Opcode.BITCAST)
                        && value.type() instanceof Type.Vector == user.type() instanceof Type.Vector)
                .map(Local::type)
                .orElse(value.type()));
        boolean isUnsigned = lane.isUnsigned()
                || (value instanceof Argument argument && argument.attributes().has("zeroext"))
                || users.anySatisfy(user -> user.is(Opcode.ZEXT) && !user.has(Flag.NNEG));
        return new Lane(lane.type(), isUnsigned && !lane.isFloat());
    }

    private static Stream<Lane> computedOn(Instruction instruction) {
        Stream<Type> types;
        if (instruction.callsHexagon()) {
            types = Intrinsics.find(instruction.calleeName()).flatMap(Intrinsic::form).stream()
                    .flatMap(form -> VECTOR_ARGUMENT.matcher(form.syntax()).results())
                    .flatMap(suffix ->
                            Stream.ofNullable(SUFFIXES.get(suffix.group(1).replace("u", ""))));
        } else if (instruction.is(Opcode.BITCAST)
                || (instruction.is(Opcode.LOAD) && Lane.isNumber(instruction.type()))) {
            types = Stream.of(instruction.type());
        } else if (instruction.is(Opcode.STORE) || instruction.is(Opcode.PHI)) {
            types = Stream.empty();
        } else {
            types = instruction.operands().stream()
                    .map(operand -> operand.type())
                    .filter(type -> type instanceof Type.Vector || type instanceof Type.Floating);
        }
        return types.filter(type -> !(Type.scalarOf(type) instanceof Type.Pointer))
                .filter(type -> Lane.of(type).type().equals(Type.scalarOf(type)))
                .map(Lane::of);
    }
}
