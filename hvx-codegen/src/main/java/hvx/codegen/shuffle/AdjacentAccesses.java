package hvx.codegen.shuffle;

import hvx.core.analysis.AccessOrder;
import hvx.core.analysis.Analyses;
import hvx.core.analysis.Effect;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Detail;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import org.eclipse.collections.api.factory.primitive.ObjectIntMaps;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.primitive.MutableObjectIntMap;

/**
 * Joins neighbouring loads that only feed shuffles, and neighbouring stores of shuffles, as far as one register holds
 * them. The shuffles absorb the cutting or joining, and fewer accesses need a mask. No byte is touched that was not before.
 */
final class AdjacentAccesses {

    /** An access, with its rank in the block and its distance from its run's base. */
    private record Member(Instruction access, int rank, int offset) {
        long end() {
            return offset + AccessOrder.size(access);
        }
    }

    private final PassContext context;
    private final int vectorBytes;

    private AdjacentAccesses(PassContext context) {
        this.context = context;
        this.vectorBytes = context.target().vectorBytes();
    }

    /** Says whether anything changed. */
    static boolean join(Function function, ListIterable<Block> blocks, PassContext context) {
        AdjacentAccesses joiner = new AdjacentAccesses(context);
        // Loads move up and stores down, so each is planned with the other in its final place.
        boolean loads = joiner.join(function, blocks, Opcode.LOAD);
        return joiner.join(function, blocks, Opcode.STORE) || loads;
    }

    private boolean join(Function function, ListIterable<Block> blocks, Opcode opcode) {
        ListIterable<MutableList<Instruction>> candidates = blocks.collect(
                        block -> block.instructions().select(each -> each.is(opcode) && isCandidate(each)))
                .select(each -> each.size() > 1);
        if (candidates.isEmpty()) {
            return false;
        }
        Analyses analyses = Analyses.of(function);
        ListIterable<ListIterable<Member>> runs = candidates.flatCollect(
                each -> runs(each, new AccessOrder(each.getFirst().block(), analyses)));
        runs.each(opcode == Opcode.LOAD ? this::joinLoads : this::joinStores);
        return runs.notEmpty();
    }

    private boolean isCandidate(Instruction access) {
        if (!AccessOrder.isPlain(access)
                || !Origins.isRoutable(data(access).type())
                || AccessOrder.size(access) >= vectorBytes) {
            return false;
        } else if (access.is(Opcode.STORE)) {
            return data(access) instanceof Instruction made
                    && isShuffle(made)
                    && Shapes.splatted(made).isEmpty();
        }
        return access.isUsed()
                && access.users().allSatisfy(user -> user.block().equals(access.block()) && isShuffle(user));
    }

    private static boolean isShuffle(Instruction instruction) {
        return switch (instruction.opcode()) {
            case SHUFFLEVECTOR -> true;
            case INSERTELEMENT -> instruction.operand(1) instanceof Instruction lane && lane.is(Opcode.EXTRACTELEMENT);
            case EXTRACTELEMENT -> instruction.users().allSatisfy(user -> user.is(Opcode.INSERTELEMENT));
            default -> false;
        };
    }

    private ListIterable<ListIterable<Member>> runs(ListIterable<Instruction> accesses, AccessOrder order) {
        MutableObjectIntMap<Instruction> ranks = ObjectIntMaps.mutable.empty();
        accesses.forEachWithIndex(ranks::put);
        return order.runs(
                        accesses,
                        each -> Type.scalarOf(each.accessedType()),
                        (held, more) -> held + more <= vectorBytes)
                .collect(run -> run.collect(access -> new Member(
                        access, ranks.get(access), order.address(access).constant())))
                .select(run -> size(run) > Origins.SCALAR_BYTES
                        && run.allSatisfy(member ->
                                order.canMove(member.access(), place(run).access())));
    }

    private void joinLoads(ListIterable<Member> run) {
        Member place = place(run);
        Builder ir = Builder.before(place.access());
        Type element = Type.scalarOf(place.access().type());
        int width = Origins.bytes(element);
        Type whole = new Type.Vector(size(run) / width, element);
        context.remark(place.access(), "joined " + run.size() + " loads into one of " + whole);
        Value joined = ir.load(whole, start(run, ir), alignment(run));
        for (Member member : run) {
            int first = (member.offset() - run.getFirst().offset()) / width;
            member.access().replaceUsesWith(ir.shuffle(joined, Shapes.lanes(member.access()), lane -> first + lane));
        }
        run.each(member -> member.access().erase());
    }

    private void joinStores(ListIterable<Member> run) {
        Instruction place = place(run).access();
        Builder ir = Builder.before(place);
        Value joined = ir.concatenate(run.collect(member -> data(member.access())));
        context.remark(place, "joined " + run.size() + " stores into one of " + joined.type());
        ir.store(joined, start(run, ir), alignment(run));
        run.each(member -> member.access().erase());
    }

    /** The first load or the last store. */
    private static Member place(ListIterable<Member> run) {
        return run.getFirst().access().is(Opcode.LOAD) ? run.minBy(Member::rank) : run.maxBy(Member::rank);
    }

    private static Value start(ListIterable<Member> run, Builder ir) {
        Member lowest = run.getFirst();
        Member place = place(run);
        return lowest.rank() <= place.rank()
                ? pointer(lowest.access())
                : ir.offset(pointer(place.access()), lowest.offset() - place.offset());
    }

    private static int alignment(ListIterable<Member> run) {
        return run.getFirst().access().detail(Detail.Memory.class).alignment();
    }

    private static int size(ListIterable<Member> run) {
        return (int) (run.getLast().end() - run.getFirst().offset());
    }

    private static Value pointer(Instruction access) {
        return Effect.pointers(access).getOnly();
    }

    private static Value data(Instruction access) {
        return access.is(Opcode.STORE) ? access.operand(0) : access;
    }
}
