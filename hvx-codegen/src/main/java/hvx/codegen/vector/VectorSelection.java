package hvx.codegen.vector;

import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.mentions;

import hvx.codegen.legal.Families;
import hvx.codegen.legal.LegalForm;
import hvx.codegen.legal.Legalization;
import hvx.core.analysis.KnownBits;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loops;
import hvx.core.ir.Argument;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;

/**
 * Turns generic operations on vectors of bytes, halfwords, words and {@code i1}, of any length, into intrinsics on
 * registers. It plans a step for each instruction that an effect depends on, chooses their grains, and then emits them.
 */
public final class VectorSelection {
    private final Legalization job;
    private final LegalForm form;
    private final Loops<Block> loops;
    private final VectorRegisters banks;
    private final LaneSteps laneSteps;
    private final MovePlans moveSteps;
    private final MemoryPlans memorySteps;

    public VectorSelection(Legalization job) {
        ControlFlow<Block> flow = job.function().controlFlow();
        this.job = job;
        this.form = new LegalForm(job.target());
        this.loops = flow.loops();
        this.banks = new VectorRegisters(job, loops);
        this.laneSteps = new LaneSteps(job, new KnownBits());
        this.moveSteps = new MovePlans(job);
        this.memorySteps = new MemoryPlans(job);
    }

    public void run() {
        MutableList<Instruction> touching =
                job.instructionsInOrder().select(each -> mentions(each, Type.Vector.class::isInstance));
        touching.select(each -> isVector(each) && isBoolean(each)).forEach(banks::noteMask);
        Map<Instruction, VectorPlan> planned = plan(touching);
        MutableList<VectorPlan> steps = touching.collectIf(planned::containsKey, planned::get);
        LaneOrderChoice grains = new LaneOrderChoice(steps, banks, loops, job.vectorBytes());
        Map<Instruction, RegisterGroup> phis = new LinkedHashMap<>();
        for (VectorPlan step : steps) {
            Instruction instruction = step.instruction();
            PlanEmitter site = new PlanEmitter(banks, instruction, job.emitterBefore(instruction), grains.of(step));
            ListIterable<Value> result = step.emission().emit(site);
            if (result.notEmpty() && isVector(instruction)) {
                RegisterGroup bank = new RegisterGroup(site.order(), result);
                banks.define(instruction, bank);
                remarkOnOrder(instruction, bank.order());
                if (instruction.is(Opcode.PHI)) {
                    phis.put(instruction, bank);
                }
            } else if (result.notEmpty()) {
                instruction.replaceUsesWith(result.getOnly());
            }
        }
        phis.forEach(this::connect);
        touching.reject(this::stays).forEach(Instruction::erase);
    }

    private Map<Instruction, VectorPlan> plan(MutableList<Instruction> touching) {
        Map<Instruction, VectorPlan> planned = new HashMap<>();
        Deque<Instruction> pending =
                new ArrayDeque<>(touching.select(each -> !isVector(each) || stays(each) || each.has(Flag.VOLATILE)));
        while (!pending.isEmpty()) {
            Instruction instruction = pending.remove();
            if (!planned.containsKey(instruction)) {
                VectorPlan step = stepFor(instruction);
                planned.put(instruction, step);
                pending.addAll(
                        step.inputs().selectInstancesOf(Instruction.class).toList());
            }
        }
        return planned;
    }

    private VectorPlan stepFor(Instruction instruction) {
        if (stays(instruction)) {
            return handOver(instruction);
        }
        return switch (instruction.opcode()) {
            case LOAD, STORE -> memorySteps.plain(instruction);
            case SHUFFLEVECTOR, EXTRACTELEMENT, INSERTELEMENT, BITCAST, PHI, FREEZE -> moveSteps.plan(instruction);
            default ->
                instruction.has(IntrinsicTrait.MASKED) ? memorySteps.masked(instruction) : laneSteps.plan(instruction);
        };
    }

    private boolean stays(Instruction instruction) {
        return job.isPinned(instruction) || (LegalForm.isBoundary(instruction) && !Families.isLowered(instruction));
    }

    /** Gives an instruction that stays, such as a call, its operands as whole registers, pairs and predicates. */
    private VectorPlan handOver(Instruction instruction) {
        Predicate<Value> isHandedOver = operand -> isVector(operand)
                && form.isLegal(operand.type())
                && !(operand instanceof Constant && form.isRegister(operand.type()))
                && !(operand instanceof Argument)
                && !(operand instanceof Instruction maker && stays(maker));
        return VectorPlan.inSequence(instruction, instruction.operands().select(isHandedOver::test), site -> {
            instruction.operands().forEachWithIndex((operand, index) -> {
                if (isHandedOver.test(operand)) {
                    RegisterGroup bank = isBoolean(operand) ? site.read(operand, 1) : site.read(operand);
                    instruction.setOperand(
                            index,
                            form.isPair(operand.type()) ? site.hvx().combine(bank.get(1), bank.get(0)) : bank.get(0));
                }
            });
            return Lists.fixedSize.empty();
        });
    }

    private void connect(Instruction phi, RegisterGroup bank) {
        Map<Block, RegisterGroup> incoming = new HashMap<>();
        phi.blocks().forEachWithIndex((from, entry) -> {
            PlanEmitter site = new PlanEmitter(
                    banks,
                    phi,
                    job.emitterBefore(from.terminator()),
                    bank.order().grain());
            RegisterGroup given = incoming.computeIfAbsent(
                    from, block -> site.read(phi.operand(entry), bank.order().width()));
            bank.registers().forEachWithIndex((register, index) -> ((Instruction) register)
                    .addIncoming(given.get(index), from));
        });
    }

    private void remarkOnOrder(Instruction instruction, LaneOrder order) {
        if (order.hands() > 1 && !isBoolean(instruction) && !VectorRegisters.isFree(instruction)) {
            job.remark(
                    instruction,
                    instruction.type()
                            + (order.hands() == 2
                                    ? " is kept as even and odd lanes"
                                    : " is kept as every fourth lane"));
        }
    }
}
