package hvx.core.analysis;

import hvx.core.api.Source;
import hvx.core.ir.Block;
import hvx.core.ir.Constant;
import hvx.core.ir.Detail;
import hvx.core.ir.Detail.Comparison;
import hvx.core.ir.Flag;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Layout;
import hvx.core.ir.Local;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.text.IrReader;
import java.util.function.Consumer;
import org.eclipse.collections.api.list.primitive.LongList;

/** Runs a function of integer arithmetic and branches, so that what an analysis says can be held to what happens. */
final class ScalarRun {
    private final Function function;
    private final long[] values;
    private final int[] visits;
    private boolean brokeAPromise;

    ScalarRun(Function function, int... arguments) {
        this.function = function;
        this.values = new long[function.valueIdLimit()];
        this.visits = new int[function.blockIdLimit()];
        function.arguments().forEachWithIndex((argument, index) -> values[argument.id()] = arguments[index]);
    }

    static Function parse(String text) {
        return IrReader.read(new Source("test.ll", text)).definitions().getOnly();
    }

    static Local named(Function function, String name) {
        return function.instructions()
                .<Local>collect(each -> each)
                .withAll(function.arguments())
                .select(local -> local.name().equals(name))
                .getOnly();
    }

    /** Shows each instruction once it has its value. Returns whether the function ended within so many blocks. */
    boolean run(int blocks, Consumer<Instruction> observer) {
        Block previous = function.entry();
        Block block = previous;
        for (int step = 0; step < blocks; step++) {
            visits[block.id()]++;
            Block from = previous;
            LongList incoming = block.phis().collectLong(phi -> of(phi.incoming(from)));
            block.phis().forEachWithIndex((phi, index) -> values[phi.id()] = incoming.get(index));
            Instruction end = block.terminator();
            for (Instruction instruction : block.instructions().without(end)) {
                if (!instruction.is(Opcode.PHI)) {
                    int unused = Long.SIZE - (int) Layout.bits(instruction.type());
                    values[instruction.id()] = compute(instruction) << unused >> unused;
                }
                observer.accept(instruction);
            }
            if (end.is(Opcode.RET)) {
                return true;
            }
            previous = block;
            block = end.blocks().get(end.blocks().size() == 1 || of(end.operand(0)) != 0 ? 0 : 1);
        }
        return false;
    }

    /** The latest value, extended by its sign. */
    long of(Value value) {
        return value instanceof Constant.Int constant ? constant.value() : values[((Local) value).id()];
    }

    long unsigned(Value value) {
        return of(value) & (-1L >>> (Long.SIZE - Layout.bits(value.type())));
    }

    int visits(Block block) {
        return visits[block.id()];
    }

    /** Whether an addition wrapped against its {@code nsw} or {@code nuw}. */
    boolean brokeAPromise() {
        return brokeAPromise;
    }

    private long compute(Instruction instruction) {
        Value left = instruction.operand(0);
        Value right = instruction.operands().getLast();
        return switch (instruction.opcode()) {
            case ADD -> {
                long sum = of(left) + of(right);
                brokeAPromise |= (instruction.has(Flag.NSW) && sum != (int) sum)
                        || (instruction.has(Flag.NUW) && (unsigned(left) + unsigned(right)) >> Integer.SIZE != 0);
                yield sum;
            }
            case SUB -> of(left) - of(right);
            case MUL -> of(left) * of(right);
            case UDIV -> unsigned(left) / unsigned(right);
            case AND -> of(left) & of(right);
            case OR -> of(left) | of(right);
            case XOR -> of(left) ^ of(right);
            case SHL -> of(left) << of(right);
            case LSHR -> unsigned(left) >>> of(right);
            case TRUNC, SEXT -> of(left);
            case ZEXT, PTRTOINT, INTTOPTR -> unsigned(left);
            case GETELEMENTPTR ->
                of(left)
                        + of(right)
                                * Layout.allocationSize(instruction
                                        .detail(Detail.Indexing.class)
                                        .source());
            case SELECT -> of(instruction.operand(of(left) != 0 ? 1 : 2));
            case ICMP -> holds(instruction.detail(Comparison.class), of(left), of(right)) ? 1 : 0;
            default -> throw new AssertionError(instruction.opcode());
        };
    }

    private static boolean holds(Comparison comparison, long left, long right) {
        return switch (comparison) {
            case EQ -> left == right;
            case NE -> left != right;
            case SLT -> left < right;
            case SLE -> left <= right;
            case ULT -> Long.compareUnsigned(left, right) < 0;
            case ULE -> Long.compareUnsigned(left, right) <= 0;
            default -> holds(comparison.swapped(), right, left);
        };
    }
}
