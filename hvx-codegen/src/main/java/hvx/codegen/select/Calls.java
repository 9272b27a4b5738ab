package hvx.codegen.select;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.FrameSlot;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpAccess;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.prepare.Signatures;
import hvx.codegen.select.value.Extensions;
import hvx.codegen.select.value.Leaves;
import hvx.codegen.select.value.Selection;
import hvx.codegen.select.value.StackSelector;
import hvx.core.abi.Abi;
import hvx.core.abi.ArgumentPlaces;
import hvx.core.api.TargetOverride;
import hvx.core.ir.Argument;
import hvx.core.ir.Attributes;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Global;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Leaf;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess.Element;
import hvx.core.isa.Variant;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/** Passes arguments and results on both sides of a call, in the types that {@link Signatures} has given them. */
final class Calls {

    private static final Form CALL_REGISTER =
            Forms.CALL.key().with(Variant.INDIRECT).form();

    private static final int MOST_COPIED_PIECES = 16;

    private final Selection selection;
    private final ArgumentPlaces places;
    private final MutableList<Op> copies = Lists.mutable.empty();
    private final MutableList<Reg> passed = Lists.mutable.empty();

    Calls(Selection selection) {
        this.selection = selection;
        this.places = new ArgumentPlaces(selection.vectorBytes());
    }

    /** Takes the arguments at the top of the function. Nothing else is emitted until all have left their registers. */
    void receive(Function function) {
        MutableList<Runnable> later = Lists.mutable.empty();
        FrameSlot incoming = selection.frame().incoming();
        countNamedParts(function.signature(), function.arguments().count(each -> !isResultRoom(each.attributes())));
        for (Argument argument : function.arguments().toSortedListBy(each -> !isResultRoom(each.attributes()))) {
            Optional<Type> copied = argument.attributes().byValue();
            if (copied.isPresent()) {
                Arg.Slot place = new Arg.Slot(incoming, placeOfCopy(copied.get(), argument.attributes()));
                later.add(() -> selection.define(argument, selection.apply(HexagonOp.A2_addi, Reg.SP, place)));
            } else {
                MutableList<Supplier<Reg>> leaves = Leaf.of(argument.type()).collect(leaf -> {
                    startPart(argument.type(), leaf);
                    return receive(leaf.type());
                });
                later.add(() -> selection.define(argument, leaves.collect(Supplier::get)));
            }
        }
        if (function.signature().variadic()) {
            new StackSelector(selection).receiveUnnamed(places);
        }
        later.each(Runnable::run);
    }

    private Supplier<Reg> receive(Type leaf) {
        RegClass type = travelling(leaf);
        Optional<Reg> arrived = register(type).map(selection::copy);
        int offset = arrived.isPresent() ? 0 : places.stack(bytes(type));
        return () -> fromWord(leaf, arrived.orElseGet(() -> loadIncoming(type, offset)));
    }

    private Reg loadIncoming(RegClass type, int offset) {
        if (type == RegClass.VECTOR_PAIR) {
            return selection.apply(
                    HexagonOp.V6_vcombine,
                    loadIncoming(RegClass.VECTOR, offset + selection.vectorBytes()),
                    loadIncoming(RegClass.VECTOR, offset));
        }
        Reg value = selection.fresh(type);
        FrameSlot incoming = selection.frame().incoming();
        selection.emit(Op.load(value, Reg.SP, new Arg.Slot(incoming, offset))
                .accessing(new OpAccess.Private(incoming, offset)));
        return value;
    }

    void call(Instruction call) {
        Detail.Call detail = call.detail(Detail.Call.class);
        Value callee = call.operand(call.operandCount() - 1);
        int named = detail.signature().parameters().size();
        countNamedParts(detail.signature(), named);
        int count = detail.arguments().size();
        if (count > 0 && isResultRoom(detail.arguments().getLast())) {
            pass(selection.reg(call.operand(--count)));
        }
        for (int index = 0; index < count; index++) {
            if (index == named) {
                places.beginUnnamed(!selection.symbols().module().usesMusl());
            }
            pass(call.operand(index), detail.arguments().get(index), declared(call, index));
        }
        boolean isDirect = callee instanceof Global global && !global.linkage().hasAny("thread_local");
        Arg target = isDirect ? selection.callee(selection.symbols().name((Global) callee), "") : selection.reg(callee);
        if (isDirect && places.stackBytes() == 0 && isInTailPosition(call)) {
            copies.each(selection::emit);
            selection.machineBlock(call.block()).leave(Op.of(Forms.JUMP, target).withImplicit(passed, List.of()));
            return;
        } else if (detail.tail().equals("musttail")) {
            throw selection.refusal("a 'musttail' call must be direct, with its arguments in registers");
        }
        MutableList<Type> leaves = Leaves.of(call.type());
        MutableList<Reg> results =
                transfer(Op.of(isDirect ? Forms.CALL : CALL_REGISTER, target), leaves.collect(this::travelling));
        selection.define(call, results.collectWithIndex((result, index) -> fromWord(leaves.get(index), result)));
    }

    /** Calls a routine that gives a result of the type of the instruction being selected. */
    Reg library(String name, ListIterable<Reg> arguments) {
        arguments.each(this::pass);
        Op call = Op.of(Forms.CALL, selection.callee(name, ""));
        return transfer(
                        call,
                        Lists.mutable.of(selection.classOf(selection.origin().type())))
                .getOnly();
    }

    void leave(Instruction ret) {
        if (ret.operandCount() > 0) {
            pass(ret.operand(0), selection.analyses().function().resultAttributes(), Attributes.NONE);
        }
        copies.each(selection::emit);
        selection
                .machineBlock(ret.block())
                .leave(Op.of(Forms.JUMP_REGISTER, Reg.LR).withImplicit(passed, List.of()));
    }

    private MutableList<Reg> transfer(Op call, MutableList<RegClass> results) {
        Calls returning = new Calls(selection);
        MutableList<Reg> returned =
                results.collect(type -> returning.register(type).orElseThrow());
        selection.frame().makeRoomFor(places);
        copies.each(selection::emit);
        selection.emit(call.withImplicit(passed, returned));
        return returned.collect(selection::copy);
    }

    private static Attributes declared(Instruction call, int index) {
        return call.callee()
                .filter(callee -> index < callee.arguments().size())
                .map(callee -> callee.arguments().get(index).attributes())
                .orElse(Attributes.NONE);
    }

    /** LLVM's {@code tail} promises that the callee reads nothing in this frame. */
    private boolean isInTailPosition(Instruction call) {
        Detail.Call detail = call.detail(Detail.Call.class);
        Instruction next = call.next();
        boolean needsNoExtension = Leaves.of(call.type()).allSatisfy(leaf -> Layout.bits(leaf) % Integer.SIZE == 0);
        boolean isAllowed = !selection.frame().outlivesCalls()
                && !call.block()
                        .function()
                        .attributes()
                        .value("disable-tail-calls")
                        .orElse("")
                        .equals("true");
        return ((detail.tail().equals("tail") && isAllowed) || detail.tail().equals("musttail"))
                && next != null
                && next.is(Opcode.RET)
                && (next.operandCount() == 0 || (next.operand(0).equals(call) && needsNoExtension));
    }

    private void pass(Value value, Attributes stated, Attributes declared) {
        Optional<Type> copied = stated.byValue();
        boolean isSigned = stated.has("signext") || declared.has("signext");
        boolean isExtended = isSigned || stated.has("zeroext") || declared.has("zeroext");
        if (copied.isPresent()) {
            passCopy(selection.reg(value), copied.get(), stated);
        } else if (value instanceof Constant.Int || (value.type() instanceof Type.Int && isExtended)) {
            pass(new Extensions(selection).extended(value, isSigned || Layout.bits(value.type()) % Integer.SIZE == 0));
        } else {
            Leaf.of(value.type()).forEachInBoth(Lists.mutable.withAll(selection.regs(value)), (leaf, reg) -> {
                startPart(value.type(), leaf);
                pass(
                        reg.type() == RegClass.PREDICATE
                                ? selection.apply(HexagonOp.C2_muxii, reg, Arg.imm(1), Arg.imm(0))
                                : reg);
            });
        }
    }

    private void pass(Reg value) {
        Optional<Reg> place = register(value.type());
        if (place.isPresent()) {
            copies.add(Op.copy(place.get(), value));
            passed.add(place.get());
        } else if (value.type().single() == RegClass.SCALAR) {
            selection.emit(Op.store(Reg.SP, Arg.imm(places.stack(bytes(value.type()))), value));
        } else {
            Reg base = selection.apply(HexagonOp.A2_addi, Reg.SP, Arg.imm(places.stack(bytes(value.type()))));
            for (int half = 0; half < value.units(); half++) {
                selection.emit(Op.store(base, Arg.imm(half), value.part(half)));
            }
        }
    }

    /** A call of {@code memcpy} has no stack arguments, so it leaves those that are already in place alone. */
    private void passCopy(Reg source, Type type, Attributes attributes) {
        int size = (int) Layout.allocationSize(type);
        int offset = placeOfCopy(type, attributes);
        int unit = Integer.lowestOneBit(attributes.alignment() | size | Long.BYTES);
        if (size / unit > MOST_COPIED_PIECES) {
            Calls copy = new Calls(selection);
            Lists.fixedSize
                    .of(
                            selection.apply(HexagonOp.A2_addi, Reg.SP, Arg.imm(offset)),
                            source,
                            selection.reg(Constant.i32(size)))
                    .each(copy::pass);
            copy.transfer(Op.of(Forms.CALL, selection.callee("memcpy", "")), Lists.mutable.empty());
            return;
        }
        Element element = Element.of(unit, false);
        for (int at = 0; at < size; at += unit) {
            Reg piece = selection.fresh(unit == Long.BYTES ? RegClass.PAIR : RegClass.SCALAR);
            selection.emit(Op.of(Forms.load(element).form(), piece, source, Arg.imm(at)));
            selection.emit(Op.of(Forms.store(element).form(), Reg.SP, Arg.imm(offset + at), piece));
        }
    }

    private int placeOfCopy(Type type, Attributes attributes) {
        return places.copy(
                (int) Layout.allocationSize(type),
                attributes.has("align") ? attributes.alignment() : Layout.alignment(type));
    }

    private void countNamedParts(Type.Signature signature, int named) {
        if (signature.variadic()
                && Abi.of(selection.analyses().function(), TargetOverride.NONE).countsNamedParts()) {
            places.closeScalarRegistersAfter(named);
        }
    }

    private static boolean isResultRoom(Attributes attributes) {
        return attributes.equals(Signatures.RESULT_ROOM);
    }

    /** The scalar parts of one value start at an even register, and so the first of an array does if it has a second. */
    private void startPart(Type carrier, Leaf part) {
        if (part.path().notEmpty()
                && part.path().getLast() == 0
                && part.type() instanceof Type.Int
                && ((Type.Array) Leaf.field(carrier, part.path().getFirst())).length() > 1) {
            places.skipOddRegister();
        }
    }

    private Optional<Reg> register(RegClass type) {
        return places.register(bytes(type)).stream()
                .mapToObj(first -> Reg.physical(type, first))
                .findFirst();
    }

    private int bytes(RegClass type) {
        return type.units() * (type.single() == RegClass.SCALAR ? Integer.BYTES : selection.vectorBytes());
    }

    private RegClass travelling(Type leaf) {
        RegClass type = selection.classOf(leaf);
        return type == RegClass.PREDICATE ? RegClass.SCALAR : type;
    }

    private Reg fromWord(Type leaf, Reg value) {
        return leaf.equals(Type.I1) ? selection.apply(HexagonOp.S2_tstbit_i, value, Arg.imm(0)) : value;
    }
}
