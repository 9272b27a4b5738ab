package hvx.sim.interpreter.compute;

import hvx.core.ir.Opcode;
import hvx.sim.interpreter.bounds.FloatBounds;
import hvx.sim.interpreter.bounds.IntegerBounds;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Halt;

/** The opcodes whose result depends on their operands alone, for instructions and constant expressions alike. */
public final class Computations {
    private Computations() {}

    public static Runnable decode(Opcode opcode, CellOperation node) {
        return switch (opcode) {
            case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR ->
                Integers.arithmetic(node).orElseThrow();
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FPTRUNC, FPEXT ->
                Floats.arithmetic(node).orElseThrow();
            case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, INTTOPTR ->
                IntegerBounds.after(node, Integers.resize(node, opcode == Opcode.SEXT));
            case FPTOUI, FPTOSI -> Floats.toInteger(node, value -> value, opcode == Opcode.FPTOSI, false);
            case UITOFP, SITOFP -> Floats.fromInteger(node, opcode == Opcode.SITOFP);
            case BITCAST, ADDRSPACECAST -> LaneMoves.bitcast(node);
            case ICMP -> Integers.compare(node);
            case FCMP -> Floats.compare(node);
            case SELECT -> FloatBounds.select(node, LaneMoves.select(node));
            case GETELEMENTPTR -> new ElementAddress(node);
            case EXTRACTELEMENT -> LaneMoves.extractElement(node);
            case INSERTELEMENT -> LaneMoves.insertElement(node);
            case SHUFFLEVECTOR -> LaneMoves.shuffle(node);
            case EXTRACTVALUE -> LaneMoves.extractValue(node);
            case INSERTVALUE -> LaneMoves.insertValue(node);
            default -> throw Halt.unsupported(opcode);
        };
    }
}
