package hvx.codegen.sums;

import static hvx.core.ir.Shapes.bits;
import static hvx.core.ir.Shapes.lanes;
import static hvx.core.ir.Shapes.listOf;
import static hvx.core.ir.Shapes.withLanes;
import static java.util.Objects.requireNonNull;

import hvx.core.analysis.KnownBits;
import hvx.core.emit.HvxOps;
import hvx.core.ir.Block;
import hvx.core.ir.Builder;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import hvx.core.pass.PassContext;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.jspecify.annotations.Nullable;

/**
 * Shortens sums of words of which only the total over all lanes is ever read, such as the accumulator of a dot product.
 * Which lane a term lands in does not matter there, so {@code vrmpy} may add four neighbouring products of bytes at once.
 */
public final class PartialSums {
    private static final int GROUP = Integer.BYTES;

    /** A product of bytes, which for one factor alone has ones for the other. */
    private record Dot(ByteDot instruction, Multiplicand left, Multiplicand right) {}

    private final PassContext context;
    private final KnownBits known = new KnownBits();
    private final Set<Instruction> web = new LinkedHashSet<>();
    private final Set<Instruction> totals = new LinkedHashSet<>();
    private final Map<Value, Value> shortened = new HashMap<>();

    private PartialSums(PassContext context) {
        this.context = context;
    }

    public static void run(ListIterable<Instruction> all, PassContext context) {
        if (all.noneSatisfy(PartialSums::isTotal)) {
            return;
        }
        Set<Instruction> seen = new HashSet<>();

        Map<Instruction, Integer> ranks = new HashMap<>();
        all.forEachWithIndex(ranks::put);
        for (Instruction total : all.select(PartialSums::isTotal)) {
            Value vector = total.isPlaced() ? total.operand(0) : total;
            boolean fillsRegisters = Type.scalarOf(vector.type()).equals(Type.I32)
                    && lanes(vector) % context.target().vectorBytes() == 0;
            if (fillsRegisters && !seen.contains(total)) {
                PartialSums sums = new PartialSums(context);
                if (sums.gather(total) && sums.hasDots()) {
                    sums.shorten(Lists.mutable.withAll(sums.web).sortThisBy(ranks::get));
                }
                seen.addAll(sums.totals);
            }
        }
    }

    private static boolean isTotal(Instruction instruction) {
        return instruction.calls(Intrinsic.VECTOR_REDUCE_ADD);
    }

    private static boolean carries(Value value) {
        return value instanceof Instruction instruction && (instruction.is(Opcode.ADD) || instruction.is(Opcode.PHI));
    }

    /** Finds the additions and phis that are connected to the total, and says whether only totals read them. */
    private boolean gather(Instruction total) {
        Deque<Instruction> pending = new ArrayDeque<>(List.of(total));
        boolean isClosed = true;
        while (!pending.isEmpty()) {
            Instruction next = pending.remove();
            if (!isTotal(next) && !carries(next)) {
                isClosed = false;
            } else if ((isTotal(next) ? totals : web).add(next)) {
                pending.addAll(
                        next.operands().select(operand -> carries(operand)).selectInstancesOf(Instruction.class));
                pending.addAll(isTotal(next) ? List.of() : next.users());
            }
        }
        return isClosed;
    }

    private boolean hasDots() {
        return Stream.concat(web.stream(), totals.stream()).anyMatch(each -> each.arguments()
                .anySatisfy(operand -> dot(operand).isPresent()));
    }

    private void shorten(ListIterable<Instruction> inOrder) {
        for (Instruction member : inOrder) {
            Builder ir = Builder.before(member);
            if (member.is(Opcode.PHI)) {
                shortened.put(
                        member, ir.emit(Opcode.PHI, withLanes(member.type(), lanes(member) / GROUP), Detail.NONE));
            } else {
                boolean swaps = dot(member.operand(0)).isPresent();
                shortened.put(
                        member, plus(plus(null, member.operand(swaps ? 1 : 0), ir), member.operand(swaps ? 0 : 1), ir));
            }
        }
        for (Instruction phi : inOrder.select(member -> member.is(Opcode.PHI))) {
            Map<Block, Value> incoming = new HashMap<>();
            phi.blocks().forEach(from -> ((Instruction) requireNonNull(shortened.get(phi)))
                    .addIncoming(
                            incoming.computeIfAbsent(
                                    from, block -> plus(null, phi.incoming(block), Builder.before(block.terminator()))),
                            from));
        }
        for (Instruction total : totals) {
            Builder ir = Builder.before(total);
            Value sum = plus(null, total.operand(0), ir);
            context.remark(
                    total,
                    "only the total of " + total.operand(0).type() + " is read, so its bytes are summed with vrmpy");
            total.replaceUsesWith(ir.call(Intrinsic.VECTOR_REDUCE_ADD, Type.I32, sum));
            total.erase();
        }
    }

    /** A short vector whose total is that of the short sum and the long term. */
    private Value plus(@Nullable Value sum, Value term, Builder ir) {
        int lanes = lanes(term) / GROUP;
        Optional<Dot> found = dot(term);
        if (found.isEmpty()) {
            Value own = shortened.get(term);
            ListIterable<Value> parts =
                    own != null ? Lists.fixedSize.of(own) : listOf(GROUP, part -> ir.window(term, part * lanes, lanes));
            Value folded = parts.reduce(ir::add).orElseThrow();
            return sum == null ? folded : ir.add(sum, folded);
        }
        Dot dot = found.get();
        HvxOps hvx = new HvxOps(ir, context.target());
        ListIterable<Value> rights = hvx.split(dot.right().in(Byte.SIZE, ir));
        ListIterable<Value> sums = sum == null ? null : hvx.split(sum);
        return hvx.join(
                hvx.split(dot.left().in(Byte.SIZE, ir)).collectWithIndex((left, index) -> dot.instruction()
                        .emit(sums == null ? null : sums.get(index), left, rights.get(index), hvx)),
                withLanes(term.type(), lanes));
    }

    private Optional<Dot> dot(Value term) {
        Value narrow = Shapes.isExtension(term) ? ((Instruction) term).operand(0) : term;
        ListIterable<Multiplicand> factors = (narrow instanceof Instruction product && product.is(Opcode.MUL)
                        ? product.operands()
                        : Lists.fixedSize.of(term, Numbers.of(term.type(), 1)))
                .collect(each -> Multiplicand.of(each, known));
        Multiplicand whole = Multiplicand.of(term, known);
        boolean isExact =
                factors.getFirst().range().times(factors.getLast().range()).fits(bits(narrow), whole.isSigned());
        return ByteDot.of(factors.take(1), factors.drop(1))
                .filter(found -> !(term instanceof Constant) && (isExact || narrow.equals(term)))
                .map(found -> new Dot(found, factors.getFirst(), factors.getLast()));
    }
}
