package hvx.sim.interpreter;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import hvx.sim.semantics.Datum;
import hvx.sim.semantics.Meaning;
import hvx.sim.semantics.Meanings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A call of a Hexagon intrinsic that works on registers alone, run by the meaning that the simulator uses.
 *
 * <p>Marks follow the bytes. An intrinsic that only moves bytes is run a second time, on the marks. One that works
 * lane by lane poisons each lane in which an operand has poison, and any other poisons all of its result.
 */
final class HexagonIntrinsic implements Runnable {
    private static final Pattern MOVES_BYTES =
            Pattern.compile("llvm\\.hexagon\\.V6\\.(vl?alignbi?|vror|vmux|vswap|lo|hi"
                    + "|vcombine|vassignp?|vshuff?(vdd|[eo]{0,2}[bh])|vdeal(vdd|b|h|b4w)|vpack[eo][bh]|vunpacku?[bh]|vr?delta"
                    + "|vlutvvb(\\.oracc)?|extractw)(\\.128B)?");

    private final Node node;
    private final Meaning meaning;
    private final int vectorBytes;
    private final List<Datum> registers;
    private final boolean movesBytes;

    private HexagonIntrinsic(Node node, Meaning meaning) {
        this.node = node;
        this.meaning = meaning;
        this.vectorBytes = HexagonOperands.vectorBytes(node.name());
        this.registers = new ArrayList<>(meaning.arguments().stream()
                .map(shape -> shape.zero(vectorBytes))
                .toList());
        this.movesBytes = MOVES_BYTES.matcher(node.name()).matches();
    }

    static Optional<Runnable> decode(Node node) {
        if (node.name().startsWith("llvm.hexagon.V6.pred.typecast")) {
            return Optional.of(recastPredicate(node));
        }
        return Meanings.findIntrinsic(node.name())
                .map(meaning -> new HexagonIntrinsic(node, meaning))
                .filter(HexagonIntrinsic::isWellTyped)
                .map(Runnable.class::cast);
    }

    /** A predicate register has a bit for each byte, so a lane of a shorter type stands for several. */
    private static Runnable recastPredicate(Node node) {
        return Moves.permute(
                node, lane -> lane * node.operand(0).lanes() / node.result().lanes());
    }

    @Override
    public void run() {
        boolean marked = false;
        for (int index = 0; index < registers.size(); index++) {
            Cell operand = node.operand(index);
            registers.set(index, HexagonOperands.load(operand.words, operand.width(), registers.get(index)));
            marked |= operand.hasMarks();
        }
        evaluateInto(node.result().words);
        Arrays.fill(node.result().marks, 0);
        if (marked) {
            mark();
        }
    }

    private void evaluateInto(long[] words) {
        int width = node.result().width() == 0 ? Integer.SIZE : node.result().width();
        int next = 0;
        for (Datum result : meaning.evaluate(vectorBytes, registers)) {
            next = HexagonOperands.store(result, width, words, next);
        }
    }

    private void mark() {
        if (movesBytes) {
            for (int index = 0; index < registers.size(); index++) {
                if (isMoved(index)) {
                    HexagonOperands.load(node.operand(index).marks, Integer.SIZE, registers.get(index));
                }
            }
            evaluateInto(node.result().marks);
        }
        boolean[] poisoned = new boolean[vectorBytes];
        for (int index = 0; index < registers.size(); index++) {
            if (!isMoved(index) && node.operand(index).hasPoison()) {
                notePoison(node.operand(index), poisoned);
            }
        }
        poisonResult(poisoned);
    }

    /** The second vector of a {@code vdelta} says how to move the first, and the indexes of a lookup its table. */
    private boolean isMoved(int index) {
        return movesBytes
                && node.operand(index).type() instanceof Type.Vector vector
                && vector.element().equals(Type.I32)
                && !(index == 1 && node.name().contains("delta"))
                && !(index == registers.size() - 3 && node.name().contains("vlut"));
    }

    /** Flags the bytes of a vector, or of both vectors of a pair, that depend on the operand's poison. */
    private void notePoison(Cell operand, boolean[] poisoned) {
        int laneBytes = operand.type() instanceof Type.Vector ? laneBytes() : vectorBytes;
        int wordBytes = operand.width() == 1 ? 1 : Integer.BYTES;
        for (int at = 0; at < operand.marks.length * wordBytes; at++) {
            if (laneBytes == vectorBytes
                    || Marks.isPoison((byte) (operand.marks[at / wordBytes] >>> (8 * (at % wordBytes))))) {
                int lane = at % vectorBytes & -laneBytes;
                Arrays.fill(poisoned, lane, lane + laneBytes, true);
            }
        }
    }

    private void poisonResult(boolean[] poisoned) {
        long[] marks = node.result().marks;
        int first = 0;
        for (Type type : resultTypes()) {
            int words = type instanceof Type.Vector vector ? vector.lanes() : 1;
            int wordBytes = Type.scalarOf(type).equals(Type.I1) ? 1 : (int) Layout.storeSize(Type.scalarOf(type));
            for (int at = 0; at < words * wordBytes; at++) {
                if (poisoned[at % vectorBytes]) {
                    marks[first + at / wordBytes] |= Byte.toUnsignedLong(Marks.POISON) << (8 * (at % wordBytes));
                }
            }
            first += words;
        }
    }

    /** Looked up only when there is poison, which spares most runs the instruction table. */
    private int laneBytes() {
        return Intrinsics.find(node.name())
                .map(Intrinsic::laneBytes)
                .filter(bytes -> bytes > 0)
                .orElse(vectorBytes);
    }

    private List<Type> resultTypes() {
        Type type = node.result().type();
        return type instanceof Type.Struct struct ? struct.fields().castToList() : List.of(type);
    }

    private boolean isWellTyped() {
        List<Type> results = resultTypes();
        return node.operands().size() == registers.size()
                && results.size() == meaning.results().size()
                && IntStream.range(0, registers.size())
                        .allMatch(index ->
                                HexagonOperands.suits(node.operand(index).type(), registers.get(index)))
                && IntStream.range(0, results.size())
                        .allMatch(index -> HexagonOperands.suits(
                                results.get(index), meaning.results().get(index).zero(vectorBytes)));
    }
}
