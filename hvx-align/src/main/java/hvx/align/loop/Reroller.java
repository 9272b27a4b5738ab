package hvx.align.loop;

import hvx.align.address.Access;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import java.math.BigInteger;
import java.util.Optional;
import java.util.Set;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Maps;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.map.MutableMap;
import org.eclipse.collections.api.set.MutableSet;

/**
 * Undoes unrolling. If each stream's stores fall into equal runs, and each run computes what the first does from loads
 * that lie so many steps further on, then the first run alone is a loop with a shorter step.
 */
public final class Reroller {
    private static final Set<Opcode> COMMUTATIVE =
            Set.of(Opcode.ADD, Opcode.MUL, Opcode.AND, Opcode.OR, Opcode.XOR, Opcode.FADD, Opcode.FMUL);

    private record Claim(Value first, Value later, int copy) {}

    private record Member(Stream stream, Access access) {}

    private final CountedLoop loop;
    private final Body body;
    private final int copies;
    private final MutableMap<Instruction, Member> members = Maps.mutable.empty();
    private final MutableMap<Claim, Boolean> checked = Maps.mutable.empty();

    private Reroller(CountedLoop loop, Body body, int copies) {
        this.loop = loop;
        this.body = body;
        this.copies = copies;
        for (Stream stream : body.streams()) {
            stream.members().each(access -> members.put(access.instruction(), new Member(stream, access)));
        }
    }

    /** The shortest body that repeats to make this one, which may be this one. */
    public static Body reroll(CountedLoop loop, Body body) {
        int common = body.streams()
                .injectInto(
                        BigInteger.ZERO,
                        (gcd, stream) -> gcd.gcd(BigInteger.valueOf(stream.stride() / stream.vectorBytes())))
                .intValue();
        for (int copies = common; copies > 1 && body.onlyStores(); copies--) {
            Optional<Body> shorter = common % copies == 0 ? cut(loop, body, copies) : Optional.empty();
            if (shorter.isPresent()) {
                return shorter.get();
            }
        }
        return body;
    }

    /** The first copy, if a body that only stores is made of so many. */
    static Optional<Body> cut(CountedLoop loop, Body body, int copies) {
        return copies > 0 && body.streams().allSatisfy(stream -> stream.step() % copies == 0)
                ? new Reroller(loop, body, copies).attempt()
                : Optional.empty();
    }

    private Optional<Body> attempt() {
        MutableSet<Value> kept = Sets.mutable.empty();
        for (Stream stream : body.streams().select(Stream::isStore)) {
            MutableList<Access> stores =
                    stream.members().toSortedListBy(store -> (long) store.offset() * stream.step());
            int run = stores.size() / copies;
            if (stores.size() % copies != 0 || !repeats(stores, run)) {
                return Optional.empty();
            }
            stores.take(run).each(store -> keep(store.instruction(), kept));
        }
        MutableList<Stream> streams = Lists.mutable.empty();
        for (Stream stream : body.streams()) {
            ListIterable<Access> left = stream.members().select(member -> kept.contains(member.instruction()));
            if (left.isEmpty() || !Stream.of(left, stream.step() / copies).isContiguous()) {
                return Optional.empty();
            }
            streams.add(Stream.of(left, stream.step() / copies));
        }
        return Optional.of(new Body(streams.toImmutable(), body.others(), body.results(), copies, body.leftOut()));
    }

    private boolean repeats(ListIterable<Access> stores, int run) {
        for (int index = run; index < stores.size(); index++) {
            if (!matches(
                    stores.get(index % run).instruction(), stores.get(index).instruction(), index / run)) {
                return false;
            }
        }
        return true;
    }

    private void keep(Value value, MutableSet<Value> kept) {
        if (!loop.isInvariant(value) && kept.add(value)) {
            dataOperands((Instruction) value).each(operand -> keep(operand, kept));
        }
    }

    /** Whether the later value is what the first would be so many short iterations on. */
    private boolean matches(Value first, Value later, int copy) {
        if (loop.isInvariant(first) || loop.isInvariant(later)) {
            return first.equals(later);
        }
        Claim claim = new Claim(first, later, copy);
        Boolean known = checked.get(claim);
        if (known == null) {
            known = matchesVarying((Instruction) first, (Instruction) later, copy);
            checked.put(claim, known);
        }
        return known;
    }

    private boolean matchesVarying(Instruction first, Instruction later, int copy) {
        if (first.is(Opcode.PHI)
                || first.opcode() != later.opcode()
                || !first.type().equals(later.type())) {
            return false;
        }
        Member one = members.get(first);
        Member other = members.get(later);
        boolean alike = one == null
                ? other == null && isSameOperation(first, later)
                : other != null && isLaterAccess(one, other, copy);
        MutableList<Value> operands = dataOperands(first);
        return alike
                && (allMatch(operands, dataOperands(later), copy)
                        || (COMMUTATIVE.contains(first.opcode())
                                && allMatch(operands.toReversed(), dataOperands(later), copy)));
    }

    private boolean isLaterAccess(Member first, Member later, int copy) {
        int distance = later.access().offset() - first.access().offset();
        return first.stream().equals(later.stream())
                && first.access().type().equals(later.access().type())
                && distance == copy * (first.stream().step() / copies);
    }

    private static boolean isSameOperation(Instruction first, Instruction later) {
        return first.detail().equals(later.detail()) && first.flags().equals(later.flags());
    }

    private boolean allMatch(ListIterable<Value> first, ListIterable<Value> later, int copy) {
        return first.corresponds(later, (one, other) -> matches(one, other, copy));
    }

    private MutableList<Value> dataOperands(Instruction instruction) {
        Member member = members.get(instruction);
        return member == null ? instruction.operands() : member.access().dataOperands();
    }
}
