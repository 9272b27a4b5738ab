package hvx.prove.meaning;

import hvx.core.api.Cpu;
import hvx.core.api.Target;
import hvx.core.ir.Intrinsic;
import hvx.core.ir.Opcode;
import hvx.core.ir.Operator;
import hvx.core.ir.Shapes;
import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.Operand;
import hvx.core.isa.Property;
import hvx.core.meaning.LaneAssignment;
import hvx.core.meaning.Meaning;
import hvx.core.meaning.ValueKind;
import hvx.prove.term.BitVector;
import hvx.prove.term.Formulas;
import hvx.prove.term.Unknown;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;

/** What an operation of the instruction table computes. Floats are functions about which nothing is known. */
public record HexagonMeanings(Formulas all, Target target) {
    /** The scalar instructions that are an operation of the IR. */
    private static final Map<HexagonOp, Operator> AS_IN_IR = Map.ofEntries(
            Map.entry(HexagonOp.F2_sfadd, Opcode.FADD),
            Map.entry(HexagonOp.F2_sfsub, Opcode.FSUB),
            Map.entry(HexagonOp.F2_sfmpy, Opcode.FMUL),
            Map.entry(HexagonOp.F2_dfadd, Opcode.FADD),
            Map.entry(HexagonOp.F2_dfsub, Opcode.FSUB),
            Map.entry(HexagonOp.F2_conv_w2sf, Opcode.SITOFP),
            Map.entry(HexagonOp.F2_conv_uw2sf, Opcode.UITOFP),
            Map.entry(HexagonOp.F2_conv_sf2w_chop, Opcode.FPTOSI),
            Map.entry(HexagonOp.F2_conv_sf2uw_chop, Opcode.FPTOUI),
            Map.entry(HexagonOp.V6_vadd_sf_sf, Opcode.FADD),
            Map.entry(HexagonOp.V6_vsub_sf_sf, Opcode.FSUB),
            Map.entry(HexagonOp.V6_vmpy_sf_sf, Opcode.FMUL),
            Map.entry(HexagonOp.V6_vadd_hf_hf, Opcode.FADD),
            Map.entry(HexagonOp.V6_vsub_hf_hf, Opcode.FSUB),
            Map.entry(HexagonOp.V6_vmpy_hf_hf, Opcode.FMUL));

    /**
     * Takes and gives values in the order of the intrinsic. A pair of vectors is one row, and a Q register a row of bits.
     * A scalar predicate is given as a byte.
     */
    public List<LaneRow> apply(HexagonOp op, List<LaneRow> arguments) {
        Optional<Meaning> meaning = op.meaning(target.vectorBytes());
        if (meaning.isEmpty()) {
            return floats(op, arguments);
        }
        List<LaneRow> results = new ArrayList<>();
        for (LaneAssignment assignment : meaning.get().assignments()) {
            LaneRow row = LaneRow.tabulate(all, assignment.lanes(), lane -> new LaneFormulas(lane, arguments)
                    .low(assignment.value(), assignment.type().bits()));
            ValueKind kind = assignment.target().kind();
            if (kind == ValueKind.VECTOR_PREDICATE) {
                row = row.as(Byte.SIZE).with(row.as(Byte.SIZE).value().bit(0));
            }
            results.add(
                    assignment.target().half() == 1
                            ? results.remove(results.size() - 1).followedBy(row)
                            : kind.isScalar() ? row.whole() : row);
        }
        return results;
    }

    /** Whether a scalar instruction sets the sticky overflow bit. */
    public BitVector overflows(HexagonOp op, List<LaneRow> arguments) {
        return all.anyOf(Lists.mutable
                .withAll(op.meaning(target.vectorBytes()).orElseThrow().assignments())
                .flatCollect(assignment -> Shapes.listOf(assignment.lanes(), lane -> new LaneFormulas(
                                all.word(lane), arguments)
                        .low(
                                assignment.overflow(),
                                Math.max(1, assignment.overflow().range().bits()))
                        .value()
                        .equalTo(0)
                        .not())));
    }

    private List<LaneRow> floats(HexagonOp op, List<LaneRow> arguments) {
        Form form = op.findForm()
                .filter(found -> op.javaMeaning().isPresent()
                        && !op.touchesMemory()
                        && !found.results().isEmpty())
                .orElse(null);
        if (form == null || (op.isVector() && (op.laneBytes() == 0 || op.laneBytes() > Integer.BYTES))) {
            throw Unknown.because("there is no formula for " + op);
        } else if (target.hvx().isAtLeast(Cpu.V79) && op.isVector() && !op.has(Property.IEEE)) {
            throw Unknown.because("there is no formula for the hidden bits of " + op);
        }
        Operator operator = AS_IN_IR.get(op);
        if (operator != null) {
            int bits = op.isVector() ? op.lanes().bits() : arguments.get(0).bits();
            List<LaneRow> lanes =
                    arguments.stream().map(argument -> argument.as(bits)).toList();
            return List.of(OpaqueFloats.apply(OpaqueFloats.nameOf(operator, Type.I32), bits, lanes));
        } else if (op == HexagonOp.F2_sffma) {
            return List.of(OpaqueFloats.apply(
                    OpaqueFloats.nameOf(Intrinsic.FMA, Type.I32),
                    Integer.SIZE,
                    List.of(arguments.get(1), arguments.get(2), arguments.get(0))));
        }
        List<LaneRow> words =
                op.isVector() ? arguments.stream().flatMap(this::inWords).toList() : arguments;
        return form.results().stream()
                .map(result -> floatResult(op + "." + result.index(), result.kind(), words))
                .toList();
    }

    /** Each word of a vector result follows from the same word of each vector. */
    private Stream<LaneRow> inWords(LaneRow argument) {
        int words = target.vectorBytes() / Integer.BYTES;
        if (argument.lanes() == 1 || argument.width() == 1) {
            return Stream.of(
                    argument.lanes() == 1
                            ? new LaneRow(words, argument.value(), argument.poison())
                            : argument.as(Integer.BYTES));
        }
        return IntStream.range(0, argument.bits() / Integer.SIZE / words)
                .mapToObj(half -> argument.as(Integer.SIZE).window(half * words, words));
    }

    private static LaneRow floatResult(String name, Operand.Kind kind, List<LaneRow> arguments) {
        return switch (kind) {
            case VECTOR_PAIR ->
                OpaqueFloats.apply(name, Integer.SIZE, arguments)
                        .followedBy(OpaqueFloats.apply(name + ".hi", Integer.SIZE, arguments));
            case VECTOR_PREDICATE ->
                OpaqueFloats.apply(name, Integer.BYTES, arguments).as(1);
            case PREDICATE -> OpaqueFloats.apply(name, Byte.SIZE, arguments);
            default -> OpaqueFloats.apply(name, kind == Operand.Kind.SCALAR_PAIR ? Long.SIZE : Integer.SIZE, arguments);
        };
    }
}
