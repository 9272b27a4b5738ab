package hvx.core.check;

import static hvx.core.ir.Type.scalarOf;

import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What each opcode asks of its operands, flags, detail and result. A rule that is broken gives what it needs. */
public final class TypeRules {
    private static final Type VOID = Type.Special.VOID;

    private final UncheckedOperation operation;
    private final List<? extends Value> operands;
    private final Type result;

    private TypeRules(UncheckedOperation operation) {
        this.operation = operation;
        this.operands = operation.operands();
        this.result = operation.type();
    }

    /** Null if the operation is well typed. */
    public static @Nullable String fault(UncheckedOperation operation) {
        if (operation.flags().notEmpty()) {
            for (Flag flag : operation.flags()) {
                if (!allows(operation.opcode(), flag)) {
                    return "'" + operation.opcode() + "' cannot be '" + flag + "'";
                }
            }
        }
        String need = new TypeRules(operation).need();
        if (need == null) {
            return null;
        }
        String types = operation.operands().stream()
                .limit(8)
                .map(operand -> operand.type().toString())
                .collect(Collectors.joining(", ", "(", ")"));
        return "'" + operation.opcode() + "' needs " + need + "; this one takes " + types + " and gives "
                + operation.type();
    }

    private static boolean allows(Opcode opcode, Flag flag) {
        return switch (opcode) {
            case ADD, SUB, MUL, SHL, TRUNC -> flag == Flag.NUW || flag == Flag.NSW;
            case UDIV, SDIV, LSHR, ASHR -> flag == Flag.EXACT;
            case OR -> flag == Flag.DISJOINT;
            case ZEXT, UITOFP -> flag == Flag.NNEG;
            case ICMP -> flag == Flag.SAMESIGN;
            case GETELEMENTPTR -> flag == Flag.INBOUNDS || flag == Flag.NUSW || flag == Flag.NUW;
            case LOAD, STORE -> flag == Flag.ATOMIC || flag == Flag.VOLATILE;
            case CMPXCHG -> flag == Flag.WEAK || flag == Flag.VOLATILE;
            case ATOMICRMW -> flag == Flag.VOLATILE;
            case ALLOCA -> flag == Flag.INALLOCA;
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FCMP, FPTRUNC, FPEXT, SELECT, PHI, CALL -> flag.isFastMath();
            default -> false;
        };
    }

    private @Nullable String need() {
        return switch (operation.opcode()) {
            case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR ->
                unless(takes(result, result) && isInteger(result), "two integers of one type");
            case FADD, FSUB, FMUL, FDIV, FREM ->
                unless(takes(result, result) && isFloat(result), "two floats of one type");
            case FNEG -> unless(takes(result) && isFloat(result), "a float");
            case FREEZE -> unless(takes(result), "one value");
            case TRUNC,
                    ZEXT,
                    SEXT,
                    FPTRUNC,
                    FPEXT,
                    FPTOUI,
                    FPTOSI,
                    UITOFP,
                    SITOFP,
                    PTRTOINT,
                    PTRTOADDR,
                    INTTOPTR,
                    BITCAST,
                    ADDRSPACECAST -> operands.size() == 1 ? cast(type(0)) : "one value";
            case ICMP, FCMP -> comparison();
            case SELECT ->
                unless(
                        takes(Type.I1, result, result) || takes(maskFor(result), result, result),
                        "an i1 condition and two values of one type");
            case GETELEMENTPTR -> address();
            case EXTRACTELEMENT, INSERTELEMENT, SHUFFLEVECTOR -> lanes();
            case EXTRACTVALUE, INSERTVALUE -> member();
            case PHI ->
                unless(
                        allAre(result) && operands.size() == operation.blocks().size(),
                        "a value of its type for each block");
            case ALLOCA ->
                unless(
                        operation.detail() instanceof Detail.Allocation
                                && (takes() || (takes(type(0)) && type(0) instanceof Type.Int)),
                        "a type and at most one count");
            case LOAD, STORE, FENCE, CMPXCHG, ATOMICRMW -> access();
            case CALL, INVOKE, CALLBR -> call();
            case VA_ARG -> unless(takes(type(0)) && type(0) instanceof Type.Pointer, "a pointer");
            case LANDINGPAD ->
                unless(
                        operation.detail() instanceof Detail.Clauses clauses
                                && clauses.kinds().size() == operands.size()
                                && (clauses.cleanup() || !takes()),
                        "'cleanup' or a clause");
            case RET, BR, SWITCH, INDIRECTBR, RESUME, UNREACHABLE -> terminator();
        };
    }

    private @Nullable String cast(Type source) {
        if (operation.opcode() == Opcode.BITCAST) {
            boolean numbers = isNumber(source) && isNumber(result) && Layout.bits(source) == Layout.bits(result);
            boolean pointers = isPointer(source)
                    && scalarOf(source).equals(scalarOf(result))
                    && Layout.bits(source) == Layout.bits(result);
            return unless(numbers || pointers, "two types of one size, both pointers or neither");
        } else if (lanesOf(source) != lanesOf(result)) {
            return "as many lanes in its result as in its operand";
        }
        boolean integers = isInteger(source) && isInteger(result);
        boolean floats = isFloat(source) && isFloat(result);
        return switch (operation.opcode()) {
            case TRUNC -> unless(integers && Layout.bits(source) > Layout.bits(result), "an integer to narrow");
            case ZEXT, SEXT -> unless(integers && Layout.bits(source) < Layout.bits(result), "an integer to widen");
            case FPTRUNC -> unless(floats && Layout.bits(source) > Layout.bits(result), "a float to narrow");
            case FPEXT -> unless(floats && Layout.bits(source) < Layout.bits(result), "a float to widen");
            case FPTOUI, FPTOSI -> unless(isFloat(source) && isInteger(result), "a float to make an integer of");
            case UITOFP, SITOFP -> unless(isInteger(source) && isFloat(result), "an integer to make a float of");
            case PTRTOINT, PTRTOADDR ->
                unless(isPointer(source) && isInteger(result), "a pointer to make an integer of");
            case INTTOPTR -> unless(isInteger(source) && isPointer(result), "an integer to make a pointer of");
            default ->
                unless(
                        isPointer(source) && isPointer(result) && !source.equals(result),
                        "pointers of two address spaces");
        };
    }

    private @Nullable String comparison() {
        Type compared = type(0);
        if (!(operation.detail() instanceof Detail.Comparison test
                && takes(compared, compared)
                && result.equals(maskFor(compared)))) {
            return "a comparison and two values of one type";
        } else if (operation.opcode() == Opcode.FCMP) {
            return unless(
                    isFloat(compared) && test.compareTo(Detail.Comparison.UGT) >= 0,
                    "floats and a comparison such as 'olt'");
        }
        return unless(
                (isInteger(compared) || isPointer(compared)) && test.compareTo(Detail.Comparison.ULE) <= 0,
                "integers or pointers and a comparison such as 'slt'");
    }

    private @Nullable String address() {
        if (!(operation.detail() instanceof Detail.Indexing indexing
                && isPointer(type(0))
                && result.equals(ResultTypes.address(operands)))) {
            return "a type and a pointer";
        }
        Type indexed = indexing.source();
        for (int index = 0; index < operands.size(); index++) {
            if (type(index) instanceof Type.Vector vector && vector.lanes() != lanesOf(result)) {
                return "vectors of one length";
            } else if (index > 0 && !isInteger(type(index))) {
                return "integer indices";
            } else if (index > 1) {
                indexed = step(indexed, operands.get(index));
            }
        }
        return unless(indexed != VOID, "indices that lead into its type, with an i32 constant for each field");
    }

    private static Type step(Type indexed, Value index) {
        if (indexed instanceof Type.Array array) {
            return array.element();
        } else if (indexed instanceof Type.Vector vector) {
            return vector.element();
        }
        Value field = index instanceof Constant.Splat splat
                ? splat.element()
                : index instanceof Constant.Aggregate lanes
                                && lanes.elements().distinct().size() == 1
                        ? lanes.elements().getFirst()
                        : index instanceof Constant.Zero ? Constant.i32(0) : index;
        return field instanceof Constant.Int number && number.type().equals(Type.I32)
                ? ResultTypes.member(indexed, number.value())
                : VOID;
    }

    private @Nullable String lanes() {
        if (!(type(0) instanceof Type.Vector vector)) {
            return "a vector";
        }
        Type last = type(operands.size() - 1);
        return switch (operation.opcode()) {
            case EXTRACTELEMENT ->
                unless(
                        takes(vector, last) && last instanceof Type.Int && result.equals(vector.element()),
                        "a vector and an index");
            case INSERTELEMENT ->
                unless(
                        takes(result, vector.element(), last) && last instanceof Type.Int,
                        "a vector, an element of it and an index");
            default ->
                unless(
                        takes(vector, vector)
                                && operation.detail() instanceof Detail.Indices mask
                                && result.equals(ResultTypes.shuffled(vector, mask))
                                && mask.values().allSatisfy(lane -> lane >= -1 && lane < 2 * vector.lanes()),
                        "two vectors of one type and a mask within their lanes");
        };
    }

    private @Nullable String member() {
        Type member = operation.detail() instanceof Detail.Indices path
                        && path.values().notEmpty()
                ? ResultTypes.member(type(0), path)
                : VOID;
        boolean fits = operation.opcode() == Opcode.EXTRACTVALUE
                ? takes(type(0)) && result.equals(member)
                : takes(result, member);
        return unless(member != VOID && fits, "an array or struct with such a member");
    }

    private @Nullable String access() {
        if (!(operation.detail() instanceof Detail.Memory memory && Integer.bitCount(memory.alignment()) == 1)) {
            return "an alignment that is a power of two";
        }
        Opcode opcode = operation.opcode();
        boolean atomic = operation.flags().contains(Flag.ATOMIC) || (opcode != Opcode.LOAD && opcode != Opcode.STORE);
        if (atomic == memory.ordering().isEmpty()) {
            return "an ordering such as 'seq_cst' if it is atomic, and none otherwise";
        } else if (opcode == Opcode.FENCE) {
            return unless(takes(), "no operands");
        }
        Type address = type(opcode == Opcode.STORE ? 1 : 0);
        Type value = opcode == Opcode.LOAD ? result : type(opcode == Opcode.STORE ? 0 : 1);
        if (!(address instanceof Type.Pointer && Layout.isSized(value))) {
            return "a pointer, and a type that has a size";
        }
        return switch (opcode) {
            case LOAD -> unless(takes(address), "one pointer");
            case STORE -> unless(takes(value, address) && result == VOID, "a value and a pointer");
            case ATOMICRMW -> unless(takes(address, result), "a pointer and a value");
            default ->
                unless(
                        takes(address, value, value) && result.equals(ResultTypes.exchanged(value)),
                        "a pointer and two values of one type");
        };
    }

    private @Nullable String call() {
        if (!(operation.detail() instanceof Detail.Call call)) {
            return "a signature";
        }
        Type.Signature signature = call.signature();
        int fixed = signature.parameters().size();
        int given = call.arguments().size();
        long bundled = call.bundles().isEmpty() ? 0 : call.bundles().sumOfInt(Detail.Bundle::operandCount);
        boolean fits = (signature.variadic() ? given >= fixed : given == fixed)
                && operands.size() == given + bundled + 1
                && type(operands.size() - 1) instanceof Type.Pointer
                && result.equals(signature.result());
        for (int index = 0; fits && index < fixed; index++) {
            fits = type(index).equals(signature.parameters().get(index));
        }
        return fits ? null : "arguments for " + signature + ", then the callee";
    }

    private @Nullable String terminator() {
        int targets = operation.blocks().size();
        return switch (operation.opcode()) {
            case BR ->
                unless(targets == 1 ? takes() : targets == 2 && takes(Type.I1), "one label, or an i1 and two labels");
            case SWITCH ->
                unless(
                        type(0) instanceof Type.Int
                                && allAre(type(0))
                                && targets == operands.size()
                                && hasDistinctCases(),
                        "an integer, and distinct numbers of its type as cases");
            case INDIRECTBR -> unless(takes(type(0)) && type(0) instanceof Type.Pointer, "a pointer");
            default -> unless(targets == 0 && operands.size() <= 1, "at most one value");
        };
    }

    private boolean hasDistinctCases() {
        List<? extends Value> cases = operands.subList(1, operands.size());
        return cases.stream().allMatch(value -> value instanceof Constant.Int || value instanceof Constant.WideInt)
                && Set.copyOf(cases).size() == cases.size();
    }

    private static @Nullable String unless(boolean holds, String need) {
        return holds ? null : need;
    }

    /** Of an operand; {@code void} if there is no such operand. */
    private Type type(int index) {
        return index >= 0 && index < operands.size() ? operands.get(index).type() : VOID;
    }

    private boolean takes(Type... types) {
        boolean same = types.length == operands.size();
        for (int index = 0; same && index < types.length; index++) {
            same = types[index].equals(type(index));
        }
        return same;
    }

    private boolean allAre(Type type) {
        for (Value operand : operands) {
            if (!operand.type().equals(type)) {
                return false;
            }
        }
        return true;
    }

    private static Type maskFor(Type type) {
        return ResultTypes.shapedLike(type, Type.I1);
    }

    private static int lanesOf(Type type) {
        return type instanceof Type.Vector vector ? vector.lanes() : 0;
    }

    private static boolean isInteger(Type type) {
        return scalarOf(type) instanceof Type.Int;
    }

    private static boolean isFloat(Type type) {
        return scalarOf(type) instanceof Type.Floating;
    }

    private static boolean isNumber(Type type) {
        return isInteger(type) || isFloat(type);
    }

    private static boolean isPointer(Type type) {
        return scalarOf(type) instanceof Type.Pointer;
    }
}
