package hvx.core.graph;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.text.IrReader;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.eclipse.collections.api.factory.Lists;
import org.junit.jupiter.api.Test;

class ControlFlowTest {
    @Test
    void agreesWithTheDefinitionOnRandomGraphs() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int size = 2 + random.nextInt(20);
            Function function = graph(size, block -> random.ints(1 + random.nextInt(3), 1, size));
            ControlFlow<Block> flow = function.controlFlow();
            Dominators<Block> dominators = flow.dominators();
            Set<Block> reachable = reachedAvoiding(function.entry(), new Block(function, "none"), new HashSet<>());

            assertThat(flow.reversePostOrder()).containsExactlyInAnyOrderElementsOf(reachable);
            for (Block above : function.blocks()) {
                Set<Block> around = reachedAvoiding(function.entry(), above, new HashSet<>());
                assertThat(function.blocks().select(below -> dominators.dominates(above, below)))
                        .containsExactlyElementsOf(
                                function.blocks().select(reachable::contains).reject(around::contains));
                assertThat(flow.predecessors(above))
                        .containsExactlyElementsOf(function.blocks()
                                .select(block -> block.successors().contains(above)));
                assertTreeAt(above, flow, dominators);
            }
        }
    }

    @Test
    void aNaturalLoopHoldsWhatReachesItsLatchesWithoutItsHeader() {
        Random random = new Random(2);
        for (int round = 0; round < 300; round++) {
            int size = 2 + random.nextInt(12);
            ControlFlow<Block> flow = graph(size, block -> random.ints(1 + random.nextInt(2), 1, size))
                    .controlFlow();
            Set<Block> headers = flow.reversePostOrder()
                    .select(block -> flow.predecessors(block)
                            .anySatisfy(from -> flow.dominators().dominates(block, from)))
                    .toSet();

            assertThat(flow.loops().all().collect(Loop::header)).containsExactlyInAnyOrderElementsOf(headers);
            for (Loop<Block> loop : flow.loops().all()) {
                assertThat(loop.blocks())
                        .containsExactlyInAnyOrderElementsOf(
                                flow.reversePostOrder()
                                        .select(block -> block.equals(loop.header())
                                                || loop.latches()
                                                        .anySatisfy(reachedAvoiding(
                                                                block, loop.header(), new HashSet<>())::contains)));
                assertThat(loop.entrances())
                        .containsExactlyElementsOf(flow.predecessors(loop.header())
                                .select(flow::isReachable)
                                .reject(loop.blocks()::contains));
            }
        }
    }

    @Test
    void aCycleWithTwoEntriesIsNoNaturalLoop() {
        List<List<Integer>> edges = List.of(List.of(1), List.of(2, 3), List.of(3), List.of(2, 4), List.of(1));
        ControlFlow<Integer> flow = ControlFlow.from(List.of(0), edges::get);

        assertThat(flow.loops().all().collect(Loop::header)).containsExactly(1);
        assertThat(flow.cycles().all().collect(loop -> loop.blocks().sortThis()))
                .containsExactly(Lists.mutable.of(1, 2, 3, 4), Lists.mutable.of(2, 3));
        assertThat(flow.cycles().all().collect(Loop::depth)).containsExactly(1, 2);
    }

    @Test
    void needsNoStackForALongChainOfLoops() {
        int size = 30_000;
        Function function = graph(size, block -> IntStream.of(Math.min(block + 1, size - 1), Math.max(1, block / 2)));
        Dominators<Block> dominators = function.controlFlow().dominators();

        assertThat(dominators.immediate(function.blocks().getLast()))
                .contains(function.blocks().get(size - 2));
    }

    @Test
    void aLaterBlockIsUnreachable() {
        Function function = graph(2, block -> IntStream.of(1));
        ControlFlow<Block> flow = function.controlFlow();
        Block later = new Block(function, "later");

        assertThat(flow.isReachable(later)).isFalse();
        assertThat(flow.predecessors(later)).isEmpty();
        assertThat(flow.dominators().immediate(later)).isEmpty();
    }

    /** The immediate dominator is the last of the strict ones in reverse postorder. */
    private static void assertTreeAt(Block block, ControlFlow<Block> flow, Dominators<Block> dominators) {
        assertThat(dominators.immediate(block))
                .isEqualTo(flow.reversePostOrder()
                        .toReversed()
                        .detectOptional(above -> !above.equals(block) && dominators.dominates(above, block)));
        assertThat(dominators.children(block))
                .containsExactlyElementsOf(flow.reversePostOrder().select(below -> dominators
                        .immediate(below)
                        .filter(block::equals)
                        .isPresent()));
    }

    private static Set<Block> reachedAvoiding(Block from, Block avoided, Set<Block> reached) {
        if (!from.equals(avoided) && reached.add(from)) {
            from.successors().forEach(successor -> reachedAvoiding(successor, avoided, reached));
        }
        return reached;
    }

    private static Function graph(int size, IntFunction<IntStream> successors) {
        String text = IntStream.range(0, size)
                .mapToObj(block -> successors
                        .apply(block)
                        .mapToObj(successor -> "label %b" + successor)
                        .collect(Collectors.joining(", ", "b" + block + ": indirectbr ptr null, [", "]\n")))
                .collect(Collectors.joining("", "define void @f() {\n", "}"));
        return IrReader.read(new Source("graph.ll", text)).definitions().getOnly();
    }
}
