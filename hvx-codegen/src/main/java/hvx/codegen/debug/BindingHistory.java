package hvx.codegen.debug;

import static java.util.Objects.requireNonNull;

import hvx.core.graph.ControlFlow;
import hvx.core.ir.Block;
import hvx.core.ir.DebugNode;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.Opcode;
import hvx.core.ir.Value;
import hvx.core.transform.AllocaPromotion;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.list.ListIterable;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.multimap.list.MutableListMultimap;
import org.eclipse.collections.api.tuple.Pair;
import org.eclipse.collections.impl.factory.Multimaps;
import org.eclipse.collections.impl.tuple.Tuples;
import org.jspecify.annotations.Nullable;

/**
 * What each variable of the source is at each instruction of a function, noted before any pass has changed it. Every
 * later instruction keeps the position of the one that it comes from, so the answers outlive the IR.
 */
final class BindingHistory {
    /** Just before an instruction of the function as it was read. */
    record Point(int block, int index) {}

    /** The bits of a variable that are always bound together. */
    static final class Piece {
        final Binding.Fragment fragment;

        /** Where it lies for as long as it is in memory. */
        Binding home = Binding.UNKNOWN;

        private final Map<Integer, NavigableMap<Integer, Binding>> changes = new HashMap<>();
        private final Map<Integer, Binding> atStart = new HashMap<>();

        private Piece(Binding.Fragment fragment) {
            this.fragment = fragment;
        }

        private void bind(Point point, Binding binding) {
            changes.computeIfAbsent(point.block, absent -> new TreeMap<>()).put(point.index, binding);
        }

        private @Nullable Binding lastIn(int block, int index) {
            NavigableMap<Integer, Binding> own = changes.get(block);
            Map.Entry<Integer, Binding> last = own == null ? null : own.floorEntry(index);
            return last == null ? null : last.getValue();
        }
    }

    /** A variable of the source, in one instance of its scope. */
    record Variable(DebugNode node, SourceScope scope) {}

    private final Map<Variable, MutableList<Piece>> pieces = new LinkedHashMap<>();
    private final MutableListMultimap<SourceScope, Variable> variables = Multimaps.mutable.list.empty();
    private final MutableListMultimap<Instruction, Piece> inAlloca = Multimaps.mutable.list.empty();
    private final Map<Instruction, Point> points = new HashMap<>();
    private final Map<List<Integer>, Point> byPosition = new HashMap<>();
    private final Map<Integer, List<Integer>> predecessors = new HashMap<>();

    /** Takes the calls of {@code llvm.dbg.value} and its kin out of the function, so that no pass counts them. */
    BindingHistory(Function function) {
        ControlFlow<Block> flow = function.controlFlow();
        MutableList<Pair<Point, DebugRecords.Statement>> statements = Lists.mutable.empty();
        for (Block block : flow.reversePostOrder()) {
            predecessors.put(
                    block.id(),
                    flow.predecessors(block)
                            .select(flow::isReachable)
                            .collect(Block::id)
                            .toList());
            block.instructions().forEachWithIndex((instruction, index) -> {
                Point point = new Point(block.id(), index);
                points.put(instruction, point);
                byPosition.put(List.of(instruction.line(), instruction.column()), point);
                DebugRecords.at(instruction, function.module().metadata())
                        .each(each -> statements.add(Tuples.pair(point, each)));
            });
        }
        statements.each(each -> pieceOf(each.getTwo()));
        statements.each(each -> note(each.getOne(), each.getTwo()));
        function.instructions().select(DebugRecords::isRecord).each(Instruction::erase);
    }

    /** Notes the value that a promoted variable has at the start of the phi's block. */
    void merge(Instruction alloca, Instruction phi) {
        inAlloca.get(alloca)
                .each(piece ->
                        piece.bind(new Point(phi.block().id(), -1), new Binding(List.of(phi), List.of(), false)));
    }

    private Piece pieceOf(DebugRecords.Statement statement) {
        Variable variable = new Variable(statement.variable(), statement.scope());
        if (!pieces.containsKey(variable)) {
            variables.put(variable.scope, variable);
        }
        MutableList<Piece> all = pieces.computeIfAbsent(variable, absent -> Lists.mutable.empty());
        return all.detectIfNone(
                piece -> piece.fragment.equals(statement.fragment()),
                () -> all.with(new Piece(statement.fragment())).getLast());
    }

    private void note(Point point, DebugRecords.Statement statement) {
        Piece piece = pieceOf(statement);
        Binding binding = statement.binding();
        if (!statement.holdsThroughout()) {
            piecesOf(new Variable(statement.variable(), statement.scope()))
                    .select(other -> other.fragment.overlaps(piece.fragment))
                    .each(other -> other.bind(point, other.equals(piece) ? binding : Binding.UNKNOWN));
        } else if (!piece.home.equals(binding)) {
            piece.home = binding;
            if (binding.operations().isEmpty()
                    && binding.operands().size() == 1
                    && binding.operands().get(0) instanceof Instruction alloca
                    && AllocaPromotion.isPromotable(alloca)) {
                followStores(alloca, piece);
            }
        }
    }

    /** Even unoptimized code keeps its simple variables in registers. */
    private void followStores(Instruction alloca, Piece piece) {
        inAlloca.put(alloca, piece);
        for (Instruction store : alloca.users().select(user -> user.is(Opcode.STORE))) {
            Point point = points.get(store);
            if (point != null) {
                piece.bind(
                        new Point(point.block, point.index + 1),
                        new Binding(List.of(store.operand(0)), List.of(), false));
            }
        }
    }

    ListIterable<Variable> in(SourceScope scope) {
        return variables.get(scope);
    }

    ListIterable<Piece> piecesOf(Variable variable) {
        return requireNonNull(pieces.get(variable));
    }

    /** Every value that some variable is made of. */
    Stream<Value> operands() {
        return pieces.values().stream()
                .flatMap(List::stream)
                .flatMap(piece -> Stream.concat(
                        Stream.of(piece.home), piece.changes.values().stream().flatMap(each -> each.values().stream())))
                .flatMap(binding -> binding.operands().stream());
    }

    @Nullable
    Point pointOf(Instruction descendant) {
        return byPosition.get(List.of(descendant.line(), descendant.column()));
    }

    Binding at(Piece piece, Point point) {
        Binding last = piece.lastIn(point.block, point.index);
        return last != null ? last : piece.atStart.computeIfAbsent(point.block, block -> arriving(piece, block));
    }

    /** What all paths to the block agree on. */
    private Binding arriving(Piece piece, int block) {
        Binding agreed = null;
        BitSet seen = new BitSet();
        for (Deque<Integer> pending = new ArrayDeque<>(List.of(block)); !pending.isEmpty(); ) {
            List<Integer> sources = requireNonNull(predecessors.get(pending.pop()));
            if (sources.isEmpty()) {
                return Binding.UNKNOWN;
            }
            for (int source : sources) {
                Binding found = piece.lastIn(source, Integer.MAX_VALUE);
                found = found == null ? piece.atStart.get(source) : found;
                if (found == null && !seen.get(source)) {
                    seen.set(source);
                    pending.push(source);
                } else if (found != null
                        && agreed != null
                        && !agreed.surviving().equals(found.surviving())) {
                    return Binding.UNKNOWN;
                }
                agreed = agreed == null ? found : agreed;
            }
        }
        return agreed == null ? Binding.UNKNOWN : agreed;
    }
}
