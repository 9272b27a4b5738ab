package hvx.sim.verify.trial;

import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.GlobalVariable;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.sim.interpreter.value.FloatBits;
import java.util.List;
import java.util.stream.Stream;

/**
 * Numbers that code hints at, each once and in rising order.
 *
 * @param steps by which loops count down, so that a count may have to be a multiple of one
 * @param thresholds that counts may be compared with
 * @param integers all that the code holds, which in machine code may be the bits of floats
 */
public record CodeConstants(List<Long> steps, List<Long> thresholds, List<Long> integers, List<Double> reals) {
    private static final long LARGEST_COUNT = 1 << 22;
    /** A larger constant is a table, whose entries are results and say little about inputs. */
    private static final int MOST_ELEMENTS = 128;

    /** Those of a function and of all that it calls. */
    public static CodeConstants of(Function function) {
        List<Instruction> all = CallGraph.closure(function).flatCollect(Function::instructions);
        Stream<Instruction> counters = all.stream()
                .filter(each -> each.is(Opcode.ADD)
                        && each.operand(0) instanceof Instruction counter
                        && counter.is(Opcode.PHI));
        Stream<Instruction> tests = all.stream().filter(each -> each.is(Opcode.ICMP) || each.is(Opcode.SWITCH));
        List<Instruction> arithmetic = all.stream()
                .filter(each -> !each.is(Opcode.GETELEMENTPTR) && !each.is(Opcode.SHUFFLEVECTOR))
                .toList();
        return new CodeConstants(
                counts(integers(counters).map(step -> -step)),
                counts(integers(tests)),
                tidy(integers(arithmetic.stream())),
                tidy(reals(arithmetic.stream())));
    }

    /** Those of machine code. */
    public static CodeConstants of(Stream<Long> compared, Stream<Long> all) {
        return new CodeConstants(List.of(), counts(compared), tidy(all), List.of());
    }

    /** Keeps its own steps, since only the input has preconditions. */
    public CodeConstants with(CodeConstants candidate) {
        return new CodeConstants(
                steps,
                union(thresholds, candidate.thresholds),
                union(integers, candidate.integers),
                union(reals, candidate.reals));
    }

    private static Stream<Long> integers(Stream<Instruction> instructions) {
        return constants(instructions)
                .flatMap(each -> each instanceof Constant.Int number ? Stream.of(number.value()) : Stream.empty());
    }

    private static Stream<Double> reals(Stream<Instruction> instructions) {
        return constants(instructions)
                .flatMap(each -> each instanceof Constant.Floating real
                        ? Stream.of(FloatBits.decode(real.type(), real.bits()))
                        : Stream.empty());
    }

    private static Stream<Value> constants(Stream<Instruction> instructions) {
        return instructions.flatMap(each -> each.operands().stream()).flatMap(each -> elements(each, true));
    }

    private static Stream<Value> elements(Value value, boolean entersGlobals) {
        if (value instanceof Constant.Splat splat) {
            return Stream.of(splat.element());
        } else if (value instanceof Constant.Aggregate all && all.elements().size() <= MOST_ELEMENTS) {
            return all.elements().stream().flatMap(each -> elements(each, false));
        } else if (entersGlobals && value instanceof GlobalVariable global) {
            return global.initializer().stream().flatMap(each -> elements(each, false));
        }
        return Stream.of(value);
    }

    private static List<Long> counts(Stream<Long> numbers) {
        return tidy(numbers.filter(each -> each > 1 && each <= LARGEST_COUNT));
    }

    private static <T extends Comparable<T>> List<T> union(List<T> some, List<T> others) {
        return tidy(Stream.concat(some.stream(), others.stream()));
    }

    private static <T extends Comparable<T>> List<T> tidy(Stream<T> numbers) {
        return numbers.distinct().sorted().toList();
    }
}
