package hvx.codegen.shuffle;

import hvx.codegen.shuffle.route.Circuit;
import hvx.codegen.shuffle.route.CircuitEmitter;
import hvx.codegen.shuffle.route.Cost;
import hvx.codegen.shuffle.route.GroupRouter;
import hvx.codegen.shuffle.route.RegisterBytes;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Instruction;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.iterator.IntIterator;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;

/** The instructions that are to replace the shuffles of one block, and their cost. */
record BlockPlan(Circuit circuit, ListIterable<Root> roots, int cost) {
    /** A value to replace, what it does, and the nodes for its registers. */
    record Root(Instruction value, String kind, IntList registers) {}

    /** Folds each chain of shuffles into one, unless its steps one by one are cheaper, as a network's may be. */
    static BlockPlan of(Block block, int vectorBytes) {
        Origins leaves = new Origins(new Circuit(vectorBytes));
        Tracer tracer = new Tracer(block, leaves, true);
        BlockPlan folded = of(tracer, leaves);
        if (!tracer.hasChains() || folded.cost <= tracer.workingSteps() * Cost.ALU) {
            return folded;
        }
        Origins apart = new Origins(new Circuit(vectorBytes));
        BlockPlan stepwise = of(new Tracer(block, apart, false), apart);
        return stepwise.cost < folded.cost ? stepwise : folded;
    }

    private static BlockPlan of(Tracer tracer, Origins leaves) {
        ListIterable<Instruction> values = tracer.roots();
        if (values.isEmpty()) {
            return new BlockPlan(leaves.circuit(), Lists.immutable.empty(), 0);
        }
        ListIterable<MutableList<RegisterBytes>> wanted =
                values.collect(value -> leaves.registers(tracer.origins(value)));
        IntList nodes = new GroupRouter(leaves.circuit()).route(wanted.flatCollect(each -> each));
        MutableList<Root> roots = Lists.mutable.empty();
        IntIterator next = nodes.intIterator();
        values.forEachWithIndex((value, index) -> {
            int width = Origins.bytes(Type.scalarOf(value.type()));
            String kind = ShufflePattern.of(tracer.origins(value), width, leaves.circuit())
                    .map(ShufflePattern::kind)
                    .orElse("permutation of bytes");
            roots.add(
                    new Root(value, kind, wanted.get(index).collectInt(each -> next.next(), IntLists.mutable.empty())));
        });
        return new BlockPlan(leaves.circuit(), roots, leaves.circuit().cost(nodes));
    }

    void apply(PassContext context) {
        CircuitEmitter emitter = new CircuitEmitter(circuit);
        ListIterable<Value> replacements = roots.collect(root -> {
            context.remark(
                    root.value, root.kind + " of " + root.value.type() + ": " + emitter.describe(root.registers));
            return emitter.emit(root.registers, root.value.type(), HvxOps.before(root.value, context.target()));
        });
        // From the last on, as one root may be the replacement of a later one.
        for (int index = roots.size() - 1; index >= 0; index--) {
            roots.get(index).value.replaceUsesWith(replacements.get(index));
        }
    }
}
