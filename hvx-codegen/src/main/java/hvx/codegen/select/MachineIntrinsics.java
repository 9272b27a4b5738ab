package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.analysis.GenericIntrinsics;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.isa.Register;

/** Selects the generic intrinsics that speak of the machine: its registers, its counters, its cache and its traps. */
record MachineIntrinsics(Selection selection) {
    /** An odd address outside any program's memory. */
    private static final int TRAP_ADDRESS = 0xfffff001;

    /** Returns whether the call is one of them. */
    boolean select(Instruction call) {
        switch (GenericIntrinsics.family(call)) {
            case "readcyclecounter" -> selection.define(call, readCounter("upcycle"));
            case "readsteadycounter" -> selection.define(call, readCounter("utimer"));
            case "read_register", "read_volatile_register" ->
                selection.define(call, new NamedRegisters(selection).read(call));
            case "write_register" -> new NamedRegisters(selection).write(call);
            case "prefetch" -> new MemoryIntrinsics(selection).prefetch(call.operand(0));
            case "trap", "ubsantrap" ->
                selection.pin(Op.load(
                        selection.fresh(RegClass.SCALAR), selection.reg(Constant.i32(TRAP_ADDRESS)), Arg.imm(0)));
            case "debugtrap" ->
                selection.emit(Op.of(Forms.named("trap0"), Arg.imm(0xdb)).pinned());
            default -> {
                return false;
            }
        }
        return true;
    }

    private Reg readCounter(String name) {
        Reg counter = Reg.of(Register.named(name).orElseThrow());
        return selection.pin(Op.of(Forms.named("A4_tfrcpp"), selection.fresh(RegClass.PAIR), counter));
    }
}
