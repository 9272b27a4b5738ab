package hvx.codegen.select.inline;

import hvx.codegen.select.value.SymbolNames;
import hvx.core.ir.Constant;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;

/** An operand that the assembler can take as it is: a number, or a symbol and a distance from it. */
record AssemblyLiteral(String symbol, long number) {
    /** Constant expressions have become instructions by now. */
    static Optional<AssemblyLiteral> of(Value value, SymbolNames symbols) {
        if (value instanceof Constant.Int number) {
            return Optional.of(new AssemblyLiteral("", number.value()));
        } else if (value instanceof Constant.Zero && value.type() instanceof Type.Pointer) {
            return Optional.of(new AssemblyLiteral("", 0));
        } else if (value instanceof Global global) {
            return Optional.of(new AssemblyLiteral(symbols.name(global), 0));
        } else if (!(value instanceof Instruction step)) {
            return Optional.empty();
        } else {
            return switch (step.opcode()) {
                case PTRTOINT, INTTOPTR, ADDRSPACECAST -> of(step.operand(0), symbols);
                case ADD, GETELEMENTPTR ->
                    step.operand(1) instanceof Constant.Int distance
                            ? of(step.operand(0), symbols).map(base -> base.plus(distance.value()))
                            : Optional.empty();
                default -> Optional.empty();
            };
        }
    }

    private AssemblyLiteral plus(long distance) {
        return new AssemblyLiteral(symbol, number + distance);
    }

    boolean isNumber() {
        return symbol.isEmpty();
    }

    @Override
    public String toString() {
        return isNumber() ? Long.toString(number) : number == 0 ? symbol : symbol + (number > 0 ? "+" : "") + number;
    }
}
