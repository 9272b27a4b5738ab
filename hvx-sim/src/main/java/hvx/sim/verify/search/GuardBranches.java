package hvx.sim.verify.search;

import hvx.core.graph.ControlFlow;
import hvx.core.graph.Loops;
import hvx.core.ir.Block;
import hvx.core.ir.Function;
import hvx.core.ir.Instruction;
import hvx.core.ir.IntrinsicTrait;
import hvx.core.ir.Opcode;
import hvx.core.ir.Type;
import hvx.core.isa.Property;
import hvx.sim.verify.contract.CodeLocation;
import hvx.sim.verify.feedback.ComparedPair.Order;
import hvx.sim.verify.feedback.ComparisonLog;
import hvx.sim.verify.feedback.ComparisonLog.Turn;
import hvx.sim.verify.trial.CallGraph;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Tells the input's work from the checks that guard it. The work is what its loops store, or do with vectors; in a
 * function that has none of that, the nearest thing. A guard is a branch with a way from which no work can be reached.
 */
final class GuardBranches {
    private final Set<Instruction> inLoops = new HashSet<>();
    private final List<CodeLocation> work;
    private final Set<Block> leadingToWork = new HashSet<>();
    private final Map<Instruction, Map<ComparisonLog.CompareId, Set<Order>>> demands = new HashMap<>();

    GuardBranches(Function function) {
        List<Function> functions = CallGraph.closure(function);
        Map<Block, List<Block>> before = new HashMap<>();
        List<Instruction> accesses = new ArrayList<>();
        for (Function each : functions) {
            ControlFlow<Block> flow = each.controlFlow();
            Loops<Block> loops = flow.loops();
            for (Block block : flow.reversePostOrder()) {
                Stream.concat(block.successors().stream(), calledEntries(block))
                        .forEach(next -> before.computeIfAbsent(next, key -> new ArrayList<>())
                                .add(block));
                List<Instruction> own = block.instructions().select(GuardBranches::isAccess);
                accesses.addAll(own);
                inLoops.addAll(loops.around(block) == null ? List.of() : own);
            }
        }
        List<Instruction> chosen = work(accesses);
        this.work = chosen.stream().<CodeLocation>map(CodeLocation.InIr::new).toList();
        Deque<Block> waiting =
                new ArrayDeque<>(chosen.stream().map(Instruction::block).toList());
        while (!waiting.isEmpty()) {
            Block block = waiting.pop();
            if (leadingToWork.add(block)) {
                waiting.addAll(before.getOrDefault(block, List.of()));
            }
        }
    }

    boolean hasWork() {
        return !work.isEmpty();
    }

    /** Where the work begins. */
    String where() {
        return work.get(0).where();
    }

    boolean didWork(Probe probe) {
        return probe.agreement()
                .filter(agreed -> work.stream().anyMatch(agreed.inputVisits()::containsKey))
                .isPresent();
    }

    /** For a trial that recorded its comparisons. */
    GuardProgress progress(Probe probe) {
        ComparisonLog run = probe.comparisons();
        Optional<Turn> failed = run.turns().stream()
                .filter(turn -> !leadingToWork.contains(turn.taken())
                        && turn.branch().blocks().anySatisfy(leadingToWork::contains))
                .max(Comparator.comparingInt(Turn::time));
        if (didWork(probe) || (probe.wasTooLong() && failed.isEmpty())) {
            return new GuardProgress(probe, GuardProgress.ALL, List.of());
        } else if (failed.isEmpty()) {
            return new GuardProgress(probe, -1, List.of());
        }
        List<GuardProgress.Goal> unmet = new ArrayList<>();
        demands.computeIfAbsent(failed.get().branch(), branch -> GuardConditions.of(branch, leadingToWork::contains))
                .forEach((site, orders) -> run.slots(site)
                        .map(slot -> new GuardProgress.Goal(slot, orders))
                        .filter(goal -> !goal.isMetIn(probe))
                        .forEach(unmet::add));
        return new GuardProgress(probe, failed.get().time(), unmet);
    }

    private List<Instruction> work(List<Instruction> accesses) {
        Stream<Predicate<Instruction>> kinds = Stream.of(
                each -> inLoops.contains(each) && (!each.is(Opcode.LOAD) || isVector(each)),
                inLoops::contains,
                each -> isVector(each) || each.is(Opcode.CALL),
                each -> each.is(Opcode.STORE));
        return kinds.map(kind -> accesses.stream().filter(kind).toList())
                .filter(found -> !found.isEmpty())
                .findFirst()
                .orElse(List.of());
    }

    private static Stream<Block> calledEntries(Block block) {
        return block.instructions().stream()
                .flatMap(each -> each.callee().stream())
                .filter(callee -> !callee.isDeclaration())
                .map(Function::entry);
    }

    /** Unoptimized code keeps its variables in stack slots, which is no work. */
    private static boolean isAccess(Instruction instruction) {
        if (instruction.is(Opcode.LOAD) || instruction.is(Opcode.STORE)) {
            return !(instruction.operands().getLast() instanceof Instruction slot && slot.is(Opcode.ALLOCA));
        }
        return instruction.has(IntrinsicTrait.BULK)
                || instruction.has(IntrinsicTrait.MASKED)
                || (instruction.callsHvx() && instruction.has(Property.ACCESS));
    }

    private static boolean isVector(Instruction access) {
        return (access.is(Opcode.STORE) ? access.operand(0) : access).type() instanceof Type.Vector;
    }
}
