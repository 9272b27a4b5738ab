package hvx.sim.verify;

import hvx.core.ir.Constant;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import java.util.List;
import java.util.stream.Stream;

/**
 * Numbers that code hints at, each once and in rising order.
 *
 * @param steps by which loops count down, so that a count may have to be a multiple of one
 * @param thresholds that values are compared with
 */
record Landmarks(List<Long> steps, List<Long> thresholds) {
    private static final long LARGEST = 1 << 22;

    static Landmarks of(Function function) {
        List<Instruction> all = function.instructions();
        return new Landmarks(
                tidy(all.stream()
                        .filter(each -> each.is(Opcode.ADD)
                                && each.operand(0) instanceof Instruction counter
                                && counter.is(Opcode.PHI))
                        .flatMap(Landmarks::constants)
                        .map(step -> -step)),
                tidy(all.stream()
                        .filter(each -> each.is(Opcode.ICMP) || each.is(Opcode.SWITCH))
                        .flatMap(Landmarks::constants)));
    }

    Landmarks withThresholds(List<Long> more) {
        return new Landmarks(steps, tidy(Stream.concat(thresholds.stream(), more.stream())));
    }

    private static Stream<Long> constants(Instruction instruction) {
        return instruction.operands().selectInstancesOf(Constant.Int.class).collect(Constant.Int::value).stream();
    }

    private static List<Long> tidy(Stream<Long> numbers) {
        return numbers.filter(each -> each > 1 && each <= LARGEST)
                .distinct()
                .sorted()
                .toList();
    }
}
