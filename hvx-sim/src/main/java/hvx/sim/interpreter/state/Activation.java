package hvx.sim.interpreter.state;

import hvx.core.api.Target;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Local;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.QfloatForms;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.RoundingFreedom;
import org.jspecify.annotations.Nullable;

/** The cells of one activation of a function, and what its instructions are decoded against. */
public final class Activation {

    public final Execution execution;
    public final Target target;
    public final int vectorBytes;

    /** A run with error bounds takes the older qfloat, whose bounds also hold for the newer. */
    public final boolean hasHiddenBits;

    public final PointerBases origins;
    public final AliasLedger aliases;

    private final @Nullable Cell[] cells;

    /** The address of the activation's unnamed arguments. */
    public int unnamedArguments;

    public Activation(Execution execution, Function function) {

        this.execution = execution;
        this.target = execution.options.target().applyTo(function.statedTarget());
        this.vectorBytes = target.vectorBytes();
        this.hasHiddenBits = QfloatForms.hasHiddenBits(target.cpu())
                && execution.options.errors().isEmpty();
        this.origins = new PointerBases(function);
        this.aliases = new AliasLedger(function);
        this.cells = new Cell[function.valueIdLimit()];
    }

    public Cell cell(Value value) {
        if (value instanceof Constant constant) {
            return execution.constants.cell(constant);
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

    public Cell blank(Type type) {
        return execution.constants.blank(type);
    }

    /** Binds the first operands of an instruction. */
    public CellOperation node(Instruction instruction, String name, int operandCount) {
        return new CellOperation(
                instruction.operator(),
                name,
                instruction.detail(),
                instruction.flags(),
                cell(instruction),
                instruction.operands().take(operandCount).collect(this::cell),
                execution
                        .options
                        .errors()
                        .map(model -> new RoundingFreedom(instruction, model.qfloatAt(instruction)))
                        .orElse(null));
    }
}
