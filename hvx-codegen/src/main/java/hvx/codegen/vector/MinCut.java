package hvx.codegen.vector;

import java.util.function.IntPredicate;
import org.eclipse.collections.api.factory.Lists;
import org.eclipse.collections.api.factory.primitive.IntLists;
import org.eclipse.collections.api.list.MutableList;
import org.eclipse.collections.api.list.primitive.IntList;
import org.eclipse.collections.api.list.primitive.MutableIntList;

/** A minimum cut between two terminals of a graph, by Dinic's algorithm. */
final class MinCut {
    static final int SOURCE = 0;
    static final int SINK = 1;
    static final int UNBREAKABLE = Integer.MAX_VALUE / 2;

    private final MutableList<MutableIntList> edgesFrom =
            Lists.mutable.of(IntLists.mutable.empty(), IntLists.mutable.empty());
    // Edges come in pairs, so that the reverse of edge e is e ^ 1.
    private final MutableIntList heads = IntLists.mutable.empty();
    private final MutableIntList room = IntLists.mutable.empty();

    int addNode() {
        edgesFrom.add(IntLists.mutable.empty());
        return edgesFrom.size() - 1;
    }

    /** Costs this much if {@code from} ends on the source's side and {@code to} on the sink's. */
    void addEdge(int from, int to, int cost) {
        edgesFrom.get(from).add(heads.size());
        edgesFrom.get(to).add(heads.size() + 1);
        heads.addAll(to, from);
        room.addAll(cost, 0);
    }

    /** Costs this much, once, unless all the nodes end on the same side. */
    void addBond(IntList nodes, int cost) {
        int in = addNode();
        int out = addNode();
        addEdge(in, out, cost);
        nodes.forEach(node -> {
            addEdge(node, in, UNBREAKABLE);
            addEdge(out, node, UNBREAKABLE);
        });
    }

    /** Tells the nodes on the source's side, which is as small as it can be. */
    IntPredicate solve() {
        while (true) {
            int[] levels = levels();
            if (levels[SINK] == 0) {
                return node -> levels[node] != 0;
            }
            saturate(levels);
        }
    }

    private int[] levels() {
        int[] levels = new int[edgesFrom.size()];
        MutableIntList queue = IntLists.mutable.of(SOURCE);
        levels[SOURCE] = 1;
        for (int next = 0; next < queue.size(); next++) {
            int node = queue.get(next);
            edgesFrom.get(node).forEach(edge -> {
                if (room.get(edge) > 0 && levels[heads.get(edge)] == 0) {
                    levels[heads.get(edge)] = levels[node] + 1;
                    queue.add(heads.get(edge));
                }
            });
        }
        return levels;
    }

    /** Fills every shortest path, depth first. */
    private void saturate(int[] levels) {
        int[] tried = new int[edgesFrom.size()];
        MutableIntList path = IntLists.mutable.empty();
        while (tried[SOURCE] < edgesFrom.get(SOURCE).size()) {
            int node = path.isEmpty() ? SOURCE : heads.get(path.getLast());
            if (node == SINK) {
                int flow = path.collectInt(room::get, IntLists.mutable.empty()).min();
                path.forEach(edge -> {
                    room.set(edge, room.get(edge) - flow);
                    room.set(edge ^ 1, room.get(edge ^ 1) + flow);
                });
                path.clear();
            } else if (tried[node] == edgesFrom.get(node).size()) {
                tried[heads.get(path.removeAtIndex(path.size() - 1) ^ 1)]++;
            } else {
                int edge = edgesFrom.get(node).get(tried[node]);
                if (room.get(edge) > 0 && levels[heads.get(edge)] == levels[node] + 1) {
                    path.add(edge);
                } else {
                    tried[node]++;
                }
            }
        }
    }
}
