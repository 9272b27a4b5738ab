package hvx.codegen.schedule;

import hvx.codegen.mir.Arg;
import hvx.codegen.mir.Bundle;
import hvx.codegen.mir.MachineBlock;
import hvx.codegen.mir.MachineFunction;
import hvx.codegen.mir.Op;
import hvx.codegen.mir.PackedBlock;
import hvx.codegen.mir.Phi;
import hvx.codegen.mir.Reg;
import hvx.codegen.mir.RegClass;
import hvx.core.isa.Form;
import hvx.core.isa.Guard;
import hvx.core.isa.HexagonOp;
import hvx.core.isa.MemoryAccess;
import hvx.core.isa.Operand;
import hvx.core.isa.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * An independent check of allocation and scheduling. It runs machine IR before them, one op at a time, and the packets
 * after them, as the hardware would. Arithmetic on addresses and counts is real; every other result is a hash of the
 * operation and its inputs, so a value from a wrong register or a wrong time shows in the outcome.
 */
final class Replay {
    static final int STACK = 0x7000_0000;

    private static final int VECTOR_BYTES = 128;
    private static final int MOST_STEPS = 1_000_000;

    /** What a run did that its caller can see. */
    record Outcome(List<Long> callsAndResults, Map<Integer, Long> written, Set<Integer> read) {}

    private final Map<Integer, Long> registers = new HashMap<>();
    private final Map<Integer, Long> memory = new HashMap<>();
    private final Outcome outcome = new Outcome(new ArrayList<>(), new TreeMap<>(), new TreeSet<>());
    private final Map<Integer, Long> results = new HashMap<>();
    private final Map<Integer, Long> forwarded = new HashMap<>();
    private final Map<Integer, Long> stores = new HashMap<>();
    private final MachineBlock[] loopStart = new MachineBlock[2];
    private final long[] loopCount = new long[2];
    private int steps;

    Replay(int... arguments) {
        for (int i = 0; i < arguments.length; i++) {
            registers.put(i, (long) arguments[i]);
        }
        registers.put(Reg.SP.unit(), (long) STACK);
    }

    /** Ops or packets run so far. */
    int steps() {
        return steps;
    }

    Outcome run(MachineFunction function) {
        MachineBlock block = function.entry();
        while (true) {
            for (Op op : block.ops()) {
                execute(op);
                commit();
                finishCall(op);
            }
            if (block.successors().isEmpty()) {
                return finish(block.terminator());
            }
            MachineBlock next = block.successors().get(holds(block.terminator()) ? 0 : 1);
            for (Phi phi : next.phis()) {
                for (int part = 0; part < phi.result().units(); part++) {
                    results.put(phi.result().unit() + part, value(phi.inputs().get(block), part, false));
                }
            }
            commit();
            block = next;
        }
    }

    Outcome run(List<PackedBlock> code) {
        List<Bundle> bundles = new ArrayList<>();
        Map<MachineBlock, Integer> starts = new HashMap<>();
        for (PackedBlock block : code) {
            starts.put(block.label(), bundles.size());
            bundles.addAll(block.bundles());
        }
        for (int at = 0; ; ) {
            Bundle bundle = bundles.get(at);
            Op branch = issue(bundle);
            if (branch != null && !branch.isCall() && !(target(branch) instanceof Arg.Label)) {
                return finish(branch);
            } else if (branch != null && target(branch) instanceof Arg.Label label) {
                at = starts.get(label.block());
            } else if (bundle.endsLoop0() && loopCount[0]-- > 1) {
                at = starts.get(loopStart[0]);
            } else if (bundle.endsLoop1() && loopCount[1]-- > 1) {
                at = starts.get(loopStart[1]);
            } else {
                at++;
            }
        }
    }

    private static Arg target(Op branch) {
        return branch.form().relocated().map(branch::arg).orElse(Reg.LR);
    }

    /** Producers of forwarded values go first. Returns the first branch that is taken. */
    private Op issue(Bundle bundle) {
        List<Op> inOrder =
                bundle.ops().stream().flatMap(op -> parts(op).stream()).toList();
        List<Op> ops = new ArrayList<>(inOrder);
        ops.sort((one, other) -> turn(one) - turn(other));
        ops.forEach(this::execute);
        Op branch = inOrder.stream()
                .filter(op -> op.form().isBranch() && holds(op))
                .findFirst()
                .orElse(null);
        commit();
        if (branch != null) {
            finishCall(branch);
        }
        return branch;
    }

    /** The compare and the jump of a compound. */
    private static List<Op> parts(Op op) {
        List<Form> parts = op.form().parts();
        return parts.isEmpty()
                ? List.of(op)
                : List.of(Op.of(parts.get(0), op.arg(1), op.arg(2)), Op.of(parts.get(1), op.arg(4)));
    }

    private static int turn(Op op) {
        if (op.form().forwards()) {
            return 0;
        } else if (op.form().operands().stream().anyMatch(Operand::isNewValue)) {
            return 3;
        }
        return op.form().operands().stream().anyMatch(Operand::isNew) ? 2 : 1;
    }

    private void commit() {
        if (++steps > MOST_STEPS) {
            throw new AssertionError("the program does not end");
        }
        registers.putAll(results);
        memory.putAll(stores);
        stores.forEach((address, value) -> {
            if (address < STACK) {
                outcome.written().put(address, value);
            }
        });
        results.clear();
        forwarded.clear();
        stores.clear();
    }

    private Outcome finish(Op op) {
        op.implicitUses().forEach(reg -> outcome.callsAndResults().add(value(reg, 0, false)));
        return outcome;
    }

    private void finishCall(Op op) {
        if (op.isCall()) {
            long seed = finish(op).callsAndResults().hashCode();
            for (int unit = 0; unit < Reg.FIRST_VIRTUAL_UNIT; unit++) {
                if (!Reg.isCalleeSaved(unit) && unit != Reg.SP.unit()) {
                    registers.put(unit, (long) (int) mix(seed + unit));
                }
            }
        }
    }

    private boolean holds(Op op) {
        Guard guard = op.form().guard().orElse(null);
        if (guard instanceof Guard.Comparison test) {
            long[] sides = {value(op, test.left(), 0), value(op, test.right(), 0)};
            return ((compute(test.operation().name(), sides) & 1) != 0) != test.negated();
        }
        return !(guard instanceof Guard.Predicate test)
                || ((value(op, test.predicate(), 0) & 1) != 0) != test.negated();
    }

    private void execute(Op op) {
        Form form = op.form();
        if (op.isLoopStart()) {
            int level = form.is(HexagonOp.loop0) ? 0 : 1;
            loopStart[level] = ((Arg.Label) op.arg(0)).block();
            loopCount[level] = value(op.arg(1), 0, false) & 0xffffffffL;
        } else if (!holds(op)) {
            keepTied(op);
        } else if (form.memory().isPresent()) {
            access(op, form.memory().get());
        } else if (form.is(HexagonOp.A2_combinew) || form.is(HexagonOp.V6_vcombine)) {
            write(op.defs().get(0).high(), value(op, form.arguments().get(0), 0));
            write(op.defs().get(0).low(), value(op, form.arguments().get(1), 0));
        } else if (!form.isBranch()) {
            long[] inputs = form.arguments().stream()
                    .mapToLong(operand ->
                            op.input(operand) != null && op.input(operand).units() == 2
                                    ? mix(value(op, operand, 0)) + value(op, operand, 1)
                                    : value(op, operand, 0))
                    .toArray();
            long result = compute(form.op().name(), inputs);
            for (Operand operand : form.results()) {
                for (int part = 0; part < op.output(operand).units(); part++) {
                    write(op.output(operand).part(part), result);
                    result = mix(result);
                }
            }
        }
    }

    private void keepTied(Op op) {
        for (Operand operand : op.form().operands()) {
            if (op.arg(operand) instanceof Arg.Tied tied && tied.result().isVirtual()) {
                for (int part = 0; part < tied.result().units(); part++) {
                    write(tied.result().part(part), value(tied.input(), part, false));
                }
            }
        }
    }

    private static long compute(String operation, long[] in) {
        return switch (operation) {
            case "A2_tfr", "A2_tfrsi", "V6_vassign", "C2_tfrpr", "C2_tfrrp", "A2_tfrrcr", "A2_tfrcrr" -> in[0];
            case "V6_vandqrt", "V6_vandvrt" -> in[0] & in[1];
            case "C2_or", "V6_pred_or" -> in[0] | in[1];
            case "A2_add", "A2_addi" -> in[0] + in[1];
            case "C2_mux" -> (in[0] & 1) != 0 ? in[1] : in[2];
            case "A2_andir" -> in[0] & in[1];
            case "S2_lsr_i_r" -> (int) in[0] >>> in[1];
            case "C2_cmpeq", "C2_cmpeqi" -> in[0] == in[1] ? -1 : 0;
            case "C2_cmpgt", "C2_cmpgti" -> in[0] > in[1] ? -1 : 0;
            case "C2_cmpgtu", "C2_cmpgtui" -> Integer.compareUnsigned((int) in[0], (int) in[1]) > 0 ? -1 : 0;
            default -> {
                long hash = operation.hashCode();
                for (long input : in) {
                    hash = mix(hash + input);
                }
                yield hash;
            }
        };
    }

    private void access(Op op, MemoryAccess access) {
        MemoryAccess.Address place = access.address();
        int bytes = access.bytes(VECTOR_BYTES);
        int base = (int) value(op, place.base(), 0);
        int amount = place.offset() == null
                ? (int) value(op, place.third(), 0)
                : (int) value(op, place.offset(), 0) * (bytes == VECTOR_BYTES ? bytes : 1);
        int address = place.mode() == MemoryAccess.Mode.OFFSET ? base + amount : base;
        if (place.mode() != MemoryAccess.Mode.OFFSET) {
            write(op.output(place.base()), base + amount);
        }
        int parts = bytes == Long.BYTES ? 2 : 1;
        for (int part = 0; part < parts; part++) {
            int at = address + part * Integer.BYTES;
            if (access.direction() == MemoryAccess.Direction.LOAD) {
                load(op, op.output(access.value()).part(part), at);
            } else if (op.form().guard().orElse(null) instanceof Guard.Mask mask) {
                stores.put(at, mix(value(op, mask.mask(), 0)) + mix(stored(at)) + value(op, access.value(), part));
            } else {
                stores.put(at, value(op, access.value(), part));
            }
        }
    }

    private void load(Op op, Reg into, int address) {
        if (address < STACK) {
            outcome.read().add(address);
        }
        if (op.form().forwards()) {
            forwarded.put(into.unit(), stored(address));
        }
        if (!op.form().is(Variant.TEMPORARY)) {
            write(into, stored(address));
        }
    }

    private long stored(int address) {
        return memory.getOrDefault(address, mix(address));
    }

    private void write(Reg reg, long value) {
        boolean isWide = reg.type() == RegClass.VECTOR || reg.type() == RegClass.VECTOR_PREDICATE;
        if (results.put(reg.unit(), isWide ? value : (long) (int) value) != null) {
            throw new AssertionError(reg + " is written twice at once");
        }
    }

    private long value(Op op, Operand operand, int part) {
        Reg reg = op.input(operand);
        return value(reg == null ? op.arg(operand) : reg, part, operand.isNew());
    }

    private long value(Arg arg, int part, boolean isNew) {
        if (arg instanceof Reg reg) {
            int unit = reg.unit() + part;
            return isNew
                    ? results.get(unit)
                    : forwarded.getOrDefault(unit, registers.getOrDefault(unit, (long) (int) mix(unit)));
        }
        return ((Arg.Imm) arg).value();
    }

    private static long mix(long value) {
        long mixed = (value + 1) * 0x9e3779b97f4a7c15L;
        return (mixed ^ mixed >>> 29) * 0xbf58476d1ce4e5b9L ^ mixed >>> 40;
    }
}
