package hvx.sim.interpreter.compute;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.isa.Form;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.QfloatForms;
import hvx.sim.interpreter.value.Cell;
import hvx.sim.interpreter.value.CellOperation;
import hvx.sim.interpreter.value.Marks;
import hvx.sim.interpreter.value.WordLayout;
import hvx.sim.operand.Datum;
import hvx.sim.operand.OperationCode;
import hvx.sim.operand.Status;
import hvx.sim.operand.VectorDatum;
import hvx.sim.operand.VectorPair;
import hvx.sim.operand.VectorPredicate;
import hvx.sim.semantics.Computation;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntBinaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A call of a Hexagon intrinsic that works on registers alone, run by the meaning that the simulator uses.
 *
 * <p>Marks follow the bytes. An intrinsic that only moves bytes is run a second time, on the marks. One that works
 * lane by lane marks each lane in which an operand has a mark, and any other marks all of its result.
 */
public final class HexagonIntrinsic implements Runnable {
    private static final long EACH_BYTE_OF_A_WORD = 0x01010101L;

    private final CellOperation node;
    private final Computation meaning;
    private final int vectorBytes;
    private final Status status = new Status();
    private final long[] scalars = new long[OperationCode.SCALARS];
    private final Datum[] results;
    private final Datum[] registers;
    /** The vectors among the results, then those among the arguments. */
    private final VectorDatum[] vectors;

    private final ByteFlow flow;
    private final boolean seesHiddenBits;
    private final boolean setsHiddenBits;

    /** The bits of a mark that pass from an operand to all that depends on it, in each byte of a word. */
    private final long spreading;

    /** For each word of a vector, the marks of the bytes that depend on an operand's marked ones. */
    private final long[] spread;

    private HexagonIntrinsic(
            CellOperation node, int vectorBytes, Computation meaning, boolean followsQfloat, boolean hasHiddenBits) {
        this.status.extendQfloat(hasHiddenBits);
        Optional<Form> form = meaning.op().findForm().filter(each -> hasHiddenBits);
        this.seesHiddenBits = form.filter(each -> each.arguments().stream().anyMatch(QfloatForms::seesHiddenBits))
                .isPresent();
        this.setsHiddenBits = form.filter(QfloatForms::setsHiddenBits).isPresent();
        this.node = node;
        this.meaning = meaning;
        this.vectorBytes = vectorBytes;
        this.results = meaning.results().stream()
                .map(kind -> Datum.zero(kind, vectorBytes))
                .toArray(Datum[]::new);
        this.registers = meaning.arguments().stream()
                .map(kind -> Datum.zero(kind, vectorBytes))
                .toArray(Datum[]::new);
        this.vectors = Stream.concat(Arrays.stream(results), Arrays.stream(registers))
                .filter(VectorDatum.class::isInstance)
                .toArray(VectorDatum[]::new);
        this.flow = new ByteFlow(meaning, vectorBytes);
        this.spreading =
                EACH_BYTE_OF_A_WORD * (Byte.toUnsignedInt(Marks.POISON) | (followsQfloat ? Marks.THROUGH_QFLOAT : 0));
        this.spread = new long[vectorBytes / Integer.BYTES];
    }

    public static Optional<Runnable> decode(
            CellOperation node, HexagonOp op, int vectorBytes, boolean followsQfloat, boolean hasHiddenBits) {
        if (op == HexagonOp.V6_pred_typecast) {
            return Optional.of(recastPredicate(node));
        }
        return Computation.find(op, vectorBytes)
                .map(meaning ->
                        new HexagonIntrinsic(node, Math.max(vectorBytes, 64), meaning, followsQfloat, hasHiddenBits))
                .filter(HexagonIntrinsic::isWellTyped)
                .map(Runnable.class::cast);
    }

    /** A predicate register has a bit for each byte, so a lane of a shorter type stands for several. */
    private static Runnable recastPredicate(CellOperation node) {
        return LaneMoves.permute(
                node, lane -> lane * node.operand(0).lanes() / node.result().lanes());
    }

    @Override
    public void run() {
        boolean marked = false;
        int count = 0;
        for (int index = 0; index < registers.length; index++) {
            Cell operand = node.operand(index);
            if (registers[index] instanceof VectorDatum register) {
                HexagonOperands.load(operand.words, register);
                if (seesHiddenBits) {
                    HexagonOperands.loadHiddenBits(operand.marks, register);
                }
            } else {
                scalars[count++] = WordLayout.signExtend(operand.words[0], operand.width());
            }
            marked |= operand.hasMarks();
        }
        evaluateInto(node.result().words);
        Arrays.fill(node.result().marks, 0);
        if (marked) {
            mark();
        }
        if (setsHiddenBits) {
            HexagonOperands.markHiddenBits((VectorDatum) results[0], node.result().marks);
        }
    }

    private void evaluateInto(long[] words) {
        status.setUsr(0);
        long scalar = meaning.operation().apply(status, vectors, scalars[0], scalars[1], scalars[2], scalars[3]);
        if (results[0] instanceof VectorDatum) {
            int next = 0;
            for (Datum result : results) {
                next = HexagonOperands.store((VectorDatum) result, words, next);
            }
        } else if (results.length == 1) {
            words[0] = scalar & WordLayout.lowBits(node.result().width());
        } else {
            words[0] =
                    scalar & WordLayout.lowBits((int) Layout.bits(resultTypes().get(0)));
            words[1] = Integer.toUnsignedLong(status.predicate());
        }
    }

    private void mark() {
        boolean spreads = false;
        boolean movesBounds = false;
        Arrays.fill(spread, 0);
        for (int index = 0; index < registers.length; index++) {
            if (flow.moves(index)) {
                HexagonOperands.load(node.operand(index).marks, (VectorDatum) registers[index]);
                movesBounds |= node.operand(index).hasBounds();
            } else if (node.operand(index).hasMarks()) {
                noteMarks(node.operand(index));
                spreads = true;
            }
        }
        if (flow.movesBytes()) {
            evaluateInto(node.result().marks);
        }
        if (movesBounds) {
            moveBounds();
        }
        if (spreads) {
            markResult();
        }
    }

    /** Learns where each byte comes from by moving its place in its operand, and then its operand's number. */
    private void moveBounds() {
        long[] places = movedLabels((operand, word) -> 0x03020100 + (int) EACH_BYTE_OF_A_WORD * Integer.BYTES * word);
        long[] operands = movedLabels((operand, word) -> (int) EACH_BYTE_OF_A_WORD * operand);
        for (int at = 0; at < Integer.BYTES * places.length; at++) {
            int shift = Byte.SIZE * (at % Integer.BYTES);
            int place = (int) (places[at / Integer.BYTES] >>> shift) & 0xff;
            int operand = (int) (operands[at / Integer.BYTES] >>> shift) & 0xff;
            boolean isKnown = operand < registers.length && place < node.operand(operand).shape.bytes;
            node.result().bounds()[boundIndex(at)] =
                    isKnown ? node.operand(operand).bounds()[boundIndex(place)] : null;
        }
    }

    private long[] movedLabels(IntBinaryOperator labelsOfWord) {
        for (int index = 0; index < registers.length; index++) {
            if (flow.moves(index)) {
                int operand = index;
                long[] labels = new long[node.operand(index).words.length];
                Arrays.setAll(labels, word -> labelsOfWord.applyAsInt(operand, word));
                HexagonOperands.load(labels, (VectorDatum) registers[index]);
            }
        }
        long[] moved = new long[node.result().words.length];
        evaluateInto(moved);
        return moved;
    }

    private static int boundIndex(int place) {
        return place / Integer.BYTES * Long.BYTES + place % Integer.BYTES;
    }

    /** Both vectors of a pair count towards the same lanes. */
    private void noteMarks(Cell operand) {
        boolean reachesAll = flow.laneBytes() > Integer.BYTES || operand.lanes() == 1;
        long all = 0;
        for (int lane = 0; lane < operand.marks.length; lane++) {
            long marks = operand.marks[lane];
            if (reachesAll) {
                all |= operand.width() > Integer.SIZE ? marks | marks >>> Integer.SIZE : marks;
            } else if (operand.width() == 1) {
                spread[lane / Integer.BYTES] |=
                        wholeLanes((marks & spreading & 0xff) << (8 * (lane % 4)), flow.laneBytes());
            } else {
                spread[lane % spread.length] |= wholeLanes(marks & spreading, flow.laneBytes());
            }
        }
        for (int word = 0; reachesAll && word < spread.length; word++) {
            spread[word] |= wholeLanes(all & spreading, Integer.BYTES);
        }
    }

    private static long wholeLanes(long marks, int laneBytes) {
        long halves = marks | (marks & 0x00ff00ff) << 8 | (marks >>> 8 & 0x00ff00ff);
        return switch (laneBytes) {
            case 1 -> marks;
            case 2 -> halves;
            default -> halves | (halves & 0xffff) << 16 | halves >>> 16;
        };
    }

    private void markResult() {
        long[] marks = node.result().marks;
        int next = 0;
        for (Datum result : results) {
            if (result instanceof VectorPredicate) {
                for (int lane = 0; lane < vectorBytes; lane++) {
                    marks[next++] |= spread[lane / Integer.BYTES] >>> (8 * (lane % 4)) & 0xff;
                }
            } else if (result instanceof VectorDatum) {
                for (int word = 0; word < (result instanceof VectorPair ? 2 : 1) * spread.length; word++) {
                    marks[next] = Marks.joined(marks[next], spread[word % spread.length]);
                    next++;
                }
            } else {
                marks[next] = Marks.joined(marks[next], spread[0] | spread[0] << Integer.SIZE);
                next++;
            }
        }
    }

    private List<Type> resultTypes() {
        Type type = node.result().type();
        return type instanceof Type.Struct struct ? struct.fields().castToList() : List.of(type);
    }

    private boolean isWellTyped() {
        List<Type> types = resultTypes();
        return node.operands().size() == registers.length
                && types.size() == results.length
                && IntStream.range(0, registers.length)
                        .allMatch(index ->
                                HexagonOperands.suits(node.operand(index).type(), registers[index]))
                && IntStream.range(0, results.length)
                        .allMatch(index -> HexagonOperands.suits(types.get(index), results[index]));
    }
}
