package hvx.align.version;

import hvx.align.address.Access;
import hvx.align.address.AddressInfo;
import hvx.align.cost.Decision;
import hvx.align.cost.Rationale;
import hvx.align.cost.Reason;
import hvx.align.cost.Work;
import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.NestCopy;
import hvx.align.nest.Obstacle;
import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Evolution;
import hvx.core.analysis.Linear;
import hvx.core.analysis.LinearTerm;
import hvx.core.emit.HvxOps;
import hvx.core.emit.LoopHints;
import hvx.core.graph.Loop;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.timing.Demand;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.SetIterable;

/**
 * For a loop that can have no streams: a copy with aligned accesses, which runs if their addresses and steps turn out to be whole
 * vectors. Rows of images and matrices often are.
 */
public record AlignedCopy(Nest nest, ListIterable<Access> accesses) {
    /** The share of its cycles that a loop must be expected to save. */
    private static final double WORTHWHILE = 1.0 / 8;
    /** What a loop is taken to run at least, when it is weighed against work outside it. */
    private static final int FEW_TRIPS = 8;

    private static final int TESTS_IN_PACKET = 2;

    /** Refuses for the reason given, unless even aligned accesses would save too little. */
    public static Decision<AlignedCopy> plan(Loop<Block> loop, AddressInfo info, Rationale noStreams) {
        ListIterable<Access> unaligned = loop.ownBlocks()
                .flatCollect(Block::instructions)
                .flatCollect(each -> info.access(each).stream().toList())
                .select(access -> access.isVector() && !access.isAligned());
        int before = cycles(loop, info, Lists.fixedSize.empty());
        int bound = cycles(loop, info, unaligned);
        if (before - bound < WORTHWHILE * before) {
            return Decision.refuse(new Rationale(
                    Reason.NO_GAIN,
                    noStreams.cause(),
                    "were all its own accesses aligned, " + Rationale.change(before, bound)));
        }
        return Optional.of(loop)
                .filter(each -> each.isInnermost()
                        && !loop.header().function().attributes().has("optsize"))
                .flatMap(each -> Obstacle.attempt(() -> new Nest(each, info.analyses())))
                .map(nest -> new AlignedCopy(nest, unaligned.select(access -> mayBeAligned(access, nest))))
                .filter(copy -> copy.pays(before, info))
                .map(Decision::accept)
                .orElseGet(() -> Decision.refuse(noStreams));
    }

    public Rationale rationale(AddressInfo info) {
        return new Rationale(
                Reason.TESTED,
                nest.latch().terminator(),
                Rationale.change(
                        cycles(nest.loop(), info, Lists.fixedSize.empty()), cycles(nest.loop(), info, accesses)));
    }

    public void apply() {
        Entry entry = Entry.open(nest);
        Builder ir = entry.ir();
        int length = accesses.getFirst().vectorBytes();
        MutableList<Access> tested = Lists.mutable.empty();
        Value bits = distances(tested)
                .collect(entry::emit)
                .withAll(tested.collect(access -> ir.address(entry.first().value(access.pointer()))))
                .reduce(ir::or)
                .orElseThrow();
        // An address that the loop would never have used may be poison.
        NestCopy copies = NestCopy.enteredIf(ir.freeze(ir.compare(Comparison.EQ, ir.and(bits, length - 1), 0)), entry);
        for (Access access : accesses) {
            Instruction copy = copies.of(access.instruction());
            Detail.Memory stated = copy.detail(Detail.Memory.class);
            copy.setDetail(new Detail.Memory(length, stated.update(), stated.ordering()));
        }
        LoopHints.markFallback(nest.latches());
    }

    private boolean pays(int before, AddressInfo info) {
        int saved = before - cycles(nest.loop(), info, accesses);
        return saved >= WORTHWHILE * before && FEW_TRIPS * saved * TESTS_IN_PACKET > bases().size();
    }

    /** The steps, and the distances between rows. Only the accesses that lie at no such distance from another need a test of their own. */
    private MutableList<Linear> distances(MutableList<Access> tested) {
        ListIterable<Access> bases = bases();
        MutableList<Linear> distances = bases.collect(
                        access -> nest.step(access.pointer()).orElseThrow())
                .toList()
                .distinct();
        bases.forEachWithIndex((access, at) -> {
            Linear distance = bases.take(at)
                    .collect(
                            earlier -> access.address().minus(earlier.address()).symbolic())
                    .select(this::isStride)
                    .getLast();
            if (distance == null) {
                tested.add(access);
            } else {
                distances.add(distance);
            }
        });
        return distances.distinct();
    }

    private boolean isStride(Linear distance) {
        return nest.isFixed(distance)
                && distance.terms()
                        .allSatisfy(term -> term instanceof LinearTerm.Symbol symbol
                                && symbol.value().type().equals(Type.I32));
    }

    private ListIterable<Access> bases() {
        return accesses.distinctBy(access -> access.address().symbolic());
    }

    /** Of those at constant distances from one base, it takes the ones that are aligned if the base is. */
    private static boolean mayBeAligned(Access access, Nest nest) {
        int length = access.vectorBytes();
        return AccessOrder.isPlain(access.instruction())
                && access.fillsRegisters()
                && access.offset() % length == 0
                && nest.isKnownOnEntry(access.pointer())
                && nest.step(access.pointer())
                        .filter(step -> step.constant() % length == 0)
                        .isPresent();
    }

    private static int cycles(Loop<Block> loop, AddressInfo info, ListIterable<Access> aligned) {
        SetIterable<Instruction> changed = aligned.collect(Access::instruction).toSet();
        Demand accesses = aligned.injectInto(
                Demand.NONE,
                (sum, access) -> sum.plus((access.isStore() ? Demand.STORE : Demand.LOAD)
                        .times(HvxOps.registerCount(access.size(), access.vectorBytes()))));
        Demand all = loop.ownBlocks()
                .flatCollect(Block::instructions)
                .reject(each -> changed.contains(each)
                        || isControl(each, loop, info.analyses().evolution()))
                .injectInto(
                        accesses, (sum, each) -> sum.plus(Work.of(each, info).total()));
        return all.packets()
                + loop.ownBlocks().size()
                - 1
                + (int) Math.min(
                        Short.MAX_VALUE,
                        loop.children().sumOfInt(inner -> FEW_TRIPS * cycles(inner, info, Lists.fixedSize.empty())));
    }

    /** Counters and addresses mostly fold into the accesses and the hardware loop. */
    private static boolean isControl(Instruction each, Loop<Block> loop, Evolution evolution) {
        return each.is(Opcode.BR)
                || each.is(Opcode.GETELEMENTPTR)
                || (each.is(Opcode.ICMP)
                        && each.users().contains(Nest.latch(loop).terminator()))
                || (each.type().equals(Type.I32)
                        && evolution.step(evolution.of(each), loop).isPresent());
    }
}
