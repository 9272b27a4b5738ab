package hvx.codegen.optimize;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineBlock.Exit;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.OpEffect;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.codegen.schedule.Dependences;
import hvx.core.graph.ControlFlow;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Variant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Replaces a branch round a few loads and stores by guards on them, in SSA form. A guard that fails touches nothing. */
public final class Predication {
    private static final int MOST_OPS = 6;

    private final MachineFunction function;
    private final ControlFlow<MachineBlock> flow;

    private Predication(MachineFunction function) {
        this.function = function;
        this.flow = function.controlFlow();
    }

    /** Returns whether it removed a branch. The arms are left unreachable. */
    public static boolean run(MachineFunction function) {
        Predication pass = new Predication(function);
        return function.blocks().select(block -> block.exit() == Exit.BRANCH).count(pass::convert) > 0;
    }

    private boolean convert(MachineBlock head) {
        MutableList<MachineBlock> arms = head.successors().collect(next -> isArm(next) ? next : head);
        MutableList<MachineBlock> joins = head.successors()
                .collect(next -> isArm(next) ? next.successors().getOnly() : next);
        MachineBlock join = joins.getFirst();
        MutableList<Op> ops = arms.reject(head::equals).flatCollect(MachineBlock::body);
        if (!join.equals(joins.getLast())
                || head.tripCount() != null
                || ops.size() + join.phis().size() > MOST_OPS
                || ops.noneSatisfy(op -> OpEffect.of(op).touchesMemory())
                || join.phis().anySatisfy(phi -> phi.result().type() != RegClass.SCALAR)) {
            return false;
        }
        Reg test = head.terminator().uses().get(0);
        MutableList<Optional<Op>> guarded = Lists.mutable.empty();
        arms.forEachWithIndex((arm, side) -> {
            if (!arm.equals(head)) {
                arm.body().each(op -> guarded.add(guard(op, test, side == 1)));
            }
        });
        if (guarded.anySatisfy(Optional::isEmpty)) {
            return false;
        }
        guarded.each(op -> head.add(op.orElseThrow()));
        join.phis().each(phi -> choose(phi, head, test, arms));
        head.jump(join);
        return true;
    }

    private boolean isArm(MachineBlock block) {
        return block.exit() == Exit.JUMP
                && flow.predecessors(block).size() == 1
                && block.phis().isEmpty();
    }

    private void choose(Phi phi, MachineBlock head, Reg test, MutableList<MachineBlock> arms) {
        MutableList<Arg> inputs =
                arms.collect(arm -> requireNonNull(phi.inputs().get(arm)));
        Arg chosen = inputs.getFirst();
        if (!chosen.equals(inputs.getLast())) {
            inputs.replaceAll(input -> {
                Reg held = function.newReg(RegClass.SCALAR);
                head.add(input instanceof Reg reg ? Op.copy(held, reg) : Op.of(Forms.MOVE_IMMEDIATE, held, input));
                return held;
            });
            chosen = function.newReg(RegClass.SCALAR);
            head.add(Op.of(HexagonOp.C2_mux.form(), chosen, test, inputs.getFirst(), inputs.getLast()));
        }
        phi.add(head, chosen);
    }

    /** Harmless arithmetic needs no guard. */
    private Optional<Op> guard(Op op, Reg test, boolean negated) {
        OpEffect effect = OpEffect.of(op);
        if (op.isTied()
                || !op.defs().stream().allMatch(Reg::isVirtual)
                || (op.namesSlot() && effect != OpEffect.NONE)) {
            return Optional.empty();
        } else if (effect != OpEffect.LOAD && effect != OpEffect.STORE) {
            return Optional.of(op).filter(plain -> Dependences.canSpeculate(plain, effect));
        }

        List<Arg> args = new ArrayList<>(List.of(test));
        op.form().operands().forEach(operand -> args.add(op.arg(operand)));
        return op.form()
                .key()
                .with(Variant.PREDICATED)
                .with(Variant.NEGATED, negated)
                .find()
                .filter(form -> op.form().guard().isEmpty())
                .filter(form -> form.existsOn(function.target()) && fit(form, args))
                .map(form -> op.replacedBy(form, args.toArray(Arg[]::new)));
    }

    private static boolean fit(Form form, List<Arg> args) {
        for (Operand operand : form.operands()) {
            Arg arg = args.get(operand.index());
            if (!(arg instanceof Reg) && !(arg instanceof Arg.Imm imm && operand.accepts(imm.value()))) {
                return false;
            }
        }
        return true;
    }
}
