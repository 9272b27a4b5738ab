package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.select.value.Selection;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Register;

/** Selects the generic intrinsics that speak of the machine: its registers, its counters, its cache and its traps. */
record MachineIntrinsics(Selection selection) {
    /** An odd address outside any program's memory. */
    private static final int TRAP_ADDRESS = 0xfffff001;

    /** Returns whether the call is one of them. */
    boolean select(Instruction call) {
        switch (call.intrinsic()) {
            case READCYCLECOUNTER -> selection.define(call, readCounter("upcycle"));
            case READSTEADYCOUNTER -> selection.define(call, readCounter("utimer"));
            case READ_REGISTER, READ_VOLATILE_REGISTER ->
                selection.define(call, new NamedRegisters(selection).read(call));
            case WRITE_REGISTER -> new NamedRegisters(selection).write(call);
            case PREFETCH -> new MemoryIntrinsics(selection).prefetch(call.operand(0));
            case TRAP, UBSANTRAP ->
                selection.pin(Op.load(
                        selection.fresh(RegClass.SCALAR), selection.reg(Constant.i32(TRAP_ADDRESS)), Arg.imm(0)));
            case DEBUGTRAP ->
                selection.emit(Op.of(HexagonOp.trap0.form(), Arg.imm(0xdb)).pinned());
            default -> {
                return false;
            }
        }
        return true;
    }

    private Reg readCounter(String name) {
        Reg counter = Reg.of(Register.named(name).orElseThrow());
        return selection.pin(Op.of(HexagonOp.A4_tfrcpp.form(), selection.fresh(RegClass.PAIR), counter));
    }
}
