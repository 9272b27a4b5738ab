package hvx.align.carry;

import hvx.align.nest.Entry;
import hvx.align.nest.Nest;
import hvx.align.nest.Obstacle;
import hvx.core.ir.Builder;
import hvx.core.ir.Instruction;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Numbers;
import hvx.core.ir.Opcode;
import hvx.core.ir.Shapes;
import hvx.core.ir.Value;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.Sets;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.set.MutableSet;
import org.eclipse.collections.api.set.SetIterable;

/**
 * A reduction, such as a sum or a maximum that only the code after the loop reads. Each lane keeps its own.
 *
 * @param steps the operations that take a term in. Selects and phis may stand between them.
 * @param skipped those of them whose terms other lanes take
 */
public record Total(
        Instruction phi,
        Instruction result,
        SetIterable<Instruction> web,
        ListIterable<Instruction> steps,
        SetIterable<Instruction> skipped)
        implements Carrier {
    static Optional<Total> of(Instruction phi, Nest nest) {
        MutableSet<Instruction> web = Sets.mutable.of(phi);
        for (Deque<Instruction> pending = new ArrayDeque<>(web); !pending.isEmpty(); ) {
            nest.users(pending.pop()).select(web::add).each(pending::push);
        }
        ListIterable<Instruction> others = nest.instructions().select(each -> web.contains(each) && !each.equals(phi));
        ListIterable<Instruction> steps = others.reject(each -> each.is(Opcode.PHI) || each.is(Opcode.SELECT));
        Value result = nest.next(phi);
        boolean isTotal = web.contains(result)
                && steps.notEmpty()
                && web.allSatisfy(each -> each.equals(result) || !nest.isReadAfterward(each))
                && others.reject(steps::contains)
                        .allSatisfy(choice ->
                                onlyChooses(choice, web) && !choice.block().equals(nest.header()))
                && steps.allSatisfy(step -> accumulates(step, steps.getFirst(), web));
        if (!isTotal) {
            return Optional.empty();
        }
        steps.each(step ->
                Obstacle.FLOAT_ORDER.unless(Combiner.of(step).orElseThrow().isAllowed(), step));
        return Optional.of(new Total(phi, (Instruction) result, web, steps, Sets.immutable.empty()));
    }

    private static boolean onlyChooses(Instruction choice, SetIterable<Instruction> web) {
        int conditions = choice.is(Opcode.SELECT) ? 1 : 0;
        return choice.operands().take(conditions).noneSatisfy(web::contains)
                && choice.operands().drop(conditions).allSatisfy(web::contains);
    }

    private static boolean accumulates(Instruction step, Instruction like, SetIterable<Instruction> web) {
        return step.operands().count(web::contains) == 1
                && Combiner.of(step)
                        .filter(own -> own.accumulates(step.operands().detectIndex(web::contains)))
                        .filter(own -> Combiner.of(like).map(Combiner::operator).equals(Optional.of(own.operator())))
                        .isPresent();
    }

    public boolean addsIntegers() {
        return combiner().operator() == Opcode.ADD;
    }

    public Total skipping(SetIterable<Instruction> more) {
        return new Total(phi, result, web, steps, more);
    }

    /** What a step takes in. */
    public ListIterable<Value> terms(Instruction step) {
        return step.arguments().reject(web::contains);
    }

    @Override
    public ListIterable<Instruction> members() {
        return Lists.mutable.of(phi).withAll(steps);
    }

    @Override
    public ListIterable<Value> start(Entry entry, int lanes) {
        return Lists.fixedSize.of(combiner().neutral(entry.first().value(phi), lanes, entry.ir()));
    }

    @Override
    public Value widen(Instruction member, VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        if (member.equals(phi)) {
            return state.getOnly();
        }
        Value running = step.vector(member.operands().detect(web::contains));
        if (skipped.contains(member)) {
            return running;
        }
        boolean addsZero = addsIntegers() && step.active().isPresent();
        ListIterable<Value> operands = member.arguments()
                .collect(operand ->
                        addsZero && !web.contains(operand) ? zeroed(step.vector(operand), step) : step.vector(operand));
        Builder ir = step.ir().onBehalfOf(member);
        Value combined = addsIntegers()
                ? ir.binary(member.opcode(), operands.getFirst(), operands.getLast())
                : Combiner.of(member).orElseThrow().permitted(ir.retyped(member, running.type(), operands));
        return addsZero ? combined : step.whereActive(combined, running);
    }

    /** Clears the idle lanes where they are narrowest, which also keeps a dot product one. */
    private static Value zeroed(Value term, VectorStep step) {
        Builder ir = step.ir();
        if (term instanceof Instruction cast && Shapes.isExtension(cast)) {
            return ir.cast(cast.opcode(), zeroed(cast.operand(0), step), cast.type());
        } else if (term instanceof Instruction product
                && product.is(Opcode.MUL)
                && product.operands().allSatisfy(Shapes::isExtension)) {
            Instruction other = (Instruction) product.operand(1);
            return ir.mul(
                    zeroed(product.operand(0), step),
                    ir.cast(other.opcode(), ir.freeze(other.operand(0)), other.type()));
        }
        return step.whereActive(term, Numbers.of(term.type(), 0));
    }

    @Override
    public void advance(VectorStep step, ListIterable<Value> state, MutableList<Value> next) {
        next.set(0, step.vector(result));
    }

    @Override
    public ListIterable<Instruction> results() {
        return Lists.fixedSize.of(result);
    }

    @Override
    public ListIterable<Value> finish(Entry entry, Builder ir, ListIterable<Value> state, Value trips) {
        return Lists.fixedSize.of(combiner().reduce(entry.first().value(phi), state.getOnly(), ir));
    }

    private Combiner combiner() {
        return Combiner.of(steps.getFirst()).orElseThrow();
    }

    /** Whether its terms are bytes, their products or their distances, of which one instruction adds four into each word. */
    public boolean isDotProduct() {
        return addsIntegers()
                && Shapes.bits(phi) == Integer.SIZE
                && web.allSatisfy(each -> each.is(Opcode.PHI) || each.is(Opcode.ADD))
                && steps.flatCollect(this::terms)
                        .allSatisfy(term -> isOfBytes(term)
                                || (term instanceof Instruction product
                                        && product.is(Opcode.MUL)
                                        && product.operands().allSatisfy(Total::isOfBytes)));
    }

    private static boolean isOfBytes(Value term) {
        return term instanceof Instruction made
                && (Shapes.isExtension(made)
                        ? Shapes.bits(made.operand(0)) == Byte.SIZE
                        : made.calls(Intrinsic.ABS)
                                && made.operand(0) instanceof Instruction difference
                                && difference.is(Opcode.SUB)
                                && difference.operands().allSatisfy(Total::isOfBytes));
    }
}
