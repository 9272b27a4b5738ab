package hvx.align.loop;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.core.analysis.AccessOrder;
import hvx.core.emit.Vectors;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Instruction;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;

/**
 * The plan to give a loop of lane-wise work as many lanes as fill one register with its narrowest element. Four copies
 * on 96 bytes become three on 128, with no padding and no masked store; one on 512 bytes becomes four, which can be
 * re-rolled.
 *
 * @param work the first copy of the input's body, operands first
 * @param lanes those of each new copy
 */
public record Revectorizer(
        CountedLoop loop, AddressInfo info, Body input, ListIterable<Instruction> work, int lanes, int copies) {
    private static final int MOST_COPIES = 16;

    public static Optional<Revectorizer> plan(CountedLoop loop, AddressInfo info) {
        ListIterable<Instruction> effects = StreamFinder.effects(loop);
        ListIterable<Access> accesses = effects.select(AccessOrder::isPlain)
                .collect(each -> info.access(each).orElseThrow())
                .select(access ->
                        access.isVector() && loop.step(access.pointer()).orElse(0) > 0);
        if (accesses.size() < effects.size()
                || accesses.noneSatisfy(Access::isStore)
                || loop.results().notEmpty()) {
            return Optional.empty();
        }
        Body input = Body.of(Stream.among(accesses, loop));
        Access store = accesses.detect(Access::isStore);
        int given = Shapes.lanes(store.type());
        int unrolled = loop.step(store.pointer()).orElseThrow() / store.size();
        return Reroller.cut(loop, input, unrolled)
                .filter(one -> one.streams().allSatisfy(stream -> isDense(stream, given)))
                .flatMap(one -> laneWiseWork(loop, one))
                .flatMap(work -> {
                    int narrowest = work.collectInt(each -> Shapes.bits(each.accessedType()))
                            .select(bits -> bits >= Byte.SIZE)
                            .min();
                    int filling = info.target().vectorBytes() * Byte.SIZE / Integer.highestOneBit(narrowest);
                    int all = given * unrolled;
                    int lanes = all % filling == 0 ? filling : all;
                    return lanes != given && all <= MOST_COPIES * filling && mayLoadFirst(effects, loop, info)
                            ? Optional.of(new Revectorizer(loop, info, input, work, lanes, all / lanes))
                            : Optional.empty();
                });
    }

    /** Whether each access starts, in the next copy, where it ends in this one. */
    private static boolean isDense(Stream stream, int lanes) {
        return (!stream.isStore() || stream.members().size() == 1)
                && stream.members()
                        .allSatisfy(member -> member.size() == stream.step() && Shapes.lanes(member.type()) == lanes);
    }

    private static Optional<ListIterable<Instruction>> laneWiseWork(CountedLoop loop, Body one) {
        MutableSet<Value> needed = one.streams()
                .select(Stream::isStore)
                .<Value>collect(stream -> stream.leader().instruction())
                .toSet();
        for (Instruction each : loop.instructions().toReversed()) {
            if (needed.contains(each) && !loop.isInvariant(each)) {
                needed.addAllIterable(Vectors.vectorOperands(each));
            }
        }
        ListIterable<Instruction> work =
                loop.instructions().select(needed::contains).reject(loop::isInvariant);
        boolean isLaneWise = work.allSatisfy(each -> AccessOrder.isPlain(each)
                        || (Vectors.isLaneWise(each)
                                && each.operands().reject(Shapes::isVector).allSatisfy(loop::isInvariant)))
                && needed.select(loop::isInvariant)
                        .allSatisfy(value -> value instanceof Constant
                                ? Numbers.isNumeric(value)
                                : Shapes.splatted(value).isPresent());
        return isLaneWise ? Optional.of(work) : Optional.empty();
    }

    private static boolean mayLoadFirst(ListIterable<Instruction> accesses, CountedLoop loop, AddressInfo info) {
        AccessOrder order = new AccessOrder(loop.body(), info.analyses());
        return accesses.allSatisfy(access ->
                access.is(Opcode.LOAD) || order.canMove(access, loop.body().terminator()));
    }

    /** Leaves the input's computation dead. */
    public void apply() {
        Builder ir = Builder.before(loop.body().terminator());
        MutableList<Runnable> stores = Lists.mutable.empty();
        for (int copy = 0; copy < copies; copy++) {
            int from = copy * lanes;
            MutableMap<Value, Value> made = Maps.mutable.empty();
            for (Instruction each : work) {
                Builder own = ir.onBehalfOf(each);
                ListIterable<Value> operands = Vectors.vectorOperands(each)
                        .collect(operand -> made.getIfAbsentPut(operand, () -> resized(operand, from, own)));
                if (each.is(Opcode.STORE)) {
                    stores.add(() -> access(each, from, operands, own));
                } else {
                    made.put(
                            each,
                            each.is(Opcode.LOAD)
                                    ? access(each, from, operands, own)
                                    : Vectors.resized(own, each, operands));
                }
            }
        }
        stores.each(Runnable::run);
        input.streams().select(Stream::isStore).flatCollect(Stream::members).each(store -> store.instruction()
                .erase());
    }

    private Value resized(Value invariant, int from, Builder ir) {
        return Shapes.splatted(invariant)
                .map(scalar -> ir.splat(scalar, lanes))
                .orElseGet(() -> ir.shuffle(invariant, lanes, lane -> (from + lane) % Shapes.lanes(invariant)));
    }

    /** Keeps the metadata on which all the copies agree. */
    private Value access(Instruction model, int from, ListIterable<Value> stored, Builder ir) {
        Access access = info.access(model).orElseThrow();
        int offset = from * Shapes.bits(access.type()) / Byte.SIZE;
        int alignment =
                Math.min(access.vectorBytes(), access.lowBits().plus(offset).alignment());
        Value pointer = ir.offset(access.pointer(), offset);
        Instruction made = stored.isEmpty()
                ? ir.load(Shapes.withLanes(access.type(), lanes), pointer, alignment)
                : ir.store(stored.getOnly(), pointer, alignment);
        ListIterable<Access> all = input.streams()
                .detect(stream -> stream.members().contains(access))
                .members();
        made.setAttachments(model.attachments()
                .select(attachment -> attachment.kind().equals("dbg")
                        || all.allSatisfy(
                                each -> each.instruction().attachments().contains(attachment))));
        return made;
    }
}
