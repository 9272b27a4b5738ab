package hvx.sim.profile;

import hvx.sim.profile.Tally.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the loops that a run went round. A loop is a strongly connected set of packets, its header is where it was most
 * often entered, and its inner loops are what is still connected without the header (Steensgaard, 1993).
 */
final class LoopFinder {
    /** @param body by address */
    record Found(Node header, List<Node> body, long entries, int depth, boolean isInnermost) {}

    private record Visit(Node node, Iterator<Node> rest) {}

    private final Map<Node, List<Node>> predecessors = new HashMap<>();
    private final List<Found> found = new ArrayList<>();

    private LoopFinder(List<Node> nodes) {
        for (Node node : nodes) {
            node.successors.keySet().forEach(next -> predecessors
                    .computeIfAbsent(next, none -> new ArrayList<>())
                    .add(node));
        }
    }

    static List<Found> find(List<Node> nodes) {
        LoopFinder finder = new LoopFinder(nodes);
        finder.findIn(nodes, 1);
        return finder.found;
    }

    private void findIn(List<Node> nodes, int depth) {
        for (List<Node> body : components(nodes)) {
            if (body.size() > 1 || body.get(0).successors.containsKey(body.get(0))) {
                Set<Node> members = new HashSet<>(body);
                Node header = body.stream()
                        .max(Comparator.comparingLong(node -> entries(node, members)))
                        .orElseThrow();
                int before = found.size();
                findIn(body.stream().filter(node -> !node.equals(header)).toList(), depth + 1);
                long entries =
                        body.stream().mapToLong(node -> entries(node, members)).sum();
                found.add(new Found(header, body, Math.max(1, entries), depth, found.size() == before));
            }
        }
    }

    private long entries(Node node, Set<Node> members) {
        return node.count
                - predecessors(node).stream()
                        .filter(members::contains)
                        .mapToLong(from -> from.successors.getOrDefault(node, 0L))
                        .sum();
    }

    /** Kosaraju's algorithm, without recursion. */
    private List<List<Node>> components(List<Node> nodes) {
        List<List<Node>> components = new ArrayList<>();
        Set<Node> left = new HashSet<>(nodes);
        for (Node root : reversePostorder(nodes)) {
            if (left.remove(root)) {
                List<Node> component = new ArrayList<>(List.of(root));
                for (int i = 0; i < component.size(); i++) {
                    for (Node from : predecessors(component.get(i))) {
                        if (left.remove(from)) {
                            component.add(from);
                        }
                    }
                }
                component.sort(Comparator.comparingLong(Node::address));
                components.add(component);
            }
        }
        return components;
    }

    private static Deque<Node> reversePostorder(List<Node> nodes) {
        Deque<Node> order = new ArrayDeque<>();
        Set<Node> left = new HashSet<>(nodes);
        Deque<Visit> path = new ArrayDeque<>();
        Iterator<Node> roots = nodes.iterator();
        while (roots.hasNext() || !path.isEmpty()) {
            Iterator<Node> rest = path.isEmpty() ? roots : path.getFirst().rest();
            if (!rest.hasNext()) {
                order.push(path.pop().node());
                continue;
            }
            Node next = rest.next();
            if (left.remove(next)) {
                path.push(new Visit(next, next.successors.keySet().iterator()));
            }
        }
        return order;
    }

    private List<Node> predecessors(Node node) {
        return predecessors.getOrDefault(node, List.of());
    }
}
