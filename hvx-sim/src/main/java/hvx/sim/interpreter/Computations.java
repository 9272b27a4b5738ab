package hvx.sim.interpreter;

import hvx.core.ir.Opcode;

/** The opcodes whose result depends on their operands alone, for instructions and constant expressions alike. */
final class Computations {
    private Computations() {}

    static Runnable decode(Opcode opcode, Node node) {
        return switch (opcode) {
            case ADD, SUB, MUL, UDIV, SDIV, UREM, SREM, SHL, LSHR, ASHR, AND, OR, XOR ->
                Integers.arithmetic(node).orElseThrow();
            case FADD, FSUB, FMUL, FDIV, FREM, FNEG, FPTRUNC, FPEXT ->
                Floats.arithmetic(node).orElseThrow();
            case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, INTTOPTR ->
                IntegerBounds.after(node, Integers.resize(node, opcode == Opcode.SEXT));
            case FPTOUI, FPTOSI -> Floats.toInteger(node, value -> value, opcode == Opcode.FPTOSI, false);
            case UITOFP, SITOFP -> Floats.fromInteger(node, opcode == Opcode.SITOFP);
            case BITCAST, ADDRSPACECAST -> Moves.bitcast(node);
            case ICMP -> Integers.compare(node);
            case FCMP -> Floats.compare(node);
            case SELECT -> FloatBounds.select(node, Moves.select(node));
            case GETELEMENTPTR -> new ElementAddress(node);
            case EXTRACTELEMENT -> Moves.extractElement(node);
            case INSERTELEMENT -> Moves.insertElement(node);
            case SHUFFLEVECTOR -> Moves.shuffle(node);
            case EXTRACTVALUE -> Moves.extractValue(node);
            case INSERTVALUE -> Moves.insertValue(node);
            default -> throw Halt.unsupported(opcode);
        };
    }
}
