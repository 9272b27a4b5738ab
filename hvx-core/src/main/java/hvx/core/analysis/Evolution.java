package hvx.core.analysis;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loop;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.ir.Value;
import java.util.Optional;
import java.util.OptionalInt;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.jspecify.annotations.Nullable;

/**
 * Writes the low 32 bits of each pointer and wide integer as a {@link Linear} sum, with a step for each loop.
 *
 * <p>A first sweep leaves phis as symbols, which shows what each iteration adds to them. A second replaces the
 * induction variables among them by start + step * iterations. Neither recurses, so long chains cost no stack.
 */
public final class Evolution {
    private static final int MOST_TERMS = 12;

    private final Loops<Block> loops;
    private final LowBits lowBits;
    private final @Nullable Linear[] sums;
    private final MutableList<@Nullable Loop<Block>> variesIn;

    public Evolution(Function function, ControlFlow<Block> flow, LowBits lowBits) {
        this.loops = flow.loops();
        this.lowBits = lowBits;
        this.sums = new Linear[function.valueIdLimit()];
        this.variesIn = Lists.mutable.withNValues(function.valueIdLimit(), () -> null);
        for (Block block : flow.reversePostOrder()) {
            block.instructions().each(instruction -> variesIn.set(instruction.id(), findVariation(instruction)));
            decompose(block);
        }
        if (loops.all().notEmpty()) {
            for (Block block : flow.reversePostOrder()) {
                Loop<Block> loop = loops.around(block);
                if (loop != null && loop.header().equals(block)) {
                    findInductions(loop);
                } else {
                    relatePhis(block);
                }
                decompose(block);
            }
        }
    }

    public Linear of(Value value) {
        if (value instanceof Instruction instruction) {
            Linear sum = sums[instruction.id()];
            return sum == null ? Linear.symbol(value) : sum;
        } else if (value instanceof Constant.Int number) {
            return Linear.of((int) number.value());
        } else if (value instanceof Constant.Zero) {
            return Linear.of(0);
        } else if (value instanceof Constant.Expression expression
                && expression.opcode() == Opcode.GETELEMENTPTR
                && isWord(expression.type())) {
            return sum(expression.detail(), expression.operands());
        }
        return Linear.symbol(value);
    }

    /** Whether the value is the same in each iteration, and can be computed before the first. */
    public boolean isInvariant(Value value, Loop<Block> loop) {
        return !(value instanceof Instruction instruction) || !loop.contains(variesIn.get(instruction.id()));
    }

    /** What each iteration adds to the sum, if nothing else in it varies. */
    public Optional<Linear> step(Linear sum, Loop<Block> loop) {
        return sum.atStartOf(loop).terms().allSatisfy(term -> isInvariant(term, loop))
                        && sum.step(loop).terms().allSatisfy(term -> isInvariant(term, loop))
                ? Optional.of(sum.step(loop))
                : Optional.empty();
    }

    public OptionalInt constantStep(Value value, Loop<Block> loop) {
        return isWord(value.type())
                ? step(of(value), loop).map(Linear::asConstant).orElse(OptionalInt.empty())
                : OptionalInt.empty();
    }

    /** Whether the type is a pointer, or an integer that can hold one. */
    static boolean isWord(Type type) {
        return type instanceof Type.Pointer
                || (type instanceof Type.Int integer && integer.bits() >= Layout.POINTER_BITS);
    }

    /** What a left shift multiplies the low word by. */
    static int shiftFactor(Constant.Int amount) {
        return Long.compareUnsigned(amount.unsigned(), Integer.SIZE) < 0 ? 1 << amount.value() : 0;
    }

    private boolean isInvariant(LinearTerm term, Loop<Block> loop) {
        if (term instanceof LinearTerm.Symbol symbol) {
            return isInvariant(symbol.value(), loop);
        } else if (term instanceof LinearTerm.Steps steps) {
            return !loop.contains(steps.loop()) && isInvariant(steps.stride(), loop);
        }
        Block header = ((LinearTerm.Start) term).phi().block();
        return header.equals(loop.header()) || !loops.contains(loop, header);
    }

    /** The innermost loop whose iterations may change the result. */
    private @Nullable Loop<Block> findVariation(Instruction instruction) {
        Loop<Block> around = loops.around(instruction.block());
        if (around == null || !Effect.isSpeculatable(instruction)) {
            return around;
        }
        ListIterable<Value> operands = instruction.operands();
        for (Loop<Block> loop = around; loop != null; loop = loop.parent()) {
            Loop<Block> candidate = loop;
            if (!operands.allSatisfy(operand -> isInvariant(operand, candidate))) {
                return loop;
            }
        }
        return null;
    }

    /** Where paths join, a phi may keep a constant distance from another, as the counters after an unrolled loop do. */
    private void relatePhis(Block block) {
        MutableList<Instruction> phis =
                block.phis().select(phi -> isWord(phi.type())).take(MOST_TERMS);
        for (int later = 1; later < phis.size(); later++) {
            Instruction phi = phis.get(later);
            for (Instruction earlier : phis.take(later)) {
                ListIterable<Linear> gaps = phi.blocks()
                        .collect(from -> of(phi.incoming(from)).minus(of(earlier.incoming(from))))
                        .distinct();
                if (gaps.size() == 1 && gaps.getOnly().asConstant().isPresent()) {
                    sums[phi.id()] = of(earlier).plus(gaps.getOnly());
                    break;
                }
            }
        }
    }

    private void decompose(Block block) {
        for (Instruction instruction : block.instructions()) {
            if (isWord(instruction.type()) && !instruction.is(Opcode.PHI)) {
                Linear sum = sumOf(instruction);
                sums[instruction.id()] = sum == null || sum.coefficients().size() > MOST_TERMS ? null : sum;
            }
        }
    }

    private @Nullable Linear sumOf(Instruction instruction) {
        return switch (instruction.opcode()) {
            case ADD -> operand(instruction, 0).plus(operand(instruction, 1));
            case SUB -> operand(instruction, 0).minus(operand(instruction, 1));
            case OR -> isDisjoint(instruction) ? operand(instruction, 0).plus(operand(instruction, 1)) : null;
            case XOR ->
                operand(instruction, 1).equals(Linear.of(-1)) ? Linear.of(-1).minus(operand(instruction, 0)) : null;
            case MUL -> product(operand(instruction, 0), operand(instruction, 1));
            case SHL ->
                instruction.operand(1) instanceof Constant.Int amount
                        ? operand(instruction, 0).times(shiftFactor(amount))
                        : null;
            case TRUNC, ZEXT, SEXT, PTRTOINT, PTRTOADDR, INTTOPTR, BITCAST ->
                isWord(instruction.operand(0).type()) ? operand(instruction, 0) : null;
            case GETELEMENTPTR -> sum(instruction.detail(), instruction.operands());
            default -> null;
        };
    }

    private Linear operand(Instruction instruction, int index) {
        return of(instruction.operand(index));
    }

    private boolean isDisjoint(Instruction or) {
        return or.has(Flag.DISJOINT)
                || (or.operand(1) instanceof Constant.Int bits
                        && (bits.value() & ~lowBits.of(or.operand(0), or).zeros()) == 0);
    }

    private static @Nullable Linear product(Linear left, Linear right) {
        if (right.asConstant().isPresent()) {
            return left.times(right.constant());
        } else if (left.asConstant().isPresent()) {
            return right.times(left.constant());
        }
        return left.timesStride(right).or(() -> right.timesStride(left)).orElse(null);
    }

    private Linear sum(Detail indexing, ListIterable<? extends Value> operands) {
        return Indexing.addends(indexing, operands)
                .injectInto(
                        Linear.of(0),
                        (sum, addend) -> sum.plus(of(addend.value()).times(addend.scale())));
    }

    /** Runs while the loop's own instructions still have the sums of the first sweep. */
    private void findInductions(Loop<Block> loop) {
        MutableList<Instruction> phis = loop.header().phis().select(phi -> isWord(phi.type()));
        MutableList<Optional<Linear>> nexts =
                phis.collect(phi -> soleIncoming(phi, loop, true).map(this::of));
        phis.forEachInBoth(nexts, (phi, next) -> next.ifPresent(sum -> findInduction(phi, sum, loop)));
        phis.forEachInBoth(nexts, (phi, next) -> next.ifPresent(sum -> findFollower(phi, sum, loop)));
    }

    private void findInduction(Instruction phi, Linear next, Loop<Block> loop) {
        Linear step = next.minus(Linear.symbol(phi));
        if (step.terms().allSatisfy(term -> term instanceof LinearTerm.Symbol && isInvariant(term, loop))) {
            sums[phi.id()] = start(phi, loop).plus(step.eachIterationOf(loop));
        }
    }

    /** Finds a phi that trails an induction variable by one iteration, as {@code i} trails {@code i + 128}. */
    private void findFollower(Instruction phi, Linear next, Loop<Block> loop) {
        if (sums[phi.id()] == null
                && next.coefficients().size() == 1
                && next.terms().getOnly() instanceof LinearTerm.Symbol symbol
                && next.coefficient(symbol) == 1
                && loop.header().phis().contains(symbol.value())) {
            Linear led = of(symbol.value()).plus(next.constant());
            step(led, loop)
                    .map(led::minus)
                    .filter(sum -> sum.atStartOf(loop).equals(start(phi, loop)))
                    .ifPresent(sum -> sums[phi.id()] = sum);
        }
    }

    private Linear start(Instruction phi, Loop<Block> loop) {
        return soleIncoming(phi, loop, false).map(this::of).orElseGet(() -> Linear.of(new LinearTerm.Start(phi)));
    }

    private Optional<Value> soleIncoming(Instruction phi, Loop<Block> loop, boolean fromInside) {
        ListIterable<Value> values = phi.blocks()
                .select(from -> loops.contains(loop, from) == fromInside)
                .collect(phi::incoming)
                .distinct();
        return values.size() == 1 ? Optional.of(values.getOnly()) : Optional.empty();
    }
}
