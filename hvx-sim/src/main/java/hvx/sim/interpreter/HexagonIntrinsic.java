package hvx.sim.interpreter;

import hvx.core.ir.Layout;
import hvx.core.ir.Type;
import hvx.core.isa.Intrinsic;
import hvx.core.isa.Intrinsics;
import hvx.sim.semantics.Datum;
import hvx.sim.semantics.Meaning;
import hvx.sim.semantics.Meanings;
import hvx.sim.semantics.Operation;
import hvx.sim.semantics.Status;
import hvx.sim.semantics.Vector;
import hvx.sim.semantics.VectorDatum;
import hvx.sim.semantics.VectorPair;
import hvx.sim.semantics.VectorPredicate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A call of a Hexagon intrinsic that works on registers alone, run by the meaning that the simulator uses.
 *
 * <p>Marks follow the bytes. An intrinsic that only moves bytes is run a second time, on the marks. One that works
 * lane by lane poisons each lane in which an operand has poison, and any other poisons all of its result.
 */
final class HexagonIntrinsic implements Runnable {
    private static final Pattern MOVES_BYTES = Pattern.compile("vl?alignbi?|vror|vmux|vswap|lo|hi"
            + "|vcombine|vassignp?|vshuff?(vdd|[eo]{0,2}[bh])|vdeal(vdd|b|h|b4w)|vpack[eo][bh]|vunpacku?[bh]|vr?delta"
            + "|vlutvvb(\\.oracc)?|extractw");

    private static final long POISON_WORD = Marks.ALL_POISON >>> Integer.SIZE;

    private final Node node;
    private final Meaning meaning;
    private final int vectorBytes;
    private final Status status = new Status();
    private final long[] scalars = new long[Operation.SCALARS];
    private final Datum[] results;
    private final Datum[] registers;
    /** The vectors among the results, then those among the arguments. */
    private final VectorDatum[] vectors;

    private final boolean[] isMoved;
    private final boolean movesBytes;
    private final int laneBytes;
    /** For each word of a vector, the marks of the bytes that depend on an operand's poison. */
    private final long[] poisoned;

    private HexagonIntrinsic(Node node, Meaning meaning) {
        this.node = node;
        this.meaning = meaning;
        this.vectorBytes = Intrinsics.vectorBytes(node.name());
        this.results =
                meaning.results().stream().map(shape -> shape.zero(vectorBytes)).toArray(Datum[]::new);
        this.registers = meaning.arguments().stream()
                .map(shape -> shape.zero(vectorBytes))
                .toArray(Datum[]::new);
        this.vectors = Stream.concat(Arrays.stream(results), Arrays.stream(registers))
                .filter(VectorDatum.class::isInstance)
                .toArray(VectorDatum[]::new);
        this.movesBytes = MOVES_BYTES.matcher(Intrinsics.hvxName(node.name())).matches();
        this.isMoved = new boolean[registers.length];
        for (int index = 0; index < registers.length; index++) {
            // The second vector of a vdelta says how to move the first, and the indexes of a lookup its table.
            isMoved[index] = movesBytes
                    && (registers[index] instanceof Vector || registers[index] instanceof VectorPair)
                    && !(index == 1 && node.name().contains("delta"))
                    && !(index == registers.length - 3 && node.name().contains("vlut"));
        }
        // The table gives the predicate conversions words, as their scalar repeats by words; yet no byte reaches
        // another. Nor does an index of a lookup.
        this.laneBytes = node.name().matches(".*\\.(vand(n?q|v)rt.*|vlutvvb(\\.oracc)?(\\.128B)?)")
                ? 1
                : Intrinsics.find(node.name())
                        .map(Intrinsic::laneBytes)
                        .filter(bytes -> bytes > 0)
                        .orElse(vectorBytes);
        this.poisoned = new long[vectorBytes / Integer.BYTES];
    }

    static Optional<Runnable> decode(Node node) {
        if (Intrinsics.hvxName(node.name()).startsWith("pred.typecast")) {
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
        int count = 0;
        for (int index = 0; index < registers.length; index++) {
            Cell operand = node.operand(index);
            if (registers[index] instanceof VectorDatum register) {
                HexagonOperands.load(operand.words, register);
            } else {
                scalars[count++] = Shape.signExtend(operand.words[0], operand.width());
            }
            marked |= operand.hasMarks();
        }
        evaluateInto(node.result().words);
        Arrays.fill(node.result().marks, 0);
        if (marked) {
            mark();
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
            words[0] = scalar & Shape.lowBits(node.result().width());
        } else {
            words[0] = scalar & Shape.lowBits((int) Layout.bits(resultTypes().get(0)));
            words[1] = Integer.toUnsignedLong(status.predicate());
        }
    }

    private void mark() {
        boolean spreads = false;
        Arrays.fill(poisoned, 0);
        for (int index = 0; index < registers.length; index++) {
            if (isMoved[index]) {
                HexagonOperands.load(node.operand(index).marks, (VectorDatum) registers[index]);
            } else if (node.operand(index).hasPoison()) {
                notePoison(node.operand(index));
                spreads = true;
            }
        }
        if (movesBytes) {
            evaluateInto(node.result().marks);
        }
        if (spreads) {
            poisonResult();
        }
    }

    /** Both vectors of a pair count towards the same lanes. */
    private void notePoison(Cell operand) {
        if (laneBytes > Integer.BYTES || operand.lanes() == 1) {
            Arrays.fill(poisoned, POISON_WORD);
            return;
        }
        for (int lane = 0; lane < operand.marks.length; lane++) {
            if (operand.width() == 1) {
                poisoned[lane / Integer.BYTES] |= wholeLanes((operand.marks[lane] & 0x80) << (8 * (lane % 4)));
            } else {
                poisoned[lane % poisoned.length] |= wholeLanes(operand.marks[lane] & POISON_WORD);
            }
        }
    }

    private long wholeLanes(long marks) {
        return switch (laneBytes) {
            case 1 -> marks;
            case 2 -> marks | (marks & 0x00ff00ff) << 8 | (marks >>> 8 & 0x00ff00ff);
            default -> marks == 0 ? 0 : POISON_WORD;
        };
    }

    private void poisonResult() {
        long[] marks = node.result().marks;
        int next = 0;
        for (Datum result : results) {
            if (result instanceof VectorPredicate) {
                for (int lane = 0; lane < vectorBytes; lane++) {
                    marks[next++] |= poisoned[lane / Integer.BYTES] >>> (8 * (lane % 4)) & 0x80;
                }
            } else if (result instanceof VectorDatum) {
                for (int word = 0; word < (result instanceof VectorPair ? 2 : 1) * poisoned.length; word++) {
                    marks[next++] |= poisoned[word % poisoned.length];
                }
            } else {
                marks[next++] = Marks.ALL_POISON;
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
