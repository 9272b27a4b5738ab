package hvx.codegen.shuffle;

import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Analyses;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.Optional;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.map.MutableMap;

/**
 * Gives each splat its cheapest source: the scalar that was inserted, a scalar load in place of a vector's, or else the
 * lane itself, since reading a lane into a scalar register stalls. After this, {@link Shapes#splatted} finds every
 * splat of a scalar.
 */
public final class Splats {

    /** A shuffle and its one lane. If that lane is loaded, {@code place} is where it can still be. */
    private record Splat(Instruction shuffle, Pick lane, Instruction place) {}

    private final PassContext context;

    private Splats(PassContext context) {
        this.context = context;
    }

    /** Takes blocks that are reachable. Says whether anything changed; what is left over is dead code. */
    public static boolean simplify(Function function, ListIterable<Block> blocks, PassContext context) {
        Splats splats = new Splats(context);
        ListIterable<Splat> found = blocks.flatCollect(splats::find);
        if (found.anySatisfy(splat -> splats.isLoadable(splat.lane()))) {
            found = splats.placeLoads(found, Analyses.of(function));
        }
        // From the last on, as one splat may be the place or the source of a later one.
        found.toReversed().each(splats::rewrite);
        return found.notEmpty();
    }

    private ListIterable<Splat> find(Block block) {
        MutableList<Splat> found = Lists.mutable.empty();
        for (Instruction shuffle : block.instructions()) {
            if (shuffle.is(Opcode.SHUFFLEVECTOR) && Origins.isRoutable(shuffle.type()) && Shapes.lanes(shuffle) > 1) {
                onlyLane(shuffle)
                        .filter(lane -> improves(shuffle, lane))
                        .ifPresent(lane -> found.add(new Splat(shuffle, lane, shuffle)));
            }
        }
        return found;
    }

    private boolean improves(Instruction shuffle, Pick lane) {
        Optional<Value> splatted = Shapes.splatted(shuffle);
        if (!(lane.value().type() instanceof Type.Vector)) {
            return splatted.isEmpty() || !splatted.get().equals(lane.value());
        }
        return isLoadable(lane) || splatted.isPresent() != isShort(lane);
    }

    /** The lane of a vector, or the scalar, that is in all lanes that are defined, of which there are several. */
    private static Optional<Pick> onlyLane(Instruction shuffle) {
        IntList mask = shuffle.detail(Detail.Indices.class).values();
        int[] defined = IntStream.range(0, mask.size())
                .filter(lane -> mask.get(lane) >= 0)
                .toArray();
        if (defined.length < 2) {
            return Optional.empty();
        }
        Pick first = source(shuffle, defined[0]);
        boolean uniform = IntStream.of(defined)
                .allMatch(lane -> mask.get(lane) == mask.get(defined[0])
                        || source(shuffle, lane).equals(first));
        return uniform ? Optional.of(first) : Optional.empty();
    }

    /** Follows a lane through shuffles, insertions and extractions. */
    private static Pick source(Value vector, int lane) {
        Pick pick = Pick.follow(vector, lane, shuffle -> true);
        while (pick.value() instanceof Instruction step) {
            if (step.is(Opcode.SHUFFLEVECTOR)) {
                pick = new Pick(Shapes.splatted(step).orElseThrow(), 0);
            } else if (step.is(Opcode.EXTRACTELEMENT) && Tracer.laneNamed(step, 1) >= 0) {
                pick = Pick.follow(step.operand(0), Tracer.laneNamed(step, 1), shuffle -> true);
            } else if (step.is(Opcode.INSERTELEMENT) && Tracer.laneNamed(step, 2) >= 0) {
                pick = Tracer.laneNamed(step, 2) == pick.lane()
                        ? new Pick(step.operand(1), 0)
                        : Pick.follow(step.operand(0), pick.lane(), shuffle -> true);
            } else {
                break;
            }
        }
        return pick;
    }

    private boolean isLoadable(Pick lane) {
        if (!(lane.value() instanceof Instruction load
                && AccessOrder.isPlain(load)
                && load.type() instanceof Type.Vector type)) {
            return false;
        }
        int stated = load.detail(Detail.Memory.class).alignment();
        int trusted = Layout.trustedAlignment(
                stated, Origins.bytes(type), context.target().vectorBytes());
        return Origins.bytes(type.element()) <= trusted;
    }

    private static boolean isShort(Pick lane) {
        return Origins.bytes(lane.value().type()) <= Origins.SCALAR_BYTES;
    }

    /** Loads late where nothing writes in between, so that few scalars are live at once. */
    private ListIterable<Splat> placeLoads(ListIterable<Splat> splats, Analyses analyses) {
        MutableMap<Block, AccessOrder> orders = Maps.mutable.empty();
        return splats.collect(splat -> {
            if (!isLoadable(splat.lane())) {
                return splat;
            }
            Instruction load = (Instruction) splat.lane().value();
            AccessOrder order = orders.getIfAbsentPutWithKey(load.block(), block -> new AccessOrder(block, analyses));
            return order.canMove(load, splat.shuffle()) ? splat : new Splat(splat.shuffle(), splat.lane(), load);
        });
    }

    private void rewrite(Splat splat) {
        Instruction shuffle = splat.shuffle();
        Pick lane = splat.lane();
        Builder ir = Builder.before(shuffle);
        int lanes = Shapes.lanes(shuffle);
        Value replacement;
        if (isLoadable(lane)) {
            context.remark(shuffle, "splat of " + shuffle.type() + ": loads its lane as a scalar");
            replacement = ir.splat(loadLane(lane, splat.place()), lanes);
        } else if (!Shapes.isVector(lane.value())) {
            replacement = ir.splat(lane.value(), lanes);
        } else if (isShort(lane)) {
            replacement = ir.splat(ir.extract(lane.value(), lane.lane()), lanes);
        } else {
            replacement = ir.shuffle(lane.value(), lanes, each -> lane.lane());
        }
        shuffle.replaceUsesWith(replacement);
    }

    private static Value loadLane(Pick lane, Instruction place) {
        Instruction load = (Instruction) lane.value();
        Builder ir = Builder.before(place).onBehalfOf(load);
        Type element = Type.scalarOf(load.type());
        int width = Origins.bytes(element);
        Instruction scalar = ir.load(element, ir.offset(load.operand(0), lane.lane() * width), width);
        scalar.setAttachments(load.attachments().select(each -> each.kind().matches("dbg|alias\\.scope|noalias")));
        return scalar;
    }
}
