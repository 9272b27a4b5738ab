package hvx.core.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import hvx.core.api.Source;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.text.IrReader;
import java.util.HashSet;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DominatorsTest {
    @Test
    void agreesWithTheDefinitionOnRandomGraphs() {
        Random random = new Random(1);
        for (int round = 0; round < 300; round++) {
            int size = 2 + random.nextInt(20);
            Function function = graph(size, block -> random.ints(1 + random.nextInt(3), 1, size));
            ControlFlow flow = ControlFlow.of(function);
            Dominators dominators = Dominators.of(flow);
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
    void needsNoStackForALongChainOfLoops() {
        int size = 30_000;
        Function function = graph(size, block -> IntStream.of(Math.min(block + 1, size - 1), Math.max(1, block / 2)));
        Dominators dominators = Dominators.of(ControlFlow.of(function));

        assertThat(dominators.immediate(function.blocks().getLast()))
                .contains(function.blocks().get(size - 2));
    }

    @Test
    void aLaterBlockIsUnreachable() {
        Function function = graph(2, block -> IntStream.of(1));
        ControlFlow flow = ControlFlow.of(function);
        Block later = new Block(function, "later");

        assertThat(flow.isReachable(later)).isFalse();
        assertThat(flow.predecessors(later)).isEmpty();
        assertThat(Dominators.of(flow).immediate(later)).isEmpty();
    }

    /** The immediate dominator is the last of the strict ones in reverse postorder. */
    private static void assertTreeAt(Block block, ControlFlow flow, Dominators dominators) {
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
