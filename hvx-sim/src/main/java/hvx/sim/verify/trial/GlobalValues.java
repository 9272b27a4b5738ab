package hvx.sim.verify.trial;

import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.IrModule;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.sim.interpreter.access.CLibrary;
import hvx.sim.interpreter.state.Globals;
import hvx.sim.verify.feedback.NumberType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What the input's global variables may hold when a function is called. One that other modules can name may hold
 * anything. A compiler sees every store to a static one and may rely on what it sees, so that holds only what the
 * module could have stored.
 */
public final class GlobalValues {
    /**
     * A variable that trials vary.
     *
     * @param values those that it may hold besides its first; none if it may hold any
     * @param isExposed whether an unknown function may change it
     */
    record Varied(int address, int size, List<StridedRange> values, boolean isExposed) {
        boolean isFree() {
            return values.isEmpty();
        }
    }

    private final MemoryMap space;
    private final Map<GlobalVariable, Varied> varied = new HashMap<>();
    /** For each variable that is written, the values that stores of the whole of it give it. */
    private final Map<GlobalVariable, List<StridedRange>> stored = new HashMap<>();
    /** Those that may be given any value. */
    private final Set<GlobalVariable> free = new HashSet<>();

    public GlobalValues(IrModule input, SharedGlobals shared) {
        Globals globals = shared.inputGlobals();
        this.space = new MemoryMap(globals);
        for (Instruction user : input.definitions().flatCollect(Function::instructions)) {
            for (int index = 0; index < user.operandCount(); index++) {
                int operand = index;
                mentioned(user.operand(index)).forEach(global -> noteUse(global, user, operand));
            }
        }
        input.globals().selectInstancesOf(GlobalVariable.class).each(global -> global.initializer().stream()
                .flatMap(GlobalValues::mentioned)
                .forEach(free::add));
        for (Globals.Variable variable : globals.variables()) {
            if (variable.global().kind() == GlobalVariable.Kind.VARIABLE
                    && (variable.isExternal() || shared.keepsWritable(variable))) {
                vary(variable).ifPresent(found -> varied.put(variable.global(), found));
            }
        }
    }

    boolean isEmpty() {
        return varied.isEmpty();
    }

    Optional<Varied> at(int address) {
        return space.variableAt(address).map(variable -> varied.get(variable.global()));
    }

    /** Such as {@code @gain+0}. */
    Optional<String> nameOf(int address) {
        return space.variableAt(address).map(variable -> variable.global() + "+" + (address - variable.address()));
    }

    /** Those that hold a byte of the range. */
    List<Varied> in(int address, int size) {
        List<Varied> found = new ArrayList<>();
        space.variablesIn(address, size)
                .forEach(each -> Optional.ofNullable(varied.get(each.global())).ifPresent(found::add));
        return found;
    }

    private Optional<Varied> vary(Globals.Variable variable) {
        GlobalVariable global = variable.global();
        boolean isExposed = !global.linkage().hasAny("internal", "private");
        List<StridedRange> values = stored.getOrDefault(global, List.of());
        if (isExposed || free.contains(global)) {
            return Optional.of(new Varied(variable.address(), variable.size(), List.of(), isExposed));
        }
        return values.isEmpty()
                ? Optional.empty()
                : Optional.of(new Varied(variable.address(), variable.size(), values, false));
    }

    private void noteUse(GlobalVariable global, Instruction user, int operand) {
        boolean storesWhole = user.is(Opcode.STORE)
                && operand == 1
                && user.operand(1).equals(global)
                && user.operand(0).type().equals(global.valueType())
                && NumberType.isNumber(global.valueType());
        if (storesWhole) {
            List<StridedRange> values = stored.computeIfAbsent(global, key -> new ArrayList<>());
            if (!bound(user.operand(0), values, new HashSet<>())) {
                free.add(global);
            }
        } else if (!onlyReads(user, operand, new HashSet<>())) {
            free.add(global);
        }
    }

    private static boolean onlyReads(Instruction user, int operand, Set<Local> seen) {
        Optional<Local> derived =
                switch (user.opcode()) {
                    case GETELEMENTPTR, SELECT, PHI -> Optional.of(user);
                    case CALL ->
                        user.callee()
                                .filter(callee -> !callee.isDeclaration()
                                        && operand < callee.arguments().size())
                                .map(callee -> callee.arguments().get(operand));
                    default -> Optional.empty();
                };
        if (derived.isEmpty()) {
            return user.is(Opcode.LOAD)
                    || user.is(Opcode.ICMP)
                    || (operand == 1
                            && CLibrary.operator(user) instanceof Intrinsic copy
                            && copy.has(IntrinsicTrait.BULK)
                            && copy.has(IntrinsicTrait.LOADS));
        }
        Local pointer = derived.get();
        return !seen.add(pointer)
                || pointer.users().allSatisfy(next -> next.operands()
                        .collectWithIndex((each, index) -> !each.equals(pointer) || onlyReads(next, index, seen))
                        .allSatisfy(reads -> reads));
    }

    /** Adds values that an expression can surely take. Returns false if a compiler could put no bound on it at all. */
    private static boolean bound(Value value, List<StridedRange> values, Set<Value> seen) {
        if (value instanceof Constant.Int number) {
            values.add(StridedRange.of(number.unsigned()));
        } else if (value instanceof Constant.Floating real) {
            values.add(StridedRange.of(real.bits()));
        } else if (value.type().equals(Type.I1) && value instanceof Local) {
            values.add(new StridedRange(0, 1, 1));
        } else if (value instanceof Instruction instruction) {
            return !seen.add(value) || boundResult(instruction, values, seen);
        }
        return value instanceof Constant || value.type().equals(Type.I1);
    }

    private static boolean boundResult(Instruction instruction, List<StridedRange> values, Set<Value> seen) {
        long constant = instruction.operandCount() == 2 && instruction.operand(1) instanceof Constant.Int number
                ? number.value()
                : 0;
        switch (instruction.opcode()) {
            case PHI, SELECT -> {
                return instruction
                        .operands()
                        .drop(instruction.is(Opcode.SELECT) ? 1 : 0)
                        .allSatisfy(each -> bound(each, values, seen));
            }
            case ADD, SUB, XOR, MUL -> {
                // A sum is as narrow as its terms, but takes other values than theirs.
                return instruction.operands().allSatisfy(each -> bound(each, new ArrayList<>(), seen));
            }
            case ZEXT ->
                values.add(new StridedRange(
                        0, (1L << Layout.bits(instruction.operand(0).type())) - 1, 1));
            case AND -> values.add(new StridedRange(0, constant & ~(constant + 1) & Long.MAX_VALUE, 1));
            case UREM, SREM -> values.add(new StridedRange(0, Math.max(1, constant) - 1, 1));
            case CALL -> {
                return instruction.callsIntrinsic() && !(instruction.type() instanceof Type.Floating);
            }
            default -> {
                return !instruction.is(Opcode.LOAD)
                        && !instruction.is(Opcode.TRUNC)
                        && instruction.type() instanceof Type.Int;
            }
        }
        return true;
    }

    private static Stream<GlobalVariable> mentioned(Value value) {
        if (value instanceof Constant.Expression expression) {
            return expression.operands().stream().flatMap(GlobalValues::mentioned);
        } else if (value instanceof Constant.Aggregate aggregate) {
            return aggregate.elements().stream().flatMap(GlobalValues::mentioned);
        }
        return value instanceof GlobalVariable global ? Stream.of(global) : Stream.empty();
    }
}
