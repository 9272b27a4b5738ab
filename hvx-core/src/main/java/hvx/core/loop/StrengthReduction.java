package hvx.core.loop;

import hvx.core.analysis.Effect;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.Linear;
import hvx.core.analysis.LinearTerm;
import hvx.core.graph.Dominators;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.api.set.SetIterable;
import org.eclipse.collections.impl.factory.Multimaps;

/**
 * Gives each stream of accesses in an innermost loop a pointer of its own, which every iteration advances. Each access
 * is then that pointer plus an offset which its instruction can hold, and the arithmetic on indices dies.
 *
 * <pre>
 * load (a + 4 * i + 128)     becomes     p = phi [a + 4 * first i + 128], [p + 4 * step of i];  load p
 * </pre>
 */
public final class StrengthReduction {
    /** More would not stay in registers. */
    private static final int MOST_POINTERS = 16;

    /** Beyond so many, rows take their addresses from each other. Outside inner loops none has a pointer of its own anyway. */
    private static final int MOST_ROWS = 12;

    private static final int MOST_ROWS_ELSEWHERE = 6;

    private static final int LEAST_VECTOR_OFFSET = -8;
    private static final int VECTOR_OFFSETS = 16;
    private static final int SCALAR_REACH = 1000;

    private record Reference(Instruction access, int operand, Linear address, Linear step) {}

    private record Survivor(Instruction value, Linear address) {}

    private record Pointer(Instruction phi, Linear address) {}

    private final LoopShape shape;
    private final FirstIteration first;
    private final int vectorBytes;
    private final MutableList<Reference> references = Lists.mutable.empty();
    private final MutableList<Survivor> survivors = Lists.mutable.empty();
    private final MutableList<Pointer> pointers = Lists.mutable.empty();

    private StrengthReduction(LoopShape shape, Inductions analyses, int vectorBytes) {
        this.shape = shape;
        this.first = shape.firstIteration(analyses.loops());
        this.vectorBytes = vectorBytes;
    }

    public static void run(Function function, int vectorBytes) {
        Inductions analyses = Inductions.of(function);
        MutableListMultimap<Loop<Block>, Block> blocks = Multimaps.mutable.list.empty();
        for (Block block : analyses.flow().reversePostOrder()) {
            Optional.ofNullable(analyses.loops().around(block)).ifPresent(loop -> blocks.put(loop, block));
        }
        ListIterable<AddressChains> chains = analyses.flow().reversePostOrder().collect(block -> {
            Loop<Block> loop = analyses.loops().around(block);
            return new AddressChains(block, loop != null && loop.isInnermost() ? MOST_ROWS : MOST_ROWS_ELSEWHERE);
        });
        SetIterable<Instruction> followers =
                chains.flatCollect(AddressChains::followers).toSet();
        MutableList<StrengthReduction> plans = Lists.mutable.empty();
        for (Loop<Block> loop : analyses.loops()
                .all()
                .select(each -> blocks.get(each).size() == each.blocks().size())) {
            LoopShape.of(loop, analyses.flow(), analyses.loops()).ifPresent(shape -> {
                plans.add(new StrengthReduction(shape, analyses, vectorBytes));
                plans.getLast().plan(blocks.get(loop).flatCollect(Block::instructions), analyses.evolution());
            });
        }
        for (StrengthReduction plan : plans) {
            plan.references.reject(each -> followers.contains(each.access())).each(plan::rewrite);
            plan.survivors.each(survivor -> plan.handOver(survivor, analyses.dominators()));
        }
        chains.each(AddressChains::apply);
    }

    private void plan(ListIterable<Instruction> body, Evolution evolution) {
        if (body.anySatisfy(each -> each.is(Opcode.CALL) && each.callee().isPresent() && !isIntrinsic(each))) {
            return;
        }
        for (Instruction phi : shape.loop().header().phis().select(each -> each.type() instanceof Type.Pointer)) {
            pointers.add(new Pointer(phi, evolution.of(phi)));
        }
        for (Instruction value : body) {
            if (!value.users().allSatisfy(first::isInside)
                    && evolution.constantStep(value, shape.loop()).orElse(0) != 0
                    && Layout.bits(value.type()) == Integer.SIZE) {
                survivors.add(new Survivor(value, evolution.of(value)));
            }
        }
        for (Instruction access : body.select(StrengthReduction::isAccess)) {
            Value pointer = Effect.pointers(access).getFirst();
            Linear address = evolution.of(pointer);
            evolution
                    .step(address, shape.loop())
                    .filter(step -> !step.equals(Linear.of(0)) && first.canCompute(pointer))
                    .filter(step ->
                            step.terms().allSatisfy(term -> first.canCompute(((LinearTerm.Symbol) term).value())))
                    .map(step -> new Reference(access, access.operands().lastIndexOf(pointer), address, step))
                    .ifPresent(references::add);
        }
    }

    private static boolean isIntrinsic(Instruction call) {
        return call.callsIntrinsic();
    }

    private static boolean isAccess(Instruction instruction) {
        Effect effect = Effect.of(instruction);
        return (effect == Effect.READ || effect == Effect.WRITE)
                && (!instruction.is(Opcode.CALL) || instruction.callsHvx());
    }

    private void rewrite(Reference reference) {
        Pointer pointer = pointers.detect(each -> reaches(each, reference));
        if (pointer == null && pointers.size() < MOST_POINTERS && !isComputedAnyway(reference)) {
            pointer = start(reference);
            pointers.add(pointer);
        }
        if (pointer != null) {
            int offset = reference.address().constant() - pointer.address().constant();
            Instruction access = reference.access();
            access.setOperand(reference.operand(), Builder.before(access).offset(pointer.phi(), offset));
        }
    }

    /** Whether the loop chooses between this address and another, and so would keep it beside a new pointer. */
    private boolean isComputedAnyway(Reference reference) {
        return reference.access().operand(reference.operand()) instanceof Instruction address
                && address.users().anySatisfy(user -> user.is(Opcode.SELECT) && first.isInside(user));
    }

    /** Code after the loop takes an address from the pointer that has just been advanced, so that no other lives on. */
    private void handOver(Survivor survivor, Dominators<Block> dominators) {
        Instruction value = survivor.value();
        Pointer pointer = pointers.detect(each -> each.phi().type().equals(Type.PTR)
                && each.address().coefficients().equals(survivor.address().coefficients()));
        if (pointer == null || !(value.type().equals(Type.PTR) || value.type().equals(Type.I32))) {
            return;
        }
        Value next = pointer.phi().incoming(shape.latch());
        int offset = survivor.address().constant()
                - pointer.address().constant()
                - pointer.address().step(shape.loop()).constant();
        for (Instruction user : value.users().reject(first::isInside).distinct()) {
            for (int index = 0; index < user.operandCount(); index++) {
                Instruction place =
                        user.is(Opcode.PHI) ? user.blocks().get(index).terminator() : user;
                if (user.operand(index).equals(value)
                        && dominators.dominates(shape.latch(), place.block())
                        && (offset == 0 || !first.isInside(place))) {
                    Value address = Builder.before(place).offset(next, offset);
                    user.setOperand(
                            index,
                            value.type().equals(Type.PTR)
                                    ? address
                                    : Builder.before(place).address(address));
                }
            }
        }
    }

    private boolean reaches(Pointer pointer, Reference reference) {
        Instruction access = reference.access();
        int offset = reference.address().constant() - pointer.address().constant();
        if (!pointer.address().coefficients().equals(reference.address().coefficients())
                || !pointer.phi()
                        .type()
                        .equals(access.operand(reference.operand()).type())) {
            return false;
        }
        long size = access.is(Opcode.CALL) ? vectorBytes : Layout.storeSize(access.accessedType());
        if (size == 0 || offset % size != 0) {
            return false;
        }
        long index = offset / size;
        return size < vectorBytes
                ? Math.abs(index) < SCALAR_REACH
                : index >= LEAST_VECTOR_OFFSET && index < LEAST_VECTOR_OFFSET + VECTOR_OFFSETS;
    }

    private Pointer start(Reference reference) {
        Value address = reference.access().operand(reference.operand());
        Builder ahead = shape.ahead();
        Value step = Constant.i32(reference.step().constant());
        for (LinearTerm term : reference.step().terms()) {
            Value stride =
                    ahead.cast(Opcode.TRUNC, ahead.address(first.value(((LinearTerm.Symbol) term).value())), Type.I32);
            step = ahead.add(ahead.mul(stride, reference.step().coefficient(term)), step);
        }
        Instruction phi =
                Builder.atEndOf(shape.loop().header(), reference.access()).phi(address.type());
        phi.addIncoming(first.value(address), shape.preheader());
        phi.addIncoming(Builder.before(shape.latch().terminator()).offset(phi, step), shape.latch());
        return new Pointer(phi, reference.address());
    }
}
