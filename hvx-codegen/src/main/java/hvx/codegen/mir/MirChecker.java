package hvx.codegen.mir;

import hvx.core.graph.ControlFlow;
import hvx.core.isa.Operand;
import hvx.core.packet.PacketChecker;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.MutableList;

/** Checks that machine IR is well formed: edges match exits, arguments fit operands, and definitions reach uses. */
public final class MirChecker {
    /** How far a function has come. */
    public enum Stage {
        SSA,
        /** Without phis, and with one register for each tied operand. */
        VIRTUAL,
        PHYSICAL,
        /** In packets, which no longer follow the blocks. */
        PACKED
    }

    private final Stage stage;
    private final MachineFunction function;
    private final ControlFlow<MachineBlock> flow;
    private final BitSet defined = new BitSet();
    private final MutableList<String> problems = Lists.mutable.empty();

    private MirChecker(MachineFunction function, Stage stage) {
        this.stage = stage;
        this.function = function;
        this.flow = function.controlFlow();
    }

    /** What is wrong with the function; nothing, if it is well formed. */
    public static List<String> problems(MachineFunction function, Stage stage) {
        if (stage == Stage.PACKED) {
            return function.packets().stream()
                    .flatMap(block -> block.bundles().stream())
                    .flatMap(bundle -> PacketChecker.check(
                                    bundle.packet(), function.target().cpu())
                            .stream()
                            .map(violation -> bundle.ops() + ": " + violation.message()))
                    .toList();
        }
        MirChecker checker = new MirChecker(function, stage);
        checker.flow.reversePostOrder().each(checker::check);
        checker.checkDefinitionsReachUses();
        return checker.problems;
    }

    private void check(MachineBlock block) {
        expect(block.exit() != MachineBlock.Exit.OPEN, block, "has no terminator");
        expect(hasItsSuccessors(block), block, "has the wrong number of successors");
        expect(stage == Stage.SSA || block.phis().isEmpty(), block, "still has phis");
        for (Phi phi : block.phis()) {
            define(phi.result(), phi);
            expect(flow.predecessors(block).allSatisfy(phi.inputs()::containsKey), phi, "misses a predecessor");
            for (Arg input : phi.inputs().values()) {
                RegClass type = input instanceof Reg reg ? reg.type() : RegClass.SCALAR;
                expect(type == phi.result().type(), phi, "mixes classes");
                expect(input instanceof Reg reg ? reg.isVirtual() : input instanceof Arg.Imm, phi, "takes %s", input);
            }
        }
        for (Op op : block.ops()) {
            op.defs().forEach(def -> define(def, op));
            expect(stage != Stage.PHYSICAL || !namesVirtual(op), op, "has a virtual register");
            expect(op.form().existsOn(function.target()), op, "is too new for the target");
            expect(!op.form().forwards(), op, "belongs in a packet");
            op.form().operands().forEach(operand -> check(op, operand));
        }
    }

    private static boolean hasItsSuccessors(MachineBlock block) {
        int count = block.successors().size();
        return switch (block.exit()) {
            case OPEN, LEAVE -> count == 0;
            case JUMP -> count == 1;
            case BRANCH, LOOP0, LOOP1 -> count == 2;
            case TABLE -> count > 0;
        };
    }

    private void check(Op op, Operand operand) {
        Arg arg = op.arg(operand);
        expect(!operand.isNew(), op, "belongs in a packet");
        if (arg instanceof Arg.Tied tied) {
            expect(operand.role().writes(), op, "does not write %s", operand.name());
            expect(fits(tied.result(), operand) && fits(tied.input(), operand), op, "cannot tie %s", tied);
            expect(stage == Stage.SSA || tied.result().equals(tied.input()), op, "needs one register for %s", tied);
        } else if (arg instanceof Reg reg) {
            expect(fits(reg, operand), op, "cannot take %s as %s", reg, operand.name());
            expect(operand.role() != Operand.Role.READ_WRITE || !reg.isVirtual(), op, "must tie %s", operand.name());
        } else {
            expect(!operand.kind().isRegister(), op, "needs a register as %s", operand.name());
            boolean fits = !(arg instanceof Arg.Imm imm) || operand.accepts(imm.value());
            expect(fits || operand.field().extendable(), op, "has no room for %s", arg);
        }
    }

    private static boolean namesVirtual(Op op) {
        return op.uses().stream().anyMatch(Reg::isVirtual) || op.defs().stream().anyMatch(Reg::isVirtual);
    }

    /** A narrow field names only some of the scalars. */
    private static boolean fits(Reg reg, Operand operand) {
        if (reg.type() == RegClass.SCALAR && !reg.isVirtual() && !operand.accepts(reg.number())) {
            return false;
        }
        return reg.type().kind() == operand.kind()
                || (reg.type() == RegClass.MODIFIER && operand.kind() == Operand.Kind.CONTROL);
    }

    private void define(Reg reg, Object by) {
        if (stage == Stage.SSA && reg.isVirtual()) {
            expect(reg.equals(function.reg(reg.id())), by, "defines half of a pair");
            expect(!defined.get(reg.id()), by, "defines %s again", reg);
            defined.set(reg.id());
        }
    }

    private void checkDefinitionsReachUses() {
        expect(flow.predecessors(function.entry()).isEmpty(), function.entry(), "is the entry, but has a predecessor");
        new Liveness(function, flow)
                .liveIn(function.entry())
                .select(unit -> unit >= Reg.FIRST_VIRTUAL_UNIT)
                .each(unit -> problems.add(function.reg(unit / 2) + " is used where it may not be defined"));
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not among our dependencies.
    private void expect(boolean holds, Object subject, String complaint, Object... details) {
        if (!holds) {
            problems.add("'" + subject + "' " + complaint.formatted(details));
        }
    }
}
