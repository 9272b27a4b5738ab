package hvx.codegen.regalloc;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.core.isa.Operand;
import java.util.BitSet;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntIntMaps;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableIntIntMap;

/**
 * Turns phis, tied operands and pair building into copies of single registers, then coalesces the copies. Each phi gets
 * a register of its own that lives on its edges alone, so no edge needs splitting (Sreedhar et al., SAS 1999). Units
 * that hold one value never interfere (Boissinot et al., CGO 2009).
 */
public final class SsaDestruction {
    private final MachineFunction function;
    private final MutableIntIntMap values = IntIntMaps.mutable.empty();
    private final BitSet undefined = new BitSet();

    private SsaDestruction(MachineFunction function) {
        this.function = function;
    }

    public static void run(MachineFunction function) {
        SsaDestruction pass = new SsaDestruction(function);
        function.controlFlow().reversePostOrder().each(pass::lowerOps);
        int firstOnEdges = function.unitLimit();
        function.blocks().each(pass::lowerPhis);
        Coalescer.run(function, pass::valueOf, firstOnEdges);
    }

    private int valueOf(int unit) {
        return values.getIfAbsent(unit, unit);
    }

    private void lowerOps(MachineBlock block) {
        MutableList<Op> lowered = Lists.mutable.empty();
        for (Op op : block.ops()) {
            // Inline assembly may exchange the halves of a physical pair, which two copies would not do.
            if (op.isCombine() && !op.isPinned()) {
                define(op.defs().get(0).low(), op.uses().get(1), op, lowered);
                define(op.defs().get(0).high(), op.uses().get(0), op, lowered);
            } else if (op.isUndefined() && op.defs().get(0).isVirtual()) {
                Reg reg = op.defs().get(0);
                undefined.set(reg.unit(), reg.unit() + reg.units());
                lowered.add(op);
            } else {
                lowered.add(untie(op, lowered));
            }
        }
        block.setOps(lowered);
    }

    private void define(Reg half, Reg source, Op combine, MutableList<Op> into) {
        if (half.isVirtual() && source.isVirtual()) {
            values.put(half.unit(), valueOf(source.unit()));
        }
        int first = into.size();
        copy(half, source, into);
        into.set(first, into.get(first).from(combine.origin()));
    }

    private Op untie(Op op, MutableList<Op> into) {
        Op untied = op;
        for (Operand operand : op.form().operands()) {
            if (op.arg(operand) instanceof Arg.Tied tied && !tied.result().equals(tied.input())) {
                copy(tied.result(), tied.input(), into);
                untied = untied.with(operand, new Arg.Tied(tied.result(), tied.result()));
            }
        }
        return untied;
    }

    private void lowerPhis(MachineBlock block) {
        MutableList<Op> atTop = Lists.mutable.empty();
        for (Phi phi : readersFirst(block)) {
            Reg onEdges = function.newReg(phi.result().type());
            for (int part = 0; part < onEdges.units(); part++) {
                values.put(onEdges.unit() + part, phi.result().unit() + part);
            }
            copy(phi.result(), onEdges, atTop);
            phi.inputs().forEach((from, value) -> {
                MutableList<Op> atEnd = Lists.mutable.empty();
                if (value instanceof Reg source) {
                    copy(onEdges, source, atEnd);
                } else {
                    atEnd.add(Op.of(Forms.MOVE_IMMEDIATE, onEdges, value));
                }
                atEnd.each(from::add);
            });
        }
        block.ops().addAll(0, atTop);
        block.phis().clear();
    }

    /** A phi that takes another's old value is served before that one is overwritten, so both can be coalesced. */
    private static MutableList<Phi> readersFirst(MachineBlock block) {
        MutableList<Phi> phis = block.phis();
        MutableIntIntMap indexOf = IntIntMaps.mutable.empty();
        phis.forEachWithIndex((phi, index) -> indexOf.put(phi.result().id(), index));
        MutableList<Phi> writersFirst = Lists.mutable.empty();
        BitSet taken = new BitSet();
        for (int start = phis.size() - 1; start >= 0; start--) {
            MutableList<Phi> chain = Lists.mutable.empty();
            for (int next = start; next >= 0 && !taken.get(next); ) {
                taken.set(next);
                chain.add(phis.get(next));
                next = -1;
                for (Arg input : chain.getLast().inputs().values()) {
                    next = input instanceof Reg reg ? indexOf.getIfAbsent(reg.id(), next) : next;
                }
            }
            writersFirst.addAll(chain.reverseThis());
        }
        return writersFirst.reverseThis();
    }

    private void copy(Reg to, Reg from, MutableList<Op> into) {
        for (int index = 0; index < to.units(); index++) {
            Reg source = from.part(index);
            into.add(undefined.get(source.unit()) ? Op.undefined(to.part(index)) : Op.copy(to.part(index), source));
        }
    }
}
