package hvx.codegen.select;

import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import java.util.Set;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * An IR operation as rules name it. {@code type} is that of the result; for a compare, that of the operands; for a
 * conversion, both, as in {@code i32.i64}. Pointers count as {@code i32}.
 */
record Node(String name, String type, ListIterable<Value> operands) {
    private static final Set<String> COMMUTATIVE =
            Set.of("add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax");
    private static final Set<String> CONVERTING = Set.of("lround", "lrint", "llround", "llrint");

    static Node of(Instruction instruction) {
        MutableList<Value> operands = instruction.operands();
        String type = spelling(instruction.type());
        return switch (instruction.opcode()) {
            case ICMP -> comparing(instruction.detail(Comparison.class), operands);
            case FCMP ->
                new Node(
                        "f" + instruction.detail(), spelling(operands.getFirst().type()), operands);
            case GETELEMENTPTR -> new Node("add", type, operands);
            case CALL -> {
                operands.remove(operands.size() - 1);
                if (instruction.callsHexagon()) {
                    yield new Node(instruction.hexagonOp().map(HexagonOp::name).orElse(""), "", operands);
                }
                String family = GenericIntrinsics.family(instruction);
                yield CONVERTING.contains(family)
                        ? converting(family, operands, type)
                        : new Node(family, type, operands);
            }
            default ->
                instruction.opcode().kind() == Opcode.Kind.CAST
                        ? converting(instruction.opcode().toString(), operands, type)
                        : new Node(instruction.opcode().toString(), type, operands);
        };
    }

    static Node comparing(Comparison comparison, ListIterable<Value> operands) {
        return new Node(comparison.toString(), spelling(operands.getFirst().type()), operands);
    }

    private static Node converting(String name, ListIterable<Value> operands, String to) {
        return new Node(name, spelling(operands.getFirst().type()) + "." + to, operands);
    }

    private static String spelling(Type type) {
        if (type instanceof Type.Pointer) {
            return "i32";
        }
        return type == Type.Floating.FLOAT
                ? "f32"
                : type == Type.Floating.DOUBLE ? "f64" : type instanceof Type.Int ? type.toString() : "other";
    }

    String key() {
        return type.isEmpty() ? name : name + "." + type;
    }

    boolean commutes() {
        return COMMUTATIVE.contains(name);
    }
}
