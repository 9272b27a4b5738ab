package hvx.core.ir;

import java.util.Locale;

/** What an instruction does. Operands stand in the order of LLVM's text, except that a callee comes last. */
public enum Opcode implements Operator {
    ADD(Kind.BINARY),
    SUB(Kind.BINARY),
    MUL(Kind.BINARY),
    UDIV(Kind.BINARY),
    SDIV(Kind.BINARY),
    UREM(Kind.BINARY),
    SREM(Kind.BINARY),
    SHL(Kind.BINARY),
    LSHR(Kind.BINARY),
    ASHR(Kind.BINARY),
    AND(Kind.BINARY),
    OR(Kind.BINARY),
    XOR(Kind.BINARY),
    FADD(Kind.BINARY),
    FSUB(Kind.BINARY),
    FMUL(Kind.BINARY),
    FDIV(Kind.BINARY),
    FREM(Kind.BINARY),
    TRUNC(Kind.CAST),
    ZEXT(Kind.CAST),
    SEXT(Kind.CAST),
    FPTRUNC(Kind.CAST),
    FPEXT(Kind.CAST),
    FPTOUI(Kind.CAST),
    FPTOSI(Kind.CAST),
    UITOFP(Kind.CAST),
    SITOFP(Kind.CAST),
    PTRTOINT(Kind.CAST),
    PTRTOADDR(Kind.CAST),
    INTTOPTR(Kind.CAST),
    BITCAST(Kind.CAST),
    ADDRSPACECAST(Kind.CAST),
    FNEG(Kind.PURE),
    ICMP(Kind.PURE),
    FCMP(Kind.PURE),
    SELECT(Kind.PURE),
    FREEZE(Kind.PURE),
    GETELEMENTPTR(Kind.PURE),
    EXTRACTELEMENT(Kind.PURE),
    INSERTELEMENT(Kind.PURE),
    SHUFFLEVECTOR(Kind.PURE),
    EXTRACTVALUE(Kind.PURE),
    INSERTVALUE(Kind.PURE),
    PHI(Kind.PURE),
    ALLOCA(Kind.EFFECT),
    LOAD(Kind.EFFECT),
    STORE(Kind.EFFECT),
    FENCE(Kind.EFFECT),
    CMPXCHG(Kind.EFFECT),
    ATOMICRMW(Kind.EFFECT),
    CALL(Kind.EFFECT),
    VA_ARG(Kind.EFFECT),
    LANDINGPAD(Kind.EFFECT),
    RET(Kind.TERMINATOR),
    BR(Kind.TERMINATOR),
    SWITCH(Kind.TERMINATOR),
    INDIRECTBR(Kind.TERMINATOR),
    INVOKE(Kind.TERMINATOR),
    CALLBR(Kind.TERMINATOR),
    RESUME(Kind.TERMINATOR),
    UNREACHABLE(Kind.TERMINATOR);

    public enum Kind {
        BINARY,
        CAST,
        /** Any other operation whose result depends on its operands alone. */
        PURE,
        EFFECT,
        TERMINATOR
    }

    private final Kind kind;

    Opcode(Kind kind) {
        this.kind = kind;
    }

    /** Whether it is an integer operation whose operands may change places. */
    public boolean commutes() {
        return this == ADD || this == MUL || this == AND || this == OR || this == XOR;
    }

    /** Whether it is an integer division or remainder. */
    public boolean divides() {
        return this == UDIV || this == SDIV || this == UREM || this == SREM;
    }

    public boolean shifts() {
        return this == SHL || this == LSHR || this == ASHR;
    }

    public Kind kind() {
        return kind;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
