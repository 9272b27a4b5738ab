package hvx.align.recast;

import static java.util.Objects.requireNonNull;

import hvx.align.address.Span;
import hvx.align.nest.Entry;
import hvx.align.nest.Lockstep;
import hvx.align.nest.Nest;
import hvx.align.nest.Reference;
import hvx.core.analysis.Effect;
import hvx.core.analysis.Linear;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.partition.list.PartitionList;
import org.eclipse.collections.api.set.SetIterable;

/**
 * Turns {@code for k: for j: out[j] += ...} into {@code for j: for k}, with each element of {@code out} in a register. The loop
 * over {@code j} can then be vectorized as an outer one.
 *
 * @param updates the loads and stores of those elements
 */
record Interchange(Nest outer, Nest inner, ListIterable<Reference> updates, Lockstep tests) {
    static Optional<Supplier<Tryout>> plan(Nest outer) {
        ListIterable<Loop<Block>> children = outer.loop().children();
        if (children.size() != 1
                || children.getOnly().blocks().size() != 1
                || outer.tripCount(outer.loop()).isEmpty()
                || outer.tripCount(children.getOnly()).isEmpty()) {
            return Optional.empty();
        }
        Nest inner = new Nest(children.getOnly(), outer.analyses());
        ListIterable<Reference> all = Reference.all(outer);
        SetIterable<Linear> stored = all.select(Reference::isStore)
                .collect(each -> each.address().symbolic())
                .toSet();
        PartitionList<Reference> parts =
                all.partition(each -> stored.contains(each.address().symbolic()));
        ListIterable<Reference> updates = parts.getSelected();
        return stored.size() == 1 && areUpdates(updates, outer, inner) && isPerfect(outer, inner)
                ? Optional.of(new Interchange(
                        outer, inner, updates, Lockstep.isolating(outer, updates, parts.getRejected()))::make)
                : Optional.empty();
    }

    /** Whether each inner iteration has elements of its own, the same in each outer iteration, which it loads and then stores. */
    private static boolean areUpdates(ListIterable<Reference> updates, Nest outer, Nest inner) {
        Reference first = updates.getFirst();
        long step = Math.abs((long) inner.step(first.pointer())
                .map(Linear::asConstant)
                .orElse(OptionalInt.empty())
                .orElse(0));
        Span element = updates.collect(Reference::span).reduce(Span::hull).orElseThrow();
        return first.address().step(outer.loop()).equals(Linear.of(0))
                && outer.isFixed(first.address().atStartOf(inner.loop()))
                && element.length() <= step
                && updates.allSatisfy(each -> inner.defines(each.access())
                        && outer.isKnownOnEntry(each.pointer())
                        && each.type().equals(first.type())
                        && (each.address().constant() - first.address().constant()) % each.size() == 0
                        && !updates.detect(other -> other.address().equals(each.address()))
                                .isStore()
                        && updates.anySatisfy(
                                other -> other.isStore() && other.address().equals(each.address())));
    }

    /** Whether the outer loop only counts and prepares the inner, which runs in all of its iterations or in none. */
    private static boolean isPerfect(Nest outer, Nest inner) {
        return outer.instructions().noneSatisfy(outer::isReadAfterward)
                && inner.header().phis().allSatisfy(phi -> inner.step(phi)
                        .filter(outer::isFixed)
                        .isPresent())
                && outer.header().phis().allSatisfy(phi -> outer.step(phi).isPresent())
                && outer.instructions().reject(inner::defines).allSatisfy(each -> onlyPrepares(each, outer, inner));
    }

    private static boolean onlyPrepares(Instruction each, Nest outer, Nest inner) {
        boolean leadsIn = leadsIn(each.block(), inner);
        return switch (each.opcode()) {
            case PHI -> outer.isHeaderPhi(each) || !leadsIn;
            case BR ->
                each.operandCount() == 0
                        || each.block().equals(outer.latch())
                        || (leadsIn && !outer.defines(each.operand(0)));
            case STORE, SWITCH -> false;
            default -> true;
        };
    }

    private static boolean leadsIn(Block block, Nest inner) {
        return !inner.contains(block) && inner.analyses().dominators().dominates(block, inner.header());
    }

    private Tryout make() {
        Entry entry = Entry.open(outer);
        Builder across = entry.newBlockLike(inner.header());
        Builder along = entry.newBlockLike(outer.header());
        Builder end = entry.newBlock("interchanged");
        Builder exit = entry.newBlock("end");
        Instruction column = across.phi(Type.I32);
        Instruction row = along.phi(Type.I32);

        MutableMap<Linear, Value> elements = Maps.mutable.empty();
        ListIterable<Reference> loads = updates.distinctBy(Reference::address);
        ListIterable<Value> pointers = loads.collect(load -> Nest.advanced(
                entry.first().value(load.pointer()),
                across.mul(column, entry.emit(inner.step(load.pointer()).orElseThrow())),
                across));
        ListIterable<Instruction> sums = loads.collectWithIndex((load, at) -> {
            Instruction sum = along.phi(load.type());
            sum.addIncoming(across.copy(load.access(), Lists.fixedSize.of(pointers.get(at))), across.block());
            elements.put(load.address(), sum);
            return sum;
        });
        across.jump(along.block());
        emitBody(entry, along, row, column, elements);
        loads.forEachWithIndex((load, at) -> {
            Value last = requireNonNull(elements.get(load.address()));
            sums.get(at).addIncoming(last, along.block());
            end.copy(
                    updates.detect(each -> each.isStore() && each.address().equals(load.address()))
                            .access(),
                    Lists.fixedSize.of(last, pointers.get(at)));
        });
        Stretch.close(row, entry.trips(outer.loop()), across.block(), along, end.block());
        Stretch.close(column, entry.trips(inner.loop()), entry.ir().block(), end, exit.block())
                .setAttachments(inner.latch().terminator().attachments());
        entry.leave(exit, value -> value);
        Builder ir = entry.ir();
        entry.close(ir.freeze(ir.select(reachesInner(ir), tests.emit(entry), Constant.FALSE)), across.block());
        return Tryout.of(entry, across.block());
    }

    private void emitBody(Entry entry, Builder ir, Value row, Value column, MutableMap<Linear, Value> elements) {
        MutableMap<Value, Value> made = Maps.mutable.empty();
        UnaryOperator<Value> value = each -> made.getOrDefault(each, each);
        for (Instruction each :
                outer.instructions().select(some -> inner.defines(some) || leadsIn(some.block(), inner))) {
            Reference update = updates.detect(reference -> reference.access().equals(each));
            if (update != null && update.isStore()) {
                elements.put(update.address(), value.apply(each.operand(0)));
            } else if (update != null) {
                made.put(each, requireNonNull(elements.get(update.address())));
            } else if (each.is(Opcode.PHI)) {
                made.put(
                        each,
                        !inner.defines(each)
                                ? entry.valueIn(row, each, ir)
                                : Nest.advanced(
                                        value.apply(each.incoming(
                                                outer.sources(inner.header()).getOnly())),
                                        ir.mul(
                                                column,
                                                entry.emit(inner.step(each).orElseThrow())),
                                        ir));
            } else if (!each.is(Opcode.BR) && Effect.of(each) != Effect.ANNOTATION) {
                made.put(each, ir.copy(each, each.operands().collect(value::apply)));
            }
        }
    }

    private Value reachesInner(Builder ir) {
        return outer.blocks()
                .select(block -> leadsIn(block, inner))
                .collect(Block::terminator)
                .select(branch -> branch.operandCount() > 0)
                .collect(branch -> leadsIn(branch.blocks().getFirst(), inner)
                                || inner.contains(branch.blocks().getFirst())
                        ? branch.operand(0)
                        : ir.not(branch.operand(0)))
                .injectInto((Value) Constant.TRUE, (all, each) -> ir.select(all, each, Constant.FALSE));
    }
}
