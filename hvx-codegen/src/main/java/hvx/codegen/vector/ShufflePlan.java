package hvx.codegen.vector;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;

import hvx.codegen.shuffle.route.Circuit;
import hvx.codegen.shuffle.route.CircuitEmitter;
import hvx.codegen.shuffle.route.GroupRouter;
import hvx.codegen.shuffle.route.RegisterBytes;
import hvx.core.emit.HvxOps;
import hvx.core.emit.Vectors;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.primitive.ImmutableIntList;

/** A shuffle. Most that are left by now are splats or only name whole registers; the rest go to the router. */
record ShufflePlan(Instruction shuffle, ImmutableIntList picked, int present) {
    static VectorPlan plan(Instruction shuffle, int vectorBytes) {
        if (Shapes.splatted(shuffle).isPresent()) {
            return VectorPlan.inSequence(shuffle, Lists.fixedSize.empty(), emitter -> {
                Value scalar = emitter.word(Shapes.splatted(shuffle).orElseThrow());
                return Lists.fixedSize.of(emitter.hvx().splat(bits(shuffle), scalar));
            });
        }
        int ways = Vectors.dealtWays(shuffle, vectorBytes * Byte.SIZE / bits(shuffle));
        if (ways > 1) {
            return new VectorPlan(
                    shuffle, shuffle.operands().take(1), false, ways, emitter -> emitter.read(shuffle.operand(0))
                            .registers());
        }
        ShufflePlan step =
                new ShufflePlan(shuffle, shuffle.detail(Detail.Indices.class).values(), lanes(shuffle.operand(0)));
        ListIterable<Value> used = shuffle.operands()
                .collectWithIndex(
                        (operand, index) -> step.reads(index) ? operand : new Constant.Poison(operand.type()));
        return VectorPlan.inSequence(shuffle, used, emitter -> step.emit(used.collect(emitter::read), emitter));
    }

    private boolean reads(int operand) {
        return picked.anySatisfy(index -> index >= 0 && index / present == operand);
    }

    private ListIterable<Value> emit(ListIterable<RegisterGroup> operands, PlanEmitter emitter) {
        ListIterable<Optional<Value>> named =
                listOf(emitter.order().count(), register -> named(register, operands, emitter));
        return named.allSatisfy(Optional::isPresent) ? named.collect(Optional::orElseThrow) : routed(operands, emitter);
    }

    /** The register of an operand that has all the lanes of this one in their places. */
    private Optional<Value> named(int register, ListIterable<RegisterGroup> operands, PlanEmitter emitter) {
        int perRegister = emitter.order().perRegister();
        Value found = null;
        for (int position = 0; position < perRegister; position++) {
            int index = indexAt(register * perRegister + position);
            if (index >= 0) {
                Value holder = operands.get(index / present).get(index % present / perRegister);
                if (index % present % perRegister != position || (found != null && !found.equals(holder))) {
                    return Optional.empty();
                }
                found = holder;
            }
        }
        return Optional.of(found == null ? emitter.hvx().zero() : found);
    }

    private ListIterable<Value> routed(ListIterable<RegisterGroup> operands, PlanEmitter emitter) {
        HvxOps hvx = emitter.hvx();
        int size = hvx.vectorBytes();
        int width = emitter.order().width();
        Circuit circuit = new Circuit(size);
        IntUnaryOperator originOfByte = at -> {
            int index = indexAt(at / width);
            if (index < 0) {
                return RegisterBytes.ANY;
            } else if (shuffle.operand(index / present) instanceof Constant constant) {
                return RegisterBytes.constant(Numbers.lane(constant, index % present)
                                .shiftRight(at % width * Byte.SIZE)
                                .intValue()
                        & 0xff);
            }
            int from = index % present * width + at % width;
            return circuit.originOf(operands.get(index / present).get(from / size)) + from % size;
        };
        CircuitEmitter wires = new CircuitEmitter(circuit);
        return new GroupRouter(circuit)
                .route(listOf(
                        emitter.order().count(),
                        register -> RegisterBytes.of(size, at -> originOfByte.applyAsInt(register * size + at))))
                .collect(node -> wires.emit(IntLists.immutable.of(node), hvx.registerType(), hvx))
                .collect(register -> register.isUndefined() ? hvx.zero() : register);
    }

    /** Negative for a lane that does not matter. */
    private int indexAt(int lane) {
        int index = lane < picked.size() ? picked.get(lane) : -1;
        return index >= 0 && shuffle.operand(index / present).isUndefined() ? -1 : index;
    }
}
