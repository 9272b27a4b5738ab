package hvx.codegen.vector;

import static hvx.core.ir.Shapes.isBoolean;
import static hvx.core.ir.Shapes.isVector;
import static hvx.core.ir.Shapes.mentions;

import hvx.codegen.legal.LegalForm;
import hvx.codegen.legal.Legalization;
import hvx.core.emit.Vectors;
import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loops;
import hvx.core.ir.Argument;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Flag;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTable;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.rules.RuleSet;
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
 * registers. It plans a step for each instruction that an effect depends on, chooses their base widths, and then emits them.
 */
public final class VectorSelection {
    public static final RuleSet RULES = RuleSet.beside(VectorSelection.class, "select");

    private final Legalization job;
    private final LegalForm form;
    private final Loops<Block> loops;
    private final VectorRegisters vectors;
    private final RulePlans rulePlans;
    private final MovePlans movePlans;
    private final MemoryPlans memoryPlans;

    public VectorSelection(Legalization job, RuleSet rules) {
        ControlFlow<Block> flow = job.function().controlFlow();
        this.job = job;
        this.form = new LegalForm(job.target());
        this.loops = flow.loops();
        this.vectors = new VectorRegisters(job, loops);
        this.rulePlans = new RulePlans(job, rules);
        this.movePlans = new MovePlans(job);
        this.memoryPlans = new MemoryPlans(job);
    }

    /** Whether it has a plan for this lane-wise operation, which then needs no expansion. */
    public static boolean takes(Instruction instruction, Legalization job) {
        return job.table().isNative(instruction.type())
                && (RulePlans.surelyTakes(instruction, RULES, job.target())
                        || new ExactFloatPlans(job).takes(instruction));
    }

    public void run() {
        Reassociation.run(job, rulePlans.knownBits());
        int firstEmitted = job.function().valueIdLimit();
        MutableList<Instruction> touching =
                job.instructionsInOrder().select(each -> mentions(each, Type.Vector.class::isInstance));
        touching.select(each -> isVector(each) && isBoolean(each)).forEach(vectors::noteMask);
        Map<Instruction, VectorPlan> planned = plan(touching);
        MutableList<VectorPlan> steps = touching.collectIf(planned::containsKey, planned::get);
        LaneOrderChoice baseWidths = new LaneOrderChoice(steps, vectors, loops, job.vectorBytes());
        Map<Instruction, RegisterGroup> phis = new LinkedHashMap<>();
        MutableList<Runnable> scalars = Lists.mutable.empty();
        for (VectorPlan step : steps) {
            Instruction instruction = step.instruction();
            PlanEmitter emitter =
                    new PlanEmitter(vectors, instruction, job.emitterBefore(instruction), baseWidths.of(step));
            ListIterable<Value> result = step.emission().emit(emitter);
            if (result.notEmpty() && isVector(instruction)) {
                RegisterGroup group = new RegisterGroup(
                        emitter.order().withBaseWidth(emitter.order().baseWidth() / step.ways()), result);
                vectors.define(instruction, group);
                remarkOnOrder(instruction, group.order());
                if (instruction.is(Opcode.PHI)) {
                    phis.put(instruction, group);
                }
            } else if (result.notEmpty()) {
                scalars.add(() -> instruction.replaceUsesWith(result.getOnly()));
            }
        }
        phis.forEach(this::connect);
        // Plans hold the old scalars, so these are replaced last. A later one may stand for an earlier one.
        scalars.reverseForEach(Runnable::run);
        touching.reject(this::stays).forEach(Instruction::erase);
        VectorRewrites.fuse(job, firstEmitted);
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
            case LOAD, STORE -> memoryPlans.plain(instruction);
            case SHUFFLEVECTOR, EXTRACTELEMENT, INSERTELEMENT, BITCAST, PHI, FREEZE -> movePlans.plan(instruction);
            default -> instruction.has(IntrinsicTrait.MASKED) ? memoryPlans.masked(instruction) : laneWise(instruction);
        };
    }

    private VectorPlan laneWise(Instruction instruction) {
        if (instruction.is(Opcode.SELECT) && !isVector(instruction.operand(0))) {
            return movePlans.plan(instruction);
        }
        VectorPlan plan = rulePlans.plan(instruction);
        ExactFloatPlans floats = new ExactFloatPlans(job);
        if (plan == null && !floats.takes(instruction)) {
            throw new IllegalStateException(
                    IntrinsicTable.label(instruction.operator()) + " on " + instruction.type() + " was not expanded");
        }
        return plan == null ? floats.plan(instruction) : plan;
    }

    private boolean stays(Instruction instruction) {
        return job.isPinned(instruction) || (LegalForm.isBoundary(instruction) && !LegalForm.isLowered(instruction));
    }

    /** Gives an instruction that stays, such as a call, its operands as whole registers, pairs and predicates. */
    private VectorPlan handOver(Instruction instruction) {
        Predicate<Value> isHandedOver = operand -> isVector(operand)
                && form.isLegal(operand.type())
                && !(operand instanceof Constant && form.isRegister(operand.type()))
                && !(operand instanceof Argument)
                && !(operand instanceof Instruction maker && stays(maker));
        return VectorPlan.inSequence(instruction, instruction.operands().select(isHandedOver::test), emitter -> {
            instruction.operands().forEachWithIndex((operand, index) -> {
                if (isHandedOver.test(operand)) {
                    RegisterGroup group = isBoolean(operand) ? emitter.read(operand, 1) : emitter.read(operand);
                    instruction.setOperand(
                            index,
                            form.isPair(operand.type())
                                    ? emitter.hvx().combine(group.get(1), group.get(0))
                                    : group.get(0));
                }
            });
            return Lists.fixedSize.empty();
        });
    }

    private void connect(Instruction phi, RegisterGroup group) {
        Map<Block, RegisterGroup> incoming = new HashMap<>();
        phi.blocks().forEachWithIndex((from, entry) -> {
            PlanEmitter emitter = new PlanEmitter(
                    vectors,
                    phi,
                    job.emitterBefore(from.terminator()),
                    group.order().baseWidth());
            RegisterGroup given = incoming.computeIfAbsent(
                    from,
                    block -> emitter.read(phi.operand(entry), group.order().width()));
            group.registers().forEachWithIndex((register, index) -> ((Instruction) register)
                    .addIncoming(given.get(index), from));
        });
    }

    private void remarkOnOrder(Instruction instruction, LaneOrder order) {
        if (order.ways() > 1 && !isBoolean(instruction) && !Vectors.isAnyWidth(instruction)) {
            job.remark(
                    instruction,
                    instruction.type()
                            + (order.ways() == 2 ? " is kept as even and odd lanes" : " is kept as every fourth lane"));
        }
    }
}
