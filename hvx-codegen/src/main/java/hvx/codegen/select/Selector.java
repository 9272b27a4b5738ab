package hvx.codegen.select;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.prepare.Preparation;
import hvx.codegen.select.inline.AssemblySelector;
import hvx.codegen.select.value.ConstantSelector;
import hvx.codegen.select.value.Extensions;
import hvx.codegen.select.value.Leaves;
import hvx.codegen.select.value.Selection;
import hvx.codegen.select.value.StackSelector;
import hvx.codegen.select.value.SymbolNames;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.api.Target;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Variant;
import hvx.core.loop.LoopCounts;
import hvx.core.rules.RuleSet;
import java.util.List;
import java.util.OptionalLong;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Selects machine IR for a function that {@link Preparation} has been through. Every operation is selected by itself, in
 * order; one that a later rule absorbs is left without users, and is removed with the rest of the dead machine code.
 */
public final class Selector {
    public static final RuleSet RULES = RuleSet.beside(Selector.class, "integer", "float", "intrinsic");

    private static final String RESERVED = "reserved-r";
    private static final Form VECTOR_MOVE_IF =
            HexagonOp.V6_vassign.key().with(Variant.PREDICATED).form();

    private final Selection selection;
    private final ScalarRules rules;
    private final MutableMap<Instruction, Phi> phis = Maps.mutable.empty();

    private Selector(Selection selection, ScalarRules rules) {
        this.rules = rules;
        this.selection = selection;
    }

    public static Selected select(Function function, Target target, SymbolNames symbols, RuleSet rules) {
        Selection selection = new Selection(Analyses.of(function), target, symbols);
        Selector selector = new Selector(selection, new ScalarRules(selection, target, rules));
        if (function.instructions().anySatisfy(Instruction::returnsTwice)) {
            selection.frame().keepToTheEnd();
        }
        function.enabledFeatures()
                .collectIf(name -> name.startsWith(RESERVED), name -> name.substring(RESERVED.length()))
                .each(number ->
                        selection.function().reserved().add(Reg.physical(RegClass.SCALAR, Integer.parseInt(number))));
        if (function.attributes().has("naked")) {
            selection.frame().forgo();
        } else {
            new Calls(selection).receive(function);
        }
        ListIterable<Block> blocks = selection.analyses().flow().reversePostOrder();
        blocks.each(block -> block.instructions().each(selector::select));
        blocks.flatCollect(Block::phis).each(selector::connect);
        return new Selected(
                function,
                selection.function(),
                selection.frame(),
                selection.constants().pool(),
                selection.registers(),
                selection.slots());
    }

    private void select(Instruction instruction) {
        selection.moveTo(instruction);
        if (new LooseMasks(selection).isNeedless(instruction)) {
            selection.define(instruction, selection.reg(new Addresses(selection).unmasked(instruction)));
            return;
        }
        switch (instruction.opcode()) {
            case PHI -> startPhi(instruction);
            case LOAD -> new Accesses(selection).load(instruction);
            case STORE -> new Accesses(selection).store(instruction);
            case ALLOCA -> new StackSelector(selection).allocate(instruction);
            case FENCE -> fence(instruction);
            case CALL -> call(instruction);
            case EXTRACTVALUE, INSERTVALUE -> selection.define(instruction, rearrange(instruction));
            case BR, SWITCH, RET, UNREACHABLE -> new Exits(selection, rules).select(instruction);
            default -> selection.define(instruction, compute(instruction));
        }
    }

    private void startPhi(Instruction phi) {
        Phi machine = new Phi(selection.fresh(selection.classOf(phi.type())));
        selection.machineBlock(phi.block()).phis().add(machine);
        selection.define(phi, machine.result());
        phis.put(phi, machine);
    }

    private void connect(Instruction phi) {
        Phi machine = requireNonNull(phis.get(phi));
        selection.moveTo(phi);
        phi.blocks().forEachWithIndex((source, index) -> {
            Value value = phi.operand(index);
            OptionalLong bits = value.isUndefined() ? OptionalLong.empty() : ConstantSelector.bits(value);
            if (selection.analyses().flow().isReachable(source)) {
                machine.add(
                        selection.machineBlock(source),
                        bits.isPresent() && machine.result().type() == RegClass.SCALAR
                                ? Arg.imm((int) bits.getAsLong())
                                : selection.within(source, () -> selection.reg(value)));
            }
        });
    }

    private void fence(Instruction fence) {
        boolean isForSignals = fence.detail(Detail.Memory.class).ordering().contains("singlethread");
        selection.emit(
                Op.of(isForSignals ? Forms.NOP : HexagonOp.barrier.form()).pinned());
    }

    private void call(Instruction call) {

        if (call.operand(call.operandCount() - 1) instanceof Value.InlineAssembly assembly) {
            new AssemblySelector(selection, call, assembly).select();
        } else if (call.callsHexagon()) {
            new HexagonIntrinsics(selection).select(call, rules);
        } else if (!call.callsIntrinsic()) {
            new Calls(selection).call(call);
        } else if (Effect.of(call) != Effect.ANNOTATION) {
            if (!new StackSelector(selection).selectIntrinsic(call) && !new MachineIntrinsics(selection).select(call)) {
                selection.define(call, byRule(call));
            }
        } else {
            LoopCounts.named(call).ifPresent(count -> selection
                    .machineBlock(call.block())
                    .setTripCount(
                            count instanceof Constant.Int known ? Arg.imm((int) known.value()) : selection.reg(count)));
        }
    }

    private List<Reg> rearrange(Instruction instruction) {
        Value whole = instruction.operand(0);
        int first = Leaves.before(
                whole.type(), instruction.detail(Detail.Indices.class).values());
        MutableList<Reg> leaves = Lists.mutable.withAll(selection.regs(whole));
        if (instruction.is(Opcode.EXTRACTVALUE)) {
            return leaves.subList(first, first + Leaves.of(instruction.type()).size());
        }
        Lists.mutable
                .withAll(selection.regs(instruction.operand(1)))
                .forEachWithIndex((leaf, index) -> leaves.set(first + index, leaf));
        return leaves;
    }

    private Reg compute(Instruction instruction) {
        Value first = instruction.operand(0);
        RegClass type = selection.classOf(instruction.type());
        return switch (instruction.opcode()) {
            case FREEZE -> selection.reg(first.isUndefined() ? new Constant.Zero(first.type()) : first);
            case BITCAST, ADDRSPACECAST -> selection.as(type, selection.reg(first));
            case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, INTTOPTR ->
                rules.select(instruction).orElseGet(() -> new Extensions(selection).convert(instruction));
            case SELECT -> type == RegClass.VECTOR ? chooseVector(instruction) : byRule(instruction);
            default -> byRule(instruction);
        };
    }

    private Reg chooseVector(Instruction select) {
        Reg result = selection.fresh(RegClass.VECTOR);
        Arg.Tied replaced = new Arg.Tied(result, selection.reg(select.operand(2)));
        selection.emit(
                Op.of(VECTOR_MOVE_IF, selection.reg(select.operand(0)), replaced, selection.reg(select.operand(1))));
        return result;
    }

    private Reg byRule(Instruction instruction) {
        return rules.select(instruction)
                .orElseThrow(() -> selection.refusal(
                        instruction.is(Opcode.CALL)
                                ? "this intrinsic is not supported"
                                : "it is not supported on "
                                        + instruction.operand(0).type()));
    }
}
