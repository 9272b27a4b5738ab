package hvx.codegen.select.value;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.prepare.StackProtector;
import hvx.core.abi.ArgumentPlaces;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Value;
import hvx.core.isa.HexagonOp;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Selects allocas, and the generic intrinsics that speak of the stack. */
public record StackSelector(Selection selection) {

    /** Whether an alloca has a slot in the frame. Any other moves the stack pointer. */
    public static boolean isFixed(Instruction alloca) {
        return (alloca.operandCount() == 0 || alloca.operand(0) instanceof Constant.Int)
                && alloca.block().equals(alloca.block().function().entry());
    }

    public void allocate(Instruction alloca) {
        Detail.Allocation allocation = alloca.detail(Detail.Allocation.class);
        long size = Layout.allocationSize(allocation.allocated());
        int alignment = allocation.alignment() > 0 ? allocation.alignment() : Layout.alignment(allocation.allocated());
        Value count = alloca.operandCount() == 0 ? Constant.i32(1) : alloca.operand(0);
        if (isFixed(alloca) && count instanceof Constant.Int known) {
            if (!selection.frame().admits((double) size * Math.abs((double) known.unsigned()) + alignment)) {
                throw selection.refusal("a function's variables may take at most 256 MiB of stack");
            }
            FrameSlot slot = selection.function().newSlot((int) (size * known.unsigned()), alignment, false);
            selection.place(alloca, slot);
            alloca.attachment(StackProtector.CANARY)
                    .ifPresent(mark -> selection.frame().protectWith(slot));
            return;
        }
        // Rounding to whole vectors keeps the stack pointer fit for any argument, whatever the frame's alignment.
        selection.frame().makeDynamic(alignment);
        Reg elements = new Extensions(selection).extended(count, false).low();
        Reg bytes =
                size == 1 ? elements : selection.apply(HexagonOp.M2_mpyi, elements, selection.reg(Constant.i32(size)));
        Reg lowered = selection.apply(HexagonOp.A2_sub, selection.copy(Reg.SP), bytes);
        setStackPointer(selection.apply(
                HexagonOp.A2_andir, lowered, Arg.imm(-Math.max(alignment, 2 * selection.vectorBytes()))));
        selection.define(
                alloca,
                selection.pin(Op.of(
                        Forms.ADD_IMMEDIATE,
                        selection.fresh(RegClass.SCALAR),
                        Reg.SP,
                        new Arg.Slot(selection.frame().aboveOutgoing(), 0))));
    }

    /** Saves the registers that may hold unnamed arguments, and notes where {@code va_start} will find those. */
    public void receiveUnnamed(ArgumentPlaces named) {
        Function function = selection.analyses().function();
        MutableList<Arg.Slot> list = Lists.mutable.empty();
        if (function.module().usesMusl()) {
            int end = Integer.BYTES * ArgumentPlaces.SCALAR_REGISTERS;
            FrameSlot saved = selection.function().newSlot(/* bytes= */ end, Long.BYTES, false);
            for (int number = named.scalarsTaken(); number < ArgumentPlaces.SCALAR_REGISTERS; number++) {
                Reg argument = selection.copy(Reg.physical(RegClass.SCALAR, number));
                selection.emit(Op.store(Reg.SP, new Arg.Slot(saved, Integer.BYTES * number), argument));
            }
            list.with(new Arg.Slot(saved, Integer.BYTES * named.scalarsTaken())).with(new Arg.Slot(saved, end));
        }
        selection
                .frame()
                .setUnnamedArguments(list.with(new Arg.Slot(selection.frame().incoming(), named.stackBytes())));
    }

    /** Returns whether the call is one of this class's. */
    public boolean selectIntrinsic(Instruction call) {
        switch (call.intrinsic()) {
            case VA_START -> startList(call.operand(0));
            case STACKSAVE -> {
                selection.frame().makeDynamic(1);
                selection.define(
                        call,
                        selection.pin(
                                Op.of(Forms.ADD_IMMEDIATE, selection.fresh(RegClass.SCALAR), Reg.SP, Arg.imm(0))));
            }
            case STACKRESTORE -> setStackPointer(selection.reg(call.operand(0)));
            case FRAMEADDRESS -> selection.define(call, frameAt(call.operand(0)));
            case RETURNADDRESS -> selection.define(call, loadWord(frameAt(call.operand(0)), Integer.BYTES));
            default -> {
                return false;
            }
        }
        return true;
    }

    private void startList(Value list) {
        selection.frame().unnamedArguments().forEachWithIndex((place, index) -> {
            Reg address = selection.apply(HexagonOp.A2_addi, Reg.SP, place);
            selection.emit(Op.store(selection.reg(list), Arg.imm(Integer.BYTES * index), address));
        });
    }

    private Reg frameAt(Value depth) {
        selection.frame().observe();
        Reg frame = selection.apply(HexagonOp.A2_addi, Reg.FP, Arg.imm(0));
        for (long level = ConstantSelector.bits(depth).orElse(0); level > 0; level--) {
            frame = loadWord(frame, 0);
        }
        return frame;
    }

    private Reg loadWord(Reg base, int offset) {
        return selection.pin(Op.load(selection.fresh(RegClass.SCALAR), base, Arg.imm(offset)));
    }

    private void setStackPointer(Reg value) {
        selection.emit(Op.of(Forms.ADD_IMMEDIATE, Reg.SP, value, Arg.imm(0)).pinned());
    }
}
