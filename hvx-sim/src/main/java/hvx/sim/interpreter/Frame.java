package hvx.sim.interpreter;

import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import org.jspecify.annotations.Nullable;

/** The cells of one activation of a function, and what its instructions are decoded against. */
final class Frame {
    final Interpreter interpreter;
    final Execution execution;
    final Target target;
    final int vectorBytes;
    final Origins origins;
    final AliasLedger aliases;

    private final @Nullable Cell[] cells;

    /** The address of the activation's {@link UnnamedArguments}. */
    int unnamedArguments;

    Frame(Interpreter interpreter, Function function) {
        this.interpreter = interpreter;
        this.execution = interpreter.execution;
        this.target = interpreter.target.applyTo(function.statedTarget());
        this.vectorBytes = target.vectorBytes();
        this.origins = new Origins(function);
        this.aliases = new AliasLedger(function);
        this.cells = new Cell[function.valueIdLimit()];
    }

    Cell cell(Value value) {
        if (value instanceof Constant constant) {
            return interpreter.constants.cell(constant);
        } else if (!(value instanceof Local local)) {
            return blank(value.type());
        } else {
            Cell cell = cells[local.id()];
            if (cell == null) {
                cell = blank(value.type());
                cells[local.id()] = cell;
            }
            return cell;
        }
    }

    Cell blank(Type type) {
        return interpreter.constants.blank(type);
    }

    /** Binds the first operands of an instruction. */
    Node node(Instruction instruction, String name, int operandCount) {
        return new Node(
                name,
                instruction.detail(),
                instruction.flags(),
                cell(instruction),
                instruction.operands().take(operandCount).collect(this::cell),
                interpreter
                        .errors
                        .map(model -> new Rounding(instruction, model.qfloatAt(instruction)))
                        .orElse(null));
    }
}
