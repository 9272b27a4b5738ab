package hvx.codegen.regalloc;

import static java.util.Objects.requireNonNull;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Forms;
import hvx.codegen.mir.Liveness;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.core.graph.ControlFlow;
import java.util.BitSet;
import java.util.List;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Shows that a pass which only moves values, as phi elimination and register allocation do, leaves each op reading
 * what it read before, on every path. It runs the function from before the pass and from after it side by side, on
 * symbols, until what is known at each block no longer shrinks. The idea is that of regalloc2's checker.
 *
 * <p>The pass may rename registers, and add and drop copies, constants and spill code. Blocks and other ops stay.
 */
public final class ValueChecker {
    private record Original(ListIterable<Phi> phis, ListIterable<Op> ops) {}

    private final MachineFunction function;
    private final ListIterable<MachineBlock> order;
    private final Liveness liveness;
    private final MutableMap<MachineBlock, Original> originals = Maps.mutable.empty();
    private final MutableMap<MachineBlock, ValuePlaces> atStart = Maps.mutable.empty();
    private final MutableList<String> problems = Lists.mutable.empty();

    private ValueChecker(MachineFunction function) {
        ControlFlow<MachineBlock> flow = function.controlFlow();
        this.function = function;
        this.order = flow.reversePostOrder();
        this.liveness = new Liveness(function, flow);
        for (MachineBlock block : order) {
            block.setOps(block.ops().collectWithIndex((op, index) -> op.numbered(index)));
            originals.put(block, new Original(block.phis().toList(), block.ops().toList()));
        }
    }

    /** Remembers the function as it is before the pass. */
    public static ValueChecker before(MachineFunction function) {
        return new ValueChecker(function);
    }

    /** What the pass has broken; nothing, if it kept every value. */
    public List<String> problems() {
        MutableMap<MachineBlock, Integer> position = Maps.mutable.empty();
        order.forEachWithIndex(position::put);
        atStart.put(function.entry(), ValuePlaces.atEntry());
        BitSet pending = BitSet.valueOf(new long[] {1});
        for (int next = 0; next >= 0 && problems.isEmpty(); next = pending.nextSetBit(0)) {
            pending.clear(next);
            MachineBlock block = order.get(next);
            ValuePlaces atEnd = run(block, requireNonNull(atStart.get(block)).copy());
            block.successors().distinct().each(successor -> {
                if (enter(block, successor, atEnd)) {
                    pending.set(requireNonNull(position.get(successor)));
                }
            });
        }
        return problems;
    }

    private ValuePlaces run(MachineBlock block, ValuePlaces held) {
        MutableList<Op> rewritten = block.ops();
        int next = 0;
        for (Op old : original(block).ops()) {
            if (OpMoves.isPlain(old)) {
                held.moveOld(OpMoves.plain(old));
                continue;
            }
            while (next < rewritten.size() && isAdded(rewritten.get(next))) {
                runAdded(rewritten.get(next++), block, held);
            }
            if (next == rewritten.size() || !isSame(old, rewritten.get(next))) {
                problems.add("'" + old + "' is missing from its place in " + block);
                break;
            }
            runTogether(old, rewritten.get(next++), block, held);
        }
        return held;
    }

    private static boolean isAdded(Op op) {
        return OpMoves.isPlain(op) || op.number() == Op.UNNUMBERED;
    }

    private static boolean isSame(Op old, Op rewritten) {
        return old.number() == rewritten.number() && old.is(rewritten.form());
    }

    private void runAdded(Op op, MachineBlock block, ValuePlaces held) {
        OpMoves.added(op, function.target(), held)
                .ifPresentOrElse(held::moveNew, () -> problems.add("'" + op + "' in " + block + " is no move"));
    }

    private void runTogether(Op old, Op rewritten, MachineBlock block, ValuePlaces held) {
        for (int index = 0; index < old.uses().size(); index++) {
            Reg wanted = old.uses().get(index);
            Reg read = rewritten.uses().get(index);
            for (int part = 0; part < wanted.units(); part++) {
                if (!held.holds(read.part(part), wanted.part(part))) {
                    problems.add("'" + rewritten + "' in " + block + " was '" + old + "', but " + read.part(part)
                            + " may not hold " + wanted.part(part));
                }
            }
        }
        if (old.isCall()) {
            held.clobberCallerSaved();
        }
        for (int index = 0; index < old.defs().size(); index++) {
            Reg result = old.defs().get(index);
            for (int part = 0; part < result.units(); part++) {
                held.define(rewritten.defs().get(index).part(part), result.part(part));
            }
        }
    }

    /** Returns whether less is known at the start of the target than before. */
    private boolean enter(MachineBlock from, MachineBlock to, ValuePlaces atEnd) {
        MutableList<OpMoves.Move> phis = Lists.mutable.empty();
        for (Phi phi : original(to).phis()) {
            Arg input = requireNonNull(phi.inputs().get(from));
            phis.addAll(
                    input instanceof Reg reg
                            ? OpMoves.between(phi.result(), reg)
                            : OpMoves.plain(Op.of(Forms.MOVE_IMMEDIATE, phi.result(), input)));
        }
        ValuePlaces arriving = atEnd.onEdge(liveness.liveIn(to), phis);
        ValuePlaces known = atStart.putIfAbsent(to, arriving);
        return known == null || known.meet(arriving);
    }

    private Original original(MachineBlock block) {
        return requireNonNull(originals.get(block));
    }
}
